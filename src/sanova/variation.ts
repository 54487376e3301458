// How large each source of variation is: Gelman (2005), Annals of Statistics 33, 1-53.
import type { CodedTerm } from "../design/coding";
import type { JointDraws } from "../engine/types";
import { sumOf } from "../numeric/sums";
import { weightedQuantiles } from "../numeric/weighted-quantiles";
import type { SanovaFit } from "./fit";

/** A posterior median with equal-tailed limits: those of the interval asked for, and the quartiles. */
export interface Quantiles {
  median: number;
  lower: number;
  upper: number;
  lowerQuartile: number;
  upperQuartile: number;
}

export interface Source {
  role: "term" | "random" | "error";
  /** The rows' own error has no name, unless a random term has lent it one. */
  name: string;
  /** Null for a random term and for the error. */
  df: number | null;
  /** Null where it rests on a contrast that no data show. */
  sd: Quantiles | null;
  /** Its part of the variance of single values, with all cells weighted equally. Null if any SD is. */
  share: Quantiles | null;
}

/** The mean square of a term's effects over its cells, which is the sum of its coefficients' squares. */
function meanSquares({ start, df }: CodedTerm, { weights, coefficients }: JointDraws): Float64Array {
  const size = weights.length;
  const totals = new Float64Array(size);
  for (let at = start * size; at < (start + df) * size;)
    for (let draw = 0; draw < size; draw++, at++) totals[draw] += coefficients[at] * coefficients[at];
  return totals;
}

/**
 * The variance of single values about their treatment's mean is the sum of all the components, negative ones too. For
 * each draw, this is that sum as a fraction of the positive components' sum, which overstates it.
 */
function netFractions(components: readonly Float64Array[]): Float64Array {
  return components[0].map(
    (_, draw) => sumOf(components, (own) => own[draw]) / sumOf(components, (own) => Math.max(0, own[draw])),
  );
}

function joined(batches: readonly Float64Array[]): Float64Array {
  const all = new Float64Array(sumOf(batches, ({ length }) => length));
  batches.reduce((at, batch) => (all.set(batch, at), at + batch.length), 0);
  return all;
}

/** Each fitted term's finite-population SD, √(Σ effects² / DF), then each random term's SD and the error's. */
export function sourcesOfVariation({ engine, plan, posterior, projector }: SanovaFit, interval: number): Source[] {
  const terms = plan.terms.filter(({ smoothing }) => smoothing !== "drop").map(({ term }) => term);
  const { names } = engine.errorTerms;
  const batches: { weights: Float64Array; variances: Float64Array[]; netFractions: Float64Array }[] = [];
  posterior.drawJointly(terms, (draws) => {
    // A stratum may vary less than the one below it, which leaves its random term nothing.
    const components = draws.components.map((own) => own.map((variance) => Math.max(0, variance)));
    batches.push({
      weights: draws.weights,
      variances: [...terms.map((term) => meanSquares(term, draws)), ...components],
      netFractions: netFractions(draws.components),
    });
  });
  const weights = joined(batches.map((batch) => batch.weights));
  const variances = batches[0].variances.map((_, source) => joined(batches.map((batch) => batch.variances[source])));
  const net = joined(batches.map((batch) => batch.netFractions));
  const parts = variances.map((own, source) =>
    source < terms.length ? own : own.map((variance, draw) => variance * net[draw]),
  );
  const totals = new Float64Array(weights.length);
  for (const own of parts) for (let draw = 0; draw < totals.length; draw++) totals[draw] += own[draw];

  const tail = (1 - interval) / 2;
  const quantilesOf = (values: Float64Array, convert = (value: number) => value): Quantiles => {
    const found = weightedQuantiles(values, weights, [0.5, 0.25, 0.75, tail, 1 - tail]).map(convert);
    const [median, lowerQuartile, upperQuartile, lower, upper] = found;
    return { median, lower, upper, lowerQuartile, upperQuartile };
  };
  const isSeen = posterior.areEstimable(projector.coefficients());
  const isEstimable = ({ start, df }: CodedTerm) => !isSeen.slice(start, start + df).includes(false);
  const hasTotal = terms.every(isEstimable);
  const shareOf = (source: number) =>
    hasTotal ? quantilesOf(parts[source].map((variance, draw) => variance / totals[draw])) : null;
  return [
    ...terms.map((term, source): Source => ({
      role: "term",
      name: term.name,
      df: term.df,
      sd: isEstimable(term)
        ? quantilesOf(variances[source], (meanSquare) => Math.sqrt((meanSquare * term.cellCount) / term.df))
        : null,
      share: shareOf(source),
    })),
    ...names.map((name, stratum): Source => ({
      role: stratum < names.length - 1 ? "random" : "error",
      name,
      df: null,
      sd: quantilesOf(variances[terms.length + stratum], Math.sqrt),
      share: shareOf(terms.length + stratum),
    })),
  ];
}
