import { indices } from "../numeric/sums";
import type { Level, Variables } from "./design";

/** A main effect, an interaction or a slope. */
export interface Term {
  /** One spelling for each term, so it also serves as its key. */
  name: string;
  /** Indices into the design's factors, rising. */
  factors: number[];
  /** Those of `factors` that the others are nested in. The term has its own contrasts at each of their levels. */
  nesting: number[];
  /** The covariate whose slope the term's factors change; without factors, the slope itself. */
  covariate: number | null;
}

/** A name goes in double quotes when it holds a character that separates terms, lists or options. */
export function quoteName(name: Level): string {
  const text = String(name);
  return /[,;:+=["\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function rising(values: number[]): number[] {
  const isRising = values.every((value, i) => !i || value > values[i - 1]);
  return isRising ? values : [...new Set(values)].sort((a, b) => a - b);
}

/** The term of some factors. A nested factor brings the factors that it is nested in. */
export function termOf(variables: Variables, named: readonly number[], covariate: number | null = null): Term {
  const nesting = rising(named.flatMap((factor) => variables.parents[factor]));
  const factors = rising(named.concat(nesting));
  const parts = factors.map((factor) => variables.factors[factor].name);
  if (covariate !== null) parts.push(variables.covariates[covariate].name);
  return { name: parts.map(quoteName).join(":"), factors, nesting, covariate };
}

/** The factors whose levels the term compares. */
export function comparedFactors({ factors, nesting }: Term): number[] {
  return nesting.length ? factors.filter((factor) => !nesting.includes(factor)) : factors;
}

export const isSlope = (term: Term): boolean => term.covariate !== null;

/** 1 for a main effect, nested or not, and for a plain slope. */
export function termOrder(term: Term): number {
  return term.factors.length - term.nesting.length + Number(isSlope(term));
}

/** Whether `margin` is the term itself or a part of it. */
export function contains(term: Term, margin: Term): boolean {
  const hasCovariate = margin.covariate === null || margin.covariate === term.covariate;
  return hasCovariate && margin.factors.every((factor) => term.factors.includes(factor));
}

/** The terms that a mean by some factors rests on. Contrasts add up to 0, so averaging over a factor leaves out its terms. */
export function termsWithin<T extends Term>(terms: readonly T[], factors: readonly number[]): T[] {
  return terms.filter((term) => !isSlope(term) && term.factors.every((own) => factors.includes(own)));
}

/** The terms with one variable fewer. */
export function marginsOf(variables: Variables, term: Term): Term[] {
  const without = (factor: number) => term.factors.filter((other) => other !== factor);
  const margins = comparedFactors(term).map((factor) => termOf(variables, without(factor), term.covariate));
  return [...margins, ...(isSlope(term) ? [termOf(variables, term.factors)] : [])].filter(({ name }) => name);
}

/** Main effects, slopes, then A:B, A:C, B:C and so on. Each term comes after its margins. */
export function sortTerms<T extends Term>(terms: readonly T[]): T[] {
  const size = (term: Term) => term.factors.length + Number(isSlope(term));
  const firstDifference = (a: Term, b: Term) => a.factors.findIndex((factor, i) => factor !== b.factors[i]);
  return [...terms].sort((a, b) => {
    const at = firstDifference(a, b);
    return size(a) - size(b) || (a.covariate ?? -1) - (b.covariate ?? -1) || a.factors[at] - b.factors[at];
  });
}

/** The ways to choose `size` items that all go together, in their order. The list ends once it is longer than `limit`. */
export function subsets<T>(
  items: readonly T[],
  size: number,
  { limit = Infinity, goTogether }: { limit?: number; goTogether?: (a: T, b: T) => boolean } = {},
): T[][] {
  const found: T[][] = [];
  const extend = (chosen: T[], from: number) => {
    if (chosen.length === size) return void found.push(chosen);
    for (let next = from; next + size - chosen.length <= items.length && found.length <= limit; next++)
      if (!goTogether || chosen.every((own) => goTogether(own, items[next])))
        extend([...chosen, items[next]], next + 1);
  };
  extend([], 0);
  return found;
}

/** The factors of each interaction of this order; null if there are more than `limit`. */
export function interactionsOf({ parents }: Variables, order: number, limit: number): number[][] | null {
  // A factor does not interact with one that it is nested in.
  const goTogether = (a: number, b: number) => !parents[a].includes(b) && !parents[b].includes(a);
  const found = subsets(indices(parents.length), order, { limit, goTogether });
  return found.length > limit ? null : found;
}
