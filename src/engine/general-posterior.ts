import { columnsOf, type CodedTerm } from "../design/coding";
import { LIMITS } from "../design/limits";
import type { Progress } from "../design/progress";
import { Refusal, requireConvergence } from "../design/refusal";
import { MIN_BATCHES } from "../numeric/batches";
import { logGamma } from "../numeric/gamma";
import { maximum, sumOf } from "../numeric/sums";
import { ImportanceSampler, type WeightedDraw } from "../shrinkage/importance";
import { hasMoment } from "../shrinkage/precision";
import type { ErrorTerms } from "./error-terms";
import { drawGeneral } from "./general-draws";
import { estimateGeneral, unseenDirections } from "./general-estimates";
import type { GeneralFitter } from "./general-fitter";
import { areEstimable } from "./moments";
import { cellStarts, pool, sumBatch, totalOf, type Batch } from "./posterior-batches";
import { RobustTarget } from "./robust-target";
import { SmoothingModel } from "./smoothing-model";
import { UnbalancedTarget, type DrawnFit } from "./target";
import type { Effort, Posterior, PreparedPosterior, SmoothingPrior } from "./types";

/** Standard errors, as a fraction of a term's DF or of the error SD. They are a quarter and a half of the 0.5% promised. */
const FULL = { aim: 0.00125, tolerance: 0.0025, maxDraws: Infinity };
const ROUGH = { aim: 0.005, tolerance: 0.01, maxDraws: 1024 };
/** A cell's probability of standing out may have a standard error this many times as large. */
const PROBABILITY_SLACK = 2;
/** Matching a robust term's cells goes on for this many rounds, since the first may not have found its outlier. */
const ROBUST_ROUNDS = { full: 4, rough: 2 };
/** A design that is nearly balanced needs no more than the first, small batches. */
const FIRST_SIZE = 8;
const MIN_DRAWS = FIRST_SIZE * MIN_BATCHES;
/** Fewer draws than this can all miss a tail, so their error must be smaller, by the root of the ratio. */
const TRUSTED_DRAWS = 256;
/** A group that keeps fewer DF than this, when nothing is shrunk, is one that the data say nothing about. */
const UNSEEN = 1e-3;
/** Small enough to leave an estimate as it is, and large enough for an empty cell to keep its prior. */
const NO_SHRINKAGE = 1e-6;

