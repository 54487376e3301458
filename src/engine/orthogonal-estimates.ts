import type { Projection } from "../design/projection";
import { powerOfTwoBelow, sampleUntilAccurate } from "../numeric/batches";
import { rotatingBuffers, type Allocate } from "../numeric/buffers";
import { seededRandom } from "../numeric/random";
import { sumOf } from "../numeric/sums";
import { batchDrawer, type StratumDraws } from "../shrinkage/draws";
import type { Member } from "../shrinkage/group-set";
import { hasMoment } from "../shrinkage/precision";
import { coefficientIntervals } from "./coefficient-intervals";
import { IntervalSearch, type Conditionals } from "./intervals";
import { missingSds } from "./moments";
import { combine, eachConditional, type OrthogonalFit } from "./orthogonal-fit";
import type { RobustTerm } from "./orthogonal-outliers";
import type { Posterior } from "./types";

/** This fraction of the draws favours a small τ, which decides the tails. It gave the fewest draws in trials. */
const TAIL_EMPHASIS = 0.7;
/** The strata's weights multiply and would grow too uneven, so more strata than this divide the emphasis among them. */
const EMPHASISED_STRATA = 4;
/** A batch has at least this many draws, and enough to put this many beyond each limit. */
const MIN_BATCH = { draws: 256, beyondLimit: 6 };
const MAX_DRAWS = 2 ** 20;
/** These bound draws × columns: for one batch, 16 MB an array, and for all of them, some seconds. */
const MAX_BATCH_ENTRIES = 2 ** 21;
const MAX_ENTRIES = 2 ** 29;

export function estimateOrthogonal(fit: OrthogonalFit): Posterior["estimate"] {
  const { strata, free, robust, means } = fit;
  return (projections, interval, onProgress) => {
    const strataOfColumns = Array.from(means, (): number[] => []);
    for (const { columns, weights } of free) {
      const own = weights.flatMap((weight, i) => (weight > 0 ? [i] : []));
      for (const column of columns) strataOfColumns[column] = own;
    }
    strata.forEach(({ members }, i) =>
      members.forEach(({ group }) => group.columns.forEach((column) => (strataOfColumns[column] = [i]))),
    );
    const variances = exactVariances(fit, projections);
    const tasks = projections.map((projection, i) => {
      const missing = missingSds(projection, strata, strataOfColumns);
      const sdOf = (row: number) => missing[row] ?? Math.sqrt(Math.max(0, variances[i][row]));
      return { projection, known: Array.from(projection.apply(means), (mean, row) => ({ mean, sd: sdOf(row) })) };
    });
    const hasSds = strata.every((stratum) => hasMoment(stratum, 1));
    const drawn = tasks.filter(({ projection }) => projection.kind !== "coefficients" || !hasSds || robust.length);

    const search = new IntervalSearch(drawn, interval, Infinity);
    const draw = batchDrawer(strata, TAIL_EMPHASIS * Math.min(1, EMPHASISED_STRATA / strata.length));
    const random = seededRandom();
    const [forColumns, forCentres, forVariances] = [2, 2, 2].map(rotatingBuffers);
    const addBatch = (size: number) => {
      if (!search.open().length) return;
      const draws = draw(size, random);
      const columns = columnConditionals(fit, draws, search.openColumns(), forColumns);
      const weights = draws.map((own) => own.weights).reduce((a, b) => a.map((weight, i) => weight * b[i]));
      const outliers = robust.map((term) => drawnOutliers(fit, term, draws));
      for (const { directions, shifts } of outliers) addScaled(columns.centres, directions, shifts, 1);
      search.add(weights, (task) => {
        const { projection } = drawn[task];
        const own = projection.apply(columns.variances, 2, forVariances);
        const variances = outliers.length ? own.slice() : own;
        for (const { directions, extraVariances } of outliers)
          addScaled(variances, projection.apply(directions, 1, forCentres), extraVariances, 2);
        return { centres: projection.apply(columns.centres, 1, forCentres), variances };
      });
    };
    sampleUntilAccurate({
      addBatch,
      error: () => search.error(),
      aim: search.aim,
      firstSize: 2 ** Math.ceil(Math.log2(Math.max(MIN_BATCH.draws, MIN_BATCH.beyondLimit / search.tail))),
      maxSize: powerOfTwoBelow(MAX_BATCH_ENTRIES / means.length),
      maxDraws: Math.min(MAX_DRAWS, MAX_ENTRIES / means.length),
      onProgress,
    });
    const found = search.results();
    return tasks.map((task, i) => found[drawn.indexOf(task)] ?? coefficientIntervals(fit, variances[i], interval));
  };
}

/** For each draw: its outlier's contrast, and how much more of its estimate and of its variance that contrast keeps. */
function drawnOutliers({ strata }: OrthogonalFit, term: RobustTerm, draws: readonly StratumDraws[]) {
  const { precisions, shrinkages, outliers } = draws[strata.indexOf(term.stratum)];
  const drawn = outliers[term.member];
  const rest = shrinkages[term.member];
  const cells = Array.from(drawn, (outlier) => outlier?.cell ?? -1);
  const extraKept = rest.map((w, draw) => w - (drawn[draw]?.shrinkage ?? w));
  return {
    directions: term.directionMatrix(cells),
    shifts: extraKept.map((extra, draw) => extra && extra * term.alongs[cells[draw]]),
    extraVariances: extraKept.map((extra, draw) => extra / (term.stratum.rowCount * precisions[draw])),
  };
}

