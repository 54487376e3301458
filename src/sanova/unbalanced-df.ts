import jStat from "jstat";
import type { Progress } from "../design/progress";
import { requireConvergence } from "../design/refusal";
import { RunningMean } from "../numeric/quasi-random";
import { maximum, sumOf } from "../numeric/sums";
import { BATCHES_PER_SIZE, type ImportanceSampler } from "./importance";
import type { Plan } from "./plan";

/** Standard errors as a share of a term's DF: the aim, and the most that is returned. 0.5% is 4 and 2 of them. */
const AIM = 0.00125;
const TOLERANCE = 0.0025;
const MOST_DRAWS = 2 ** 17;
/** Bounds draws × columns³. */
const MOST_WORK = 3e11;

interface BatchSums {
  size: number;
  weight: number;
  /** Weighted sums of each column's DF and, last, of the root of τ's rate. */
  sums: Float64Array;
  /** How far each column's kept share ran above its known mean under the proposal: a control variate. */
  excess: Float64Array;
}

function sumBatch(sampler: ImportanceSampler, plan: Plan, index: number): BatchSums {
  const { columnCount, proposedShares, ridge } = sampler;
  const batch = {
    size: sampler.batchSize(index),
    weight: 0,
    sums: new Float64Array(columnCount + 1),
    excess: new Float64Array(columnCount + 1),
  };
  for (const { shares, fit, weight, rate } of sampler.batch(index)) {
    const dfs = ridge.columnDfs(fit);
    batch.weight += weight;
    batch.sums[columnCount] += weight * Math.sqrt(rate);
    plan.groups.forEach(({ columns }, group) => {
      for (const column of columns) {
        batch.sums[column] += weight * dfs[column];
        batch.excess[column] += proposedShares[group] - shares[group];
      }
    });
  }
  return batch;
}

/** The weighted mean of the total over some columns, with the standard error that the spread between batches shows. */
function pool(batches: BatchSums[], columns: readonly number[]): RunningMean {
  const total = (values: Float64Array) => sumOf(columns, (column) => values[column]);
  const weight = sumOf(batches, (batch) => batch.weight);
  const meanWeight = weight / sumOf(batches, (batch) => batch.size);
  const ratio = sumOf(batches, (batch) => total(batch.sums)) / weight;
  const pooled = new RunningMean();
  for (const batch of batches) {
    pooled.add(
      ratio + ((total(batch.sums) - ratio * batch.weight) / meanWeight - total(batch.excess)) / batch.size,
      batch.size,
    );
  }
  return pooled;
}

/** E(DF|y) and the error SD, from as many batches as their accuracy needs. */
export function averageDfs(sampler: ImportanceSampler, plan: Plan, onProgress?: Progress) {
  const { columnCount, shape } = sampler;
  const batches: BatchSums[] = [];
  const mostDraws = Math.min(MOST_DRAWS, MOST_WORK / columnCount ** 3);
  for (;;) {
    batches.push(sumBatch(sampler, plan, batches.length));
    onProgress?.(batches.length / (batches.length + BATCHES_PER_SIZE));
    if (batches.length < BATCHES_PER_SIZE || batches.length % (BATCHES_PER_SIZE / 2)) continue;
    const termErrors = plan.terms.map((term) => (term.groups.length ? pool(batches, term.columns).error() : 0));
    const rootRate = pool(batches, [columnCount]);
    const worst = Math.max(
      rootRate.error() / rootRate.mean,
      maximum(termErrors.map((error, i) => error / plan.terms[i].columns.length)),
    );
    if (worst > AIM && sumOf(batches, (batch) => batch.size) < mostDraws) continue;
    requireConvergence(
      worst,
      TOLERANCE,
      "These data are too unbalanced for so many groups: smooth the larger terms joint, or lower the order.",
    );
    return {
      columnDf: new Float64Array(columnCount).map((_, column) =>
        Math.min(1, Math.max(0, pool(batches, [column]).mean)),
      ),
      termErrors,
      errorSd: rootRate.mean * Math.exp(jStat.gammaln(shape - 1 / 2) - jStat.gammaln(shape)),
      batchCount: batches.length,
    };
  }
}