function solve(smoothing: SmoothingModel, effort: Effort, onProgress?: Progress): Posterior {
  const { prior, problems, system } = smoothing;
  const { columnCount, random } = system.components.model;
  const targetModel = smoothing.target();
  const starts = cellStarts(smoothing);
  const cellCount = starts[prior.groups.length] - starts[0];
  const matchingCost = ROBUST_ROUNDS[effort] * cellCount * columnCount * system.strategy.size;
  const isExact = !random.length && problems[0].members.every(({ fixedShrinkage }) => fixedShrinkage !== undefined);
  if (!isExact && targetModel.cost * MIN_DRAWS + matchingCost > LIMITS.work) {
    throw new Refusal(
      "limit",
      `Smoothing ${system.strategy.size} columns that are not orthogonal would take too long.`,
      {
        advice: "Lower the order, or use fewer levels.",
      },
    );
  }
  const even = { shrinkages: smoothing.target(false).groups.map(() => 0.5), ratios: problems.map(() => 1) };
  const groupDfs = new UnbalancedTarget(smoothing.target(false)).ranks(even).slice(0, prior.groups.length);
  const unseen = prior.groups.filter((_, group) => groupDfs[group] < UNSEEN).flatMap(({ columns }) => columns);

  const target = cellCount ? new RobustTarget(targetModel) : new UnbalancedTarget(targetModel);
  const rounds = isExact ? 1 : cellCount ? ROBUST_ROUNDS[effort] : random.length ? 3 : 2;
  const sampler = new ImportanceSampler(target, [target.firstProposal(rounds)]);
  const terms = new Map<CodedTerm, number[]>();
  for (const { term, columns } of prior.groups) if (!terms.get(term)?.push(...columns)) terms.set(term, [...columns]);
  let batches: Batch[] = [];
  const sdOf = (stratum: number) => (hasMoment(problems[stratum], 0.5) ? pool(batches, [columnCount + stratum]) : null);
  const termErrors = () => new Map([...terms].map(([term, columns]) => [term, pool(batches, columns).error()]));
  const cellsOf = (group: number) =>
    sampler.proposals[0].expected[group].outliers.map((seen, cell) => {
      if (seen === null) return null;
      const pooled = pool(batches, [starts[group] + cell]);
      return { probability: Math.min(1, Math.max(0, pooled.mean)), error: pooled.error() };
    });
  const error = () => {
    // The error of an SD can be judged only where its square has a mean.
    const sd = hasMoment(problems[random.length], 1) ? sdOf(random.length) : null;
    return maximum([
      sd ? sd.error() / sd.mean : 0,
      ...[...termErrors()].map(([term, own]) => own / term.df),
      ...prior.groups.flatMap((_, group) => cellsOf(group).map((cell) => (cell?.error ?? 0) / PROBABILITY_SLACK)),
    ]);
  };
  const addBatch = (draws: Iterable<WeightedDraw<DrawnFit>>, size: number) =>
    batches.push(sumBatch(smoothing, sampler, draws, size));
  if (isExact) addBatch([sampler.centre()], 1);
  else {
    const { aim, tolerance, maxDraws } = effort === "full" ? FULL : ROUGH;
    const caution = () =>
      effort === "full" ? Math.sqrt(Math.max(1, TRUSTED_DRAWS / sumOf(batches, ({ size }) => size))) : 1;
    const isSound = sampler.run(
      { reset: () => (batches = []), addBatch, error: () => caution() * error(), aim },
      { firstSize: FIRST_SIZE, maxDraws },
      onProgress,
    );
    requireConvergence(
      isSound ? error() : Infinity,
      tolerance,
      "These data are too unbalanced for so many groups: smooth the larger terms joint, or lower the order.",
    );
  }

  const columnDf = new Float64Array(columnCount).fill(1, 0, 1);
  for (const { start, df } of prior.free) columnDf.fill(1, start, start + df);
  const totalWeight = sumOf(batches, ({ weight }) => weight);
  const drawnDfs = totalOf(batches, "weighted", totalWeight);
  const excesses = totalOf(
    batches,
    "excess",
    sumOf(batches, ({ size }) => size),
  );
  for (const { columns } of prior.groups)
    for (const column of columns) columnDf[column] = Math.min(1, Math.max(0, drawnDfs[column] - excesses[column]));
  for (const column of unseen) columnDf[column] = 0;
  const sdFactor = Math.exp(logGamma(target.shape - 1 / 2) - logGamma(target.shape));
  const means = totalOf(batches, "means", totalWeight).slice(0, columnCount);
  // A DF condition of 0 leaves so little of a coefficient that its DF are lost in rounding, but its mean is not.
  const { shrinkages } = sampler.centre().draw;
  const unshrunk = means.slice();
  prior.groups.forEach(({ columns, robust }, group) => {
    for (const column of robust ? [] : columns) {
      // The DF as drawn have the same luck as the mean, so their ratio is steadier than either.
      const drawnDf = drawnDfs[column];
      const isResolved = Math.min(drawnDf, columnDf[column]) > UNSEEN;
      unshrunk[column] /= isResolved ? drawnDf : 1 - shrinkages[group];
      if (isResolved) means[column] = unshrunk[column] * columnDf[column];
    }
  });
  // An outlier mixes its term's columns, so their DF do not undo the shrinking.
  prior.groups.forEach(({ columns, robust }, group) => {
    if (!robust) return;
    const draw = { ...sampler.centre().draw, outliers: [] };
    const free = target.evaluate({ ...draw, shrinkages: shrinkages.map((w, i) => (i === group ? NO_SHRINKAGE : w)) });
    const own = free.fit.coefficients().means;
    for (const column of columns) unshrunk[column] = own[column];
  });
  const robustTerms = prior.groups.filter(({ robust }) => robust).map(({ term }) => term);
  return {
    means,
    unshrunk,
    columnDf,
    groupDfs,
    errors: isExact ? null : termErrors(),
    errorSds: problems.map((_, stratum) => {
      const sd = sdOf(stratum);
      return sd && sd.mean * sdFactor;
    }),
    outliers: new Map(prior.groups.flatMap(({ term, robust }, group) => (robust ? [[term, cellsOf(group)]] : []))),
    randomVariances: sampler.centre().fit.random,
    estimate: estimateGeneral(smoothing, sampler, { isExact, unseen }),
    drawJointly: (wanted, addDraws) =>
      drawGeneral(sampler, [...new Set([...wanted, ...robustTerms])].flatMap(columnsOf), addDraws),
    areEstimable: (projection) =>
      areEstimable(projection, unseenDirections(sampler.centre().fit.coefficients(), unseen)),
  };
}

/** The same columns and priors as for balanced data, but the columns are no longer orthogonal. */
export function generalPosterior(
  fitter: GeneralFitter,
  errorTerms: ErrorTerms,
  prior: SmoothingPrior,
): PreparedPosterior {
  const smoothing = new SmoothingModel(fitter, errorTerms, prior);
  return { problems: smoothing.problems, solve: (effort, onProgress) => solve(smoothing, effort, onProgress) };
}