/** Adds each row of `rows`, or its squares, times each draw's scale. */
function addScaled(totals: Float64Array, rows: Float64Array, scales: ArrayLike<number>, power: 1 | 2): void {
  for (let at = 0; at < totals.length;)
    for (let draw = 0; draw < scales.length; draw++, at++)
      totals[at] += scales[draw] * (power === 2 ? rows[at] * rows[at] : rows[at]);
}

/** Each wanted column's normal distribution in each draw, as if no cell stood out. */
function columnConditionals(
  fit: OrthogonalFit,
  draws: StratumDraws[],
  wanted: Set<number>,
  allocate: Allocate,
): Conditionals {
  const { coefficients } = fit;
  const size = draws[0].precisions.length;
  const centres = allocate(coefficients.length * size);
  const variances = allocate(coefficients.length * size);
  eachConditional(
    fit,
    draws,
    (column) => wanted.has(column),
    (columns, kept, own) => {
      for (const column of columns) {
        const estimate = coefficients[column];
        for (let draw = 0, at = column * size; draw < size; draw++, at++) centres[at] = kept[draw] * estimate;
        variances.set(own, column * size);
      }
    },
  );
  return { centres, variances };
}

/** The variance given τ and the shrinkages, plus that of the shrinkages given τ, plus that of τ. */
function exactVariances(
  { strata, free, robust, coefficients, kept, means: posteriorMeans }: OrthogonalFit,
  projections: readonly Projection[],
): Float64Array[] {
  const independent = new Float64Array(coefficients.length);
  const totals = projections.map(({ size }) => new Float64Array(size));
  // A combination that gives any weight to an infinite variance gets no SD, so that stratum's is never used.
  const meanUnits = strata.map((stratum) =>
    hasMoment(stratum, 1)
      ? sumOf(stratum.nodes, ({ weight, precision }) => weight / (stratum.rowCount * precision))
      : 0,
  );
  for (const { columns, weights } of free)
    for (const column of columns) independent[column] = combine(weights, meanUnits);
  for (const stratum of strata.filter((own) => hasMoment(own, 1))) {
    const { nodes, sets, members, rowCount } = stratum;
    const ownRobust = robust.filter((term) => term.stratum === stratum);
    for (const { weight, precision, conditionals } of nodes) {
      const unit = weight / (rowCount * precision);
      const shifts = new Float64Array(coefficients.length);
      let member = 0;
      for (const { means } of conditionals) {
        for (const shrinkage of means) {
          for (const column of members[member++].group.columns) {
            independent[column] += (1 - shrinkage) * unit;
            shifts[column] = (1 - shrinkage - kept[column]) * coefficients[column];
          }
        }
      }
      for (const term of ownRobust) {
        term.removedGiven(conditionals[term.set]).forEach((removed, k) => {
          const column = term.start + k;
          shifts[column] = coefficients[column] - posteriorMeans[column] - removed;
          independent[column] = 0;
        });
      }
      projections.forEach((projection, i) => addScaled(totals[i], projection.apply(shifts), [weight], 2));
    }
    for (const term of ownRobust)
      projections.forEach((projection, i) =>
        term.variancesGiven(projection).forEach((variance, row) => (totals[i][row] += variance)),
      );
    sets.forEach((set, index) => {
      if (set.members[0].alternatives) return;
      const covariance = new Float64Array(set.members.length ** 2);
      for (const { weight, conditionals } of nodes) {
        const given = conditionals[index].covariance?.() ?? [];
        for (let i = 0; i < given.length; i++) covariance[i] += weight * given[i];
      }
      const [{ group }] = set.members;
      if (set.members.length === 1 && group.columns.length === 1) {
        independent[group.columns[0]] += covariance[0] * coefficients[group.columns[0]] ** 2;
      } else
        projections.forEach((projection, i) =>
          addShrinkageVariance(totals[i], set.members, covariance, coefficients, projection),
        );
    });
  }
  return projections.map((projection, i) =>
    projection.apply(independent, 2).map((variance, row) => variance + totals[i][row]),
  );
}

/** Adds m'Cm to each row, where m holds each member's unsmoothed part of that combination. */
function addShrinkageVariance(
  totals: Float64Array,
  members: Member[],
  covariance: Float64Array,
  coefficients: Float64Array,
  projection: Projection,
): void {
  const count = members.length;
  const own = new Float64Array(coefficients.length * count);
  members.forEach(({ group }, member) =>
    group.columns.forEach((column) => (own[column * count + member] = coefficients[column])),
  );
  const parts = projection.apply(own);
  for (let row = 0, start = 0; row < totals.length; row++, start += count) {
    for (let i = 0; i < count; i++) {
      if (!parts[start + i]) continue;
      let inner = 0;
      for (let j = 0; j < count; j++) inner += covariance[i * count + j] * parts[start + j];
      totals[row] += parts[start + i] * inner;
    }
  }
}
