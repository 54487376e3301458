import type { CodedTerm } from "../design/coding";
import { isSlope } from "../design/terms";
import { listed, counted } from "../design/wording";
import { maximum, minimum } from "../numeric/sums";
import type { Means } from "../sanova/estimates";
import type { SanovaFit } from "../sanova/fit";
import type { SmoothedRow } from "../sanova/smoothed-anova";
import type { Source } from "../sanova/variation";
import { percent, threeDigits } from "./wording";

const MAX_TERMS_DESCRIBED = 7;

export const MOSTLY_KEPT = 0.6;

/** By the part of a term's sum of squares that stays in the fit. With no effect at all, a flat prior keeps about 0.4. */
const VERDICTS: [least: number, words: string][] = [
  [0.9, "nearly all of it stays in the fit"],
  [MOSTLY_KEPT, "most of it stays in the fit"],
  [0.4, "about half of it is treated as error"],
  [0, "most of it is treated as error"],
];

export const keptFraction = ({ ss, keptSs }: SmoothedRow): number => (ss ? (keptSs ?? 0) / ss : 0);

export const keptPercent = (fraction: number): string => `${Math.floor(100 * fraction)}%`;

const verdictOn = (fraction: number): string => VERDICTS.find(([least]) => fraction >= least)?.[1] ?? "";

/** A probability for a sentence. Draws cannot show that it is 0 or 1. */
export function probabilityText(probability: number): string {
  if (probability > 0.99) return "probability above 0.99";
  return probability < 0.01 ? "probability below 0.01" : `probability ${probability.toFixed(2)}`;
}

const relationOn = ({ plan }: SanovaFit, name: string) =>
  plan.conditions.find(({ groups }) => groups.some(({ term }) => term.name === name))?.relation;

/** Several terms that keep about half or less, in one sentence. */
function describeFaint(rows: readonly SmoothedRow[]): string {
  if (!rows.length) return "";
  const fractions = rows.map(keptFraction);
  const range = [...new Set([minimum(fractions), maximum(fractions)].map(keptPercent))].join(" to ");
  return `Smoothing treats much of ${listed(rows.map(({ name }) => name))} as error: each keeps ${range} of its sum of squares.`;
}

function describeSmoothed(fit: SanovaFit, row: SmoothedRow): string {
  const { name, df, expectedDf } = row;
  const fraction = keptFraction(row);
  const amounts = `After smoothing, ${name} keeps ${expectedDf.toFixed(1)} of its ${df} DF and ${keptPercent(fraction)} of its sum of squares`;
  const relation = relationOn(fit, name);
  if (relation) return `${amounts}, under the DF that you ${relation === "=" ? "fixed" : "capped"}.`;
  if (fit.priorOnly.includes(name))
    return `${amounts}, but that is only the prior's guess: without replication, the data cannot tell it from error.`;
  return `${amounts}: ${verdictOn(fraction)}.`;
}

function wholePercent(share: number): string {
  return share < 0.01 ? "under 1%" : share > 0.99 ? "over 99%" : `${Math.round(100 * share)}%`;
}

function describeShare({ name, share }: Source, interval: number, test: string | undefined): string {
  if (!share) return "";
  const [median, lower, upper] = [share.median, share.lower, share.upper].map(wholePercent);
  const from = share.lower < 0.005 ? "0%" : `${Math.round(100 * share.lower)}%`;
  const details = [lower !== upper && `${percent(interval)} interval ${from} to ${upper}`, test].filter(Boolean);
  return `${name} accounts for ${median} of the variance${details.length ? ` (${details.join("; ")})` : ""}.`;
}

