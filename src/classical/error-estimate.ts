import type { CodedTerm } from "../design/coding";
import { termOrder } from "../design/terms";
import type { Effect, Engine } from "../engine/types";
import { indices, maximum, sumOf } from "../numeric/sums";
import { fitReml } from "./reml";

export interface VarianceEstimate {
  variance: number;
  /** Satterthwaite's, where the variance draws on several error terms. */
  df: number;
}

/** The classical estimate of a model's errors. */
export interface ErrorEstimate {
  /** The terms that are fitted. */
  terms: CodedTerm[];
  /** Each error term, with the interactions that stand in for it because it has no DF of its own. */
  strata: (Effect & { standIns: CodedTerm[] })[];
  /** The random terms' variances that generalised least squares needs, in error variances. */
  components: number[];
  /** From the variances of some estimates, in error variances, as a function of the components. */
  variancesOf(unitVariancesAt: (components: number[]) => ArrayLike<number>): VarianceEstimate[];
}

/** A part of a variance that is smaller than this, against the whole, is rounding. */
const NO_PART = 1e-10;

/** Leaves out the highest interactions of any stratum that would have no error DF. */
export function termsWithError(engine: Engine, candidates: readonly CodedTerm[]): CodedTerm[] {
  const { errorTerms } = engine;
  const errorDfs = (terms: CodedTerm[]) =>
    engine.hasOrthogonalStrata
      ? errorTerms.names.map((_, stratum) => engine.leastSquares(terms, { stratum }).residualDf)
      : errorTerms.asFixed(engine.mixedModel(terms)).map(({ df }) => df);
  for (let terms = [...candidates]; ;) {
    const standIns = new Set(
      errorDfs(terms).flatMap((df, stratum) => {
        const own = df ? [] : terms.filter((term) => errorTerms.stratumOf(term) === stratum);
        const highest = maximum([2, ...own.map(termOrder)]);
        return own.filter((term) => termOrder(term) === highest);
      }),
    );
    if (!standIns.size) return terms;
    terms = terms.filter((term) => !standIns.has(term));
  }
}

/** An estimate's variance is linear in those of orthogonal strata, and each of them has its own mean square. */
function fromMeanSquares({ errorTerms }: Engine, strata: readonly Effect[]): ErrorEstimate["variancesOf"] {
  const terms = indices(strata.length - 1);
  return (unitVariancesAt) => {
    const whole = unitVariancesAt(terms.map(() => 0));
    const raised = terms.map((term) => unitVariancesAt(terms.map((other) => Number(other === term))));
    return Array.from(whole, (total, row) => {
      const loadingOf = (term: number) => (raised[term][row] - total) / errorTerms.classSizes[term];
      const parts = errorTerms.strataWeights(total, loadingOf).flatMap((unit, stratum) => {
        const { df, ss } = strata[stratum];
        return Math.abs(unit) > NO_PART * total ? [{ df, variance: (unit * ss) / df }] : [];
      });
      const variance = sumOf(parts, (part) => part.variance);
      const df =
        parts.length === 1 ? parts[0].df : 1 / sumOf(parts, (part) => (part.variance / variance) ** 2 / part.df);
      return { variance, df };
    });
  };
}

/** By each stratum's mean square where the strata are orthogonal, and otherwise by REML. */
export function estimateErrors(engine: Engine, candidates: readonly CodedTerm[]): ErrorEstimate {
  const { errorTerms } = engine;
  const terms = termsWithError(engine, candidates);
  const isFitted = new Set(terms);
  const withStandIns = (effect: Effect, stratum: number) => ({
    ...effect,
    standIns: candidates.filter((term) => !isFitted.has(term) && errorTerms.stratumOf(term) === stratum),
  });
  if (!engine.hasOrthogonalStrata) {
    const { mixed, components, errorVariance, variancesOf } = fitReml(engine, terms);
    const variances = errorTerms.toStrata(components);
    const strata = errorTerms
      .asFixed(mixed)
      .map(({ df }, stratum) => ({ df, ss: df * errorVariance * variances[stratum] }));
    return { terms, strata: strata.map(withStandIns), components, variancesOf };
  }
  const strata = errorTerms.names.map((_, stratum) => {
    const { residualDf: df, residualSs: ss } = engine.leastSquares(terms, { stratum });
    return withStandIns({ df, ss }, stratum);
  });
  return { terms, strata, components: strata.slice(1).map(() => 0), variancesOf: fromMeanSquares(engine, strata) };
}
