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

/** Every way to choose `size` of some items, in their order. The list can be huge, so it is made as it is read. */
export function* subsets<T>(items: readonly T[], size: number, from = 0): Generator<T[]> {
  if (size === 0) return yield [];
  for (let first = from; first + size <= items.length; first++) {
    for (const rest of subsets(items, size - 1, first + 1)) yield [items[first], ...rest];
  }
}

/** The interactions of `order` factors; null if there are more than `limit`. */
export function termsOfOrder(variables: Variables, order: number, limit: number): Term[] | null {
  const terms: Term[] = [];
  for (const factors of subsets(indices(variables.factors.length), order)) {
    const term = termOf(variables, factors);
    // A factor does not interact with one that it is nested in.
    if (termOrder(term) === order && terms.push(term) > limit) return null;
  }
  return terms;
}
