// Smoothed ANOVA of a balanced design (Hodges, Cui, Sargent and Carlin 2007). Each stratum is a model of its own.
import { columnsOf, type CodedTerm } from "../design/coding";
import { isRounding } from "../design/design";
import { indices, sumOf } from "../numeric/sums";
import {
  hasMoment,
  integratePrecision,
  meanShrinkages,
  outlierProbabilities,
  stratumProblem,
} from "../shrinkage/precision";
import type { ErrorTerms } from "./error-terms";
import { drawOrthogonal } from "./orthogonal-draws";
import { estimateOrthogonal } from "./orthogonal-estimates";
import type { OrthogonalFitter } from "./orthogonal-fitter";
import { balancedAlternatives, robustTermsOf } from "./orthogonal-outliers";
import type { Posterior, PreparedPosterior, SmoothingPrior } from "./types";

/**
 * A contrast's variance as a combination of the strata's. Usually it is just its own stratum's. The grand mean of a
 * strip plot has the rows' plus the columns' less the plots'.
 */
function stratumWeights(errorTerms: ErrorTerms, reach: readonly number[]): number[] {
  const reached = new Set(reach);
  return errorTerms.strataWeights(1, (term) => Number(reached.has(term)));
}

export function orthogonalPosterior(
  fitter: OrthogonalFitter,
  errorTerms: ErrorTerms,
  prior: SmoothingPrior,
): PreparedPosterior {
  const { design, columnCount } = fitter.model;
  const rowCount = design.response.length;
  const { coefficients } = fitter.decompose(prior.contrasts);
  const fitted = [...prior.free, ...new Set(prior.groups.map(({ term }) => term))];
  const problems = errorTerms.names.map((_, stratum) => {
    const { residualSs: errorSs, residualDf: errorDf } = fitter.leastSquares(fitted, { stratum });
    const sumOfSquares = (squares: number) =>
      // Beside an error that is not 0, a tiny sum of squares does no harm, and may be real.
      !errorSs && isRounding(rowCount * squares, design) ? 0 : rowCount * squares;
    const members = prior.groups
      .filter(({ term }) => errorTerms.stratumOf(term) === stratum)
      .map((group) => {
        const ss = sumOfSquares(sumOf(group.columns, (column) => coefficients[column] ** 2));
        const joint = { group, halfDf: group.columns.length / 2, gain: 1, ss };
        if (!group.robust) return joint;
        return { ...joint, alternatives: balancedAlternatives(joint, group.robust, coefficients, sumOfSquares) };
      });
    return stratumProblem(prior, members, { rowCount, errorSs, errorDf });
  });

  function solve(): Posterior {
    const strata = problems.map((problem) => integratePrecision(problem));
    const free = [
      { columns: [0], weights: stratumWeights(errorTerms, indices(strata.length - 1)) },
      ...prior.free.map((term) => ({
        columns: columnsOf(term),
        weights: stratumWeights(errorTerms, errorTerms.reachOf(term)),
      })),
    ];
    const columnDf = new Float64Array(columnCount);
    for (const { columns } of free) for (const column of columns) columnDf[column] = 1;
    for (const stratum of strata) {
      meanShrinkages(stratum).forEach((shrinkage, member) => {
        for (const column of stratum.members[member].group.columns) columnDf[column] = 1 - shrinkage;
      });
    }
    const means = coefficients.map((value, column) => value * columnDf[column]);
    const robust = robustTermsOf(strata, coefficients);
    for (const term of robust) {
      const own = term.columns();
      means.set(own.means, term.start);
      columnDf.set(own.dfs, term.start);
    }
    const cellsOf = ({ start }: CodedTerm) =>
      robust
        .filter((term) => term.start === start)
        .flatMap(({ stratum, set }) => outlierProbabilities(stratum, set))
        .map((probability) => (probability === null ? null : { probability, error: null }));
    const fit = { strata, free, robust, coefficients, kept: columnDf, means };
    return {
      means,
      unshrunk: coefficients,
      columnDf,
      groupDfs: prior.groups.map(({ columns }) => columns.length),
      errors: null,
      errorSds: strata.map((stratum) =>
        hasMoment(stratum, 0.5) ? sumOf(stratum.nodes, ({ weight, precision }) => weight / Math.sqrt(precision)) : null,
      ),
      outliers: new Map(prior.groups.filter((group) => group.robust).map(({ term }) => [term, cellsOf(term)])),
      randomVariances: [],
      estimate: estimateOrthogonal(fit),
      drawJointly: (terms, addBatch) => drawOrthogonal(fit, errorTerms, terms, addBatch),
      areEstimable: ({ size }) => new Array<boolean>(size).fill(true),
    };
  }
  return { problems, solve };
}
