import { mapAlongFactors } from "../design/basis";
import type { Progress } from "../design/progress";
import { rowProduct } from "../numeric/cholesky";
import { tCdf } from "../numeric/distributions";
import { mixtureLimit, tabulateCdf, tailMass, type CdfTable } from "../numeric/mixture";
import { dot, indices, sum, sumOf } from "../numeric/sums";
import type { ImportanceSampler } from "../shrinkage/importance";
import type { Estimate } from "./posterior";
import type { Projection } from "./projection";

/** Means and limits want more draws than E(DF|y) does, and get them where draws are cheap. */
const WANTED_DRAWS = 4096;
const CHEAP_WORK = 2e9;
/** Bounds draws × columns, which are held in memory. */
const MOST_STORED = 2 ** 22;

/** Given the shares, each combination has a t distribution; the posterior is their weighted mixture. */
export function estimateUnbalanced(
  sampler: ImportanceSampler,
  fitBatches: number,
  projections: readonly Projection[],
  interval: number,
  onProgress?: Progress,
): Estimate[][] {
  const { columnCount, shape } = sampler;
  const drawsIn = (batches: number) => sumOf(indices(batches), (batch) => sampler.batchSize(batch));
  const wanted = Math.min(
    MOST_STORED / columnCount,
    Math.max(drawsIn(fitBatches), Math.min(WANTED_DRAWS, CHEAP_WORK / columnCount ** 3)),
  );
  let batches = 1;
  while (drawsIn(batches) < wanted) batches++;

  const count = drawsIn(batches);
  const weights = new Float64Array(count);
  const rows = projections.map(({ size }) =>
    indices(size).map(() => ({ centres: new Float64Array(count), scales: new Float64Array(count) })),
  );
  let draw = 0;
  for (let batch = 0; batch < batches; batch++) {
    for (const { fit, weight, rate } of sampler.batch(batch)) {
      const [coefficients, root] = [fit.coefficients(), fit.inverseRoot()];
      projections.forEach(({ maps }, i) => {
        const [centres, spread] = [mapAlongFactors(coefficients, maps), mapAlongFactors(root, maps)];
        rows[i].forEach((row, at) => {
          row.centres[draw] = centres[at];
          row.scales[draw] = Math.sqrt((rowProduct(spread, columnCount, at) * rate) / shape);
        });
      });
      weights[draw++] = weight;
    }
    onProgress?.(draw / count);
  }
  const total = sum(weights);
  const shares = weights.map((weight) => weight / total);
  const cdf = tabulateCdf((t) => tCdf(t, 2 * shape));
  return rows.map((list) =>
    list.map(({ centres, scales }) => summarise(centres, scales, shares, cdf, shape, (1 - interval) / 2)),
  );
}

function summarise(
  centres: Float64Array,
  scales: Float64Array,
  weights: Float64Array,
  cdf: CdfTable,
  shape: number,
  tail: number,
): Estimate {
  const mean = dot(centres, weights);
  let variance = 0;
  for (let i = 0; i < weights.length; i++)
    variance += weights[i] * ((centres[i] - mean) ** 2 + (scales[i] ** 2 * shape) / (shape - 1));
  const sd = Math.sqrt(variance);
  if (sd === 0) return { mean, sd, lower: mean, upper: mean, probabilityPositive: Number(mean > 0) };
  for (let i = 0; i < weights.length; i++) {
    centres[i] = (centres[i] - mean) / sd;
    scales[i] = 1 / (scales[i] / sd + 1e-9);
  }
  const mixture = { cdf, centres, inverseScales: scales, weights };
  const [lower, upper] = ([1, -1] as const).map((side) => mean + sd * mixtureLimit(mixture, side, tail, -2 * side));
  return { mean, sd, lower, upper, probabilityPositive: Math.min(1, tailMass(mixture, -1, mean / sd)[0]) };
}