/** The levels that are likeliest to be the highest and the lowest. */
function describeRanks({ factors, means, rankings }: Means): string {
  if (!rankings) return "";
  const likeliest = (side: "highest" | "lowest") => {
    const probabilities = rankings.map((ranking) => ranking[side]);
    const best = maximum(probabilities);
    if (best <= 0.5) return `no level is clearly the ${side}`;
    const word = means.length > 2 ? side : "higher";
    return `${factors[0]} = ${means[probabilities.indexOf(best)].levels[0]} is the ${word} (${probabilityText(best)})`;
  };
  if (maximum(rankings.flatMap((ranking) => [ranking.highest, ranking.lowest])) <= 0.5)
    return `No level of ${factors[0]} is clearly the highest or the lowest.`;
  return `On average, ${likeliest("highest")}${means.length > 2 ? `, and ${likeliest("lowest")}` : ""}.`;
}

/** What a report has found, for its summary. */
export interface Findings {
  rows: readonly SmoothedRow[];
  sources: readonly Source[];
  /** Those by one factor give its term's sentence on ranks. */
  margins: readonly Means[];
  interval: number;
  /** A term's classical test, in words. */
  testOf(term: CodedTerm): string | undefined;
}

/** A paragraph for each term, in the model's order. Where there are many, those with the largest SS kept have one, and the faint ones share one. */
export function describeTerms(fit: SanovaFit, { rows, sources, margins, interval, testOf }: Findings): string[] {
  const { design } = fit.engine.model;
  const termRows = new Map(rows.filter(({ role }) => role === "term").map((row) => [row.name, row]));
  const termSources = new Map(sources.filter(({ role }) => role === "term").map((source) => [source.name, source]));
  const fitted = fit.plan.terms.flatMap(({ term }) => {
    const row = termRows.get(term.name);
    const source = termSources.get(term.name);
    return row && source ? { term, row, source } : [];
  });
  if (!fitted.length) return ["Every term is dropped, so all the means are the same."];
  const isFaint = ({ row }: (typeof fitted)[number]) =>
    row.isSmoothed &&
    keptFraction(row) < MOSTLY_KEPT &&
    !relationOn(fit, row.name) &&
    !fit.priorOnly.includes(row.name);
  const faint = fitted.filter(isFaint).length > 1 ? fitted.filter(isFaint) : [];
  const others = fitted.filter((each) => !faint.includes(each));
  const largest = [...others].sort((a, b) => (b.row.keptSs ?? 0) - (a.row.keptSs ?? 0)).slice(0, MAX_TERMS_DESCRIBED);
  const paragraphs = others
    .filter((each) => largest.includes(each))
    .map(({ term, row, source }) => {
      const isMainEffect = term.factors.length === 1 && !isSlope(term);
      const isOwn = ({ factors }: Means) => factors.length === 1 && factors[0] === design.factors[term.factors[0]].name;
      const means = isMainEffect && margins.find(isOwn);
      const sentences = [
        describeShare(source, interval, testOf(term)),
        means && describeRanks(means),
        row.isSmoothed && describeSmoothed(fit, row),
      ];
      return sentences.filter(Boolean).join(" ");
    });
  const rest = others.length - largest.length;
  return [
    ...paragraphs,
    describeFaint(faint.map(({ row }) => row)),
    rest ? `The table has ${counted(rest, "more term")}.` : "",
  ].filter(Boolean);
}

/** The error, and what else a reader must know of the fit. */
export function describeFit({ posterior }: SanovaFit, cells: Means, sources: readonly Source[]): string {
  const errorSd = posterior.errorSds.at(-1);
  // The largest come first, as a long list is cut short.
  const random = sources
    .flatMap(({ role, name, sd }) => (role === "random" && sd ? { name, sd: sd.median } : []))
    .sort((a, b) => b.sd - a.sd)
    .map(({ name, sd }) => `${threeDigits(sd)} for ${name}`);
  const factors = cells.factors.join(" / ");
  const empty = cells.means.filter(({ count }) => !count).map(({ levels }) => levels.join(" / "));
  const sentences = [
    errorSd && `The error SD is about ${threeDigits(errorSd)}.`,
    random.length && `Random terms add an SD of about ${listed(random)}.`,
    cells.means.some(({ sd }) => sd === "infinite") &&
      "With so few DF for the error, the posterior SDs are infinite; the limits still hold.",
    empty.length && `Cells of ${factors} with no data, whose means are predictions from the others: ${listed(empty)}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
