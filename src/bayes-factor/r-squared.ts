// The R² of Gelman, Goodrich, Gabry and Vehtari (2019): for each posterior draw, the variance of the fitted values over
// itself plus that of the residuals. The fit is that of the treatments and covariates, without blocks or random terms.
import { summarise } from "../design/cells";
import { codeRows, type Contrasts } from "../design/coding";
import type { Model } from "../design/model";
import { pick } from "../design/partition";
import { Projector } from "../design/projection";
import type { JzsDraw } from "../engine/jzs-posterior";
import { normalQuantile } from "../numeric/normal";
import type { Random } from "../numeric/random";
import { dot, indices, sum } from "../numeric/sums";
import { gammaVariate } from "../numeric/variates";
import { weightedQuantiles } from "../numeric/weighted-quantiles";

export interface RSquared {
  mean: number;
  lower: number;
  upper: number;
}

/** R² as a function of the coefficients. Within a treatment the fit is a plane, so the rows are summed only once. */
function rSquaredOf(model: Model, contrasts: Contrasts): (coefficients: Float64Array) => number {
  const { design, cells, treatments, covariates, terms, totalSs } = model;
  const { size } = treatments;
  const rows = { codes: pick(treatments.codes, cells.rows.codes), size };
  const totalsOf = (values: Float64Array) => {
    const { counts, offset, means } = summarise(values, rows);
    return means.map((mean, treatment) => counts[treatment] * (offset + mean));
  };
  const response = design.response.map((value) => value - cells.offset);
  const predictors = [response.map(() => 1), ...covariates.map(({ values }) => values)];
  const productsWith = (values: Float64Array) =>
    predictors.map((own) => totalsOf(own.map((value, row) => value * values[row])));
  const products = predictors.map(productsWith);
  const scores = productsWith(response);
  const responseTotal = sum(scores[0]);
  const intercepts = new Projector(model, contrasts).matrixAt(treatments);
  const slopes = indices(covariates.length).map((covariate) => {
    const own = terms.filter((term) => term.covariate === covariate);
    return codeRows(design, own, treatments, { contrasts, hasMean: false });
  });
  return (coefficients) => {
    // The grand mean moves no variance, and would only cost digits.
    coefficients[0] = 0;
    const planes = [
      intercepts.multiply(coefficients),
      ...slopes.map((coding) => coding.multiply(coefficients, 1, new Float64Array(size))),
    ];
    let total = 0;
    let squares = 0;
    let score = 0;
    for (let a = 0; a < planes.length; a++) {
      for (let at = 0; at < size; at++) {
        total += planes[a][at] * products[0][a][at];
        score += planes[a][at] * scores[a][at];
        for (let b = 0; b < planes.length; b++) squares += planes[a][at] * planes[b][at] * products[a][b][at];
      }
    }
    const fittedSs = Math.max(0, squares - total ** 2 / response.length);
    const residualSs = totalSs + fittedSs - 2 * (score - (total * responseTotal) / response.length);
    return fittedSs / (fittedSs + Math.max(0, residualSs));
  };
}

/** Draws the error SD and the coefficients given the g's, and returns their R². */
export function rSquaredSampler(model: Model, contrasts: Contrasts, shape: number, random: Random) {
  const rSquaredAt = rSquaredOf(model, contrasts);
  const noise = new Float64Array(model.columnCount);
  const drawn = new Float64Array(model.columnCount);
  return ({ rate, coefficients: { means, variances, roots } }: JzsDraw): number[] => {
    const sd = Math.sqrt(rate / gammaVariate(shape, random));
    for (let column = 0; column < noise.length; column++)
      noise[column] = variances?.[column] ? sd * Math.sqrt(variances[column]) * normalQuantile(random()) : 0;
    for (const { values, width } of roots) {
      for (let i = 0; i < width; i++) {
        const step = sd * normalQuantile(random());
        for (let column = 0; column < noise.length; column++) noise[column] += step * values[column * width + i];
      }
    }
    // A draw and its mirror image cancel most of each other's error in the mean.
    return [1, -1].map((side) => {
      for (let column = 0; column < drawn.length; column++) drawn[column] = means[column] + side * noise[column];
      return rSquaredAt(drawn);
    });
  };
}

/** Each draw of the g's has the same number of values. */
export function summariseRSquared(draws: readonly { value: number[]; weight: number }[], interval: number): RSquared {
  const count = draws[0].value.length;
  const values = new Float64Array(count * draws.length);
  const weights = new Float64Array(values.length);
  draws.forEach(({ value, weight }, i) => {
    values.set(value, count * i);
    weights.fill(weight, count * i, count * (i + 1));
  });
  const [lower, upper] = weightedQuantiles(values, weights, [(1 - interval) / 2, (1 + interval) / 2]);
  return { mean: dot(values, weights) / sum(weights), lower, upper };
}
