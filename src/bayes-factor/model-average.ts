// Means and R² under the JZS priors, averaged over the models by their posterior probabilities (van den Bergh et al. 2020).
import { Projector, type Projection } from "../design/projection";
import { projectedVariances } from "../engine/general-estimates";
import { IntervalSearch, TOLERANCES, type Known } from "../engine/intervals";
import { jzsPosteriors, type JzsDraw, type JzsPosterior, type JzsPosteriors } from "../engine/jzs-posterior";
import { areEstimable } from "../engine/moments";
import type { Engine, Estimate } from "../engine/types";
import { MIN_BATCHES, powerOfTwoBelow } from "../numeric/batches";
import { seededRandom } from "../numeric/random";
import { indices } from "../numeric/sums";
import type { ModelComparison } from "./comparison";
import { jzsPriorOf, type BayesFactorMethod } from "./method";
import { weighModels } from "./model-weights";
import { rSquaredSampler, summariseRSquared, type RSquared } from "./r-squared";

export interface ModelAverage {
  projector: Projector;
  /** Means are given less the response's offset. */
  estimate(projection: Projection, interval: number): Estimate[];
  rSquared(interval: number): RSquared;
}

/** Draws of the g's in a batch, which the models share by their weights. */
const BATCH = { min: 16, first: 128, max: 2048 };
/** Multiplications for one pass over the models, and what handling one draw and each of its numbers costs. */
const WORK = { pass: 2e8, perDraw: 1.5e4, perRow: 100 };
/** Draws of the coefficients for each draw of the g's. With 8,192 in all, a limit of R² errs by about 0.03 SD. */
const MAX_REPEATS = 8;
/** A lighter model than this is not worth proposals of its own. */
const MINOR_WEIGHT = 0.02;

type Mixture = { posterior: JzsPosterior; weight: number }[];

/** What `read` takes from each draw of each model, batch by batch, with weights that add up to 1 over all batches. */
function drawMixture<Value>(mixture: Mixture, size: number, read: (draw: JzsDraw) => Value) {
  const batches = indices(MIN_BATCHES).map((): { value: Value; weight: number }[] => []);
  for (const { posterior, weight } of mixture) {
    const own: { value: Value; weight: number; batch: number }[] = [];
    let total = 0;
    posterior.draw(powerOfTwoBelow(Math.max(2, 1.5 * size * weight)), (draw, batch) => {
      own.push({ value: read(draw), weight: draw.weight, batch });
      total += draw.weight;
    });
    for (const draw of own) batches[draw.batch].push({ value: draw.value, weight: (weight * draw.weight) / total });
  }
  return batches;
}

/**
 * A variance with one DF behind it has no posterior mean under its Cauchy prior. A random term with two classes passes
 * that on to every mean, and a term that empty cells leave with one DF passes it on to the means of those cells.
 */
function knownSds(engine: Engine, { shape, contrasts }: JzsPosteriors, projection: Projection): Known[] {
  const { model, terms, dfs } = engine;
  const isVague = shape <= 1 || model.random.some(({ size }) => size <= 2);
  const directions = terms.some((term) => term.df > 1 && dfs.get(term) === 1)
    ? engine.mixedModel(terms, contrasts).fit([], []).coefficients().nullDirections()
    : [];
  return areEstimable(projection, directions).map((isSeen) => (isSeen && !isVague ? {} : { sd: "infinite" }));
}

/** Given a draw, each mean has a t distribution. The draws grow until their mixture's limits are accurate. */
function estimateMeans(
  mixture: Mixture,
  task: { projection: Projection; known: Known[] },
  { shape, interval, largestBatch }: { shape: number; interval: number; largestBatch: number },
): Estimate[] {
  const { projection } = task;
  const search = new IntervalSearch([task], interval, 2 * shape);
  const conditionalsOf = ({ coefficients, rate }: JzsDraw) => ({
    centres: projection.apply(coefficients.means),
    variances: projectedVariances(coefficients, projection).map((unit) => (unit * rate) / shape),
  });
  for (let size = Math.min(BATCH.first, largestBatch); ; size *= 4) {
    for (const batch of drawMixture(mixture, size, conditionalsOf)) {
      const byRow = (part: "centres" | "variances") => {
        const values = new Float64Array(projection.size * batch.length);
        batch.forEach(({ value: { [part]: own } }, at) => {
          for (let row = 0; row < own.length; row++) values[row * batch.length + at] = own[row];
        });
        return values;
      };
      search.add(
        Float64Array.from(batch, ({ weight }) => weight),
        () => ({ centres: byRow("centres"), variances: byRow("variances") }),
      );
    }
    // A limit that could not be given as it stands gets one more pass than the work allows.
    const largest = search.error() <= TOLERANCES.plain ? largestBatch : 4 * largestBatch;
    if (search.error() <= search.aim || 4 * size > largest) return search.results()[0];
    search.reset();
  }
}

/** `comparison` is that of the same JZS method. */
export function averageModels(engine: Engine, method: BayesFactorMethod, comparison: ModelComparison): ModelAverage {
  const { model } = engine;
  const posteriors = jzsPosteriors(engine, jzsPriorOf(method));
  const { contrasts, shape, cost } = posteriors;
  const mixture = weighModels(engine, method, comparison).map(({ terms, weight }) => ({
    weight,
    posterior: posteriors.of(terms, weight < MINOR_WEIGHT ? "rough" : "full"),
  }));
  const largestBatchFor = (rows: number) => {
    const costOfDraw = 3 * cost + WORK.perDraw + WORK.perRow * Math.max(model.columnCount, rows);
    return powerOfTwoBelow(Math.max(BATCH.min, Math.min(BATCH.max, WORK.pass / MIN_BATCHES / costOfDraw)));
  };
  return {
    projector: new Projector(model, contrasts),
    estimate(projection, interval) {
      const task = { projection, known: knownSds(engine, posteriors, projection) };
      return estimateMeans(mixture, task, { shape, interval, largestBatch: largestBatchFor(projection.size) });
    },
    rSquared(interval) {
      const drawRSquared = rSquaredSampler(model, contrasts, shape, seededRandom());
      const largestBatch = largestBatchFor(model.treatments.size);
      const repeats = indices(Math.ceil(Math.min(MAX_REPEATS, largestBatch / BATCH.first)));
      const batches = drawMixture(mixture, Math.min(BATCH.first, largestBatch), (draw) =>
        repeats.flatMap(() => drawRSquared(draw)),
      );
      return summariseRSquared(batches.flat(), interval);
    },
  };
}
