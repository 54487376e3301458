// Uneven trials of plots within sites, where one variance dwarfs the others, against the rows' whole covariance.
const { jStat } = require("jstat");
const { worksheetFunctions: fn } = require("../../src");
const { ImportanceSampler } = require("../../src/shrinkage/importance");
const { expectNear } = require("../support/assertions");
const { dot } = require("../support/brute-force");
const { column, keyed, records } = require("../support/cells");
const { bind, contrastRows, fitDense, indicatorKernel, times } = require("../support/dense-model");
const { cellsOf, generator } = require("../support/simulate");

/** Six sites of three plots, two treatments and three replicates, of which 60% are lost. */
function trial(seed, siteSd, plotSd) {
  const random = generator(seed);
  const effects = Array.from({ length: 40 }, random.normal);
  const rows = cellsOf([6, 3, 2, 3])
    .filter(() => random.uniform() < 0.4)
    .map((row) => row.slice(0, 3));
  const y = rows.map(
    ([site, plot, treatment]) =>
      siteSd * effects[site] + plotSd * effects[4 + 3 * site + plot] + treatment + random.normal(),
  );
  const x = bind(
    rows.map(() => [1]),
    contrastRows(rows, [2]),
  );
  const kernels = [[0], [0, 1]].map((columns) => indicatorKernel(rows, columns));
  return {
    cells: [column(y), rows, "random=A, A/B"],
    firstMean: x[rows.findIndex((row) => row[2] === 1)],
    df: rows.length - 2,
    classSizes: [6, new Set(rows.map(([site, plot]) => 3 * site + plot)).size].map((count) => rows.length / count),
    fitAt: (components) =>
      fitDense(
        y,
        x,
        [0, 0],
        components.map((component, i) => [component, kernels[i]]),
      ),
  };
}

const midpoints = (count, to) => Array.from({ length: count }, (_, i) => ((i + 0.5) * to) / count);

test.each([
  [1, 30, 1],
  [2, 100, 0.5],
  [4, 30, 1],
])("SANOVA agrees with a grid over both strata: seed %i, SDs %d and %d", (seed, siteSd, plotSd) => {
  const { cells, firstMean, df, classSizes, fitAt } = trial(seed, siteSd, plotSd);
  // The prior is flat in the log of each stratum's variance, which is at least that of the stratum below.
  const points = midpoints(40, 6).flatMap((logPlots) =>
    midpoints(36, 18).map((logRatio) => {
      const [plots, sites] = [Math.exp(logPlots), Math.exp(logPlots + logRatio)];
      const fit = fitAt([(sites - plots) / classSizes[0], (plots - 1) / classSizes[1]]);
      return { ...fit, logWeight: -fit.logDeterminant / 2 - (df / 2) * Math.log(fit.residualSs) };
    }),
  );
  const peak = Math.max(...points.map(({ logWeight }) => logWeight));
  const total = (value) => points.reduce((sum, point) => sum + Math.exp(point.logWeight - peak) * value(point), 0);
  const expected = (value) => total(value) / total(() => 1);

  const factor = Math.exp(jStat.gammaln((df - 1) / 2) - jStat.gammaln(df / 2));
  const errorSd = factor * expected(({ residualSs }) => Math.sqrt(residualSs / 2));
  expectNear(fn["SANOVA.SIGMA"](...cells), errorSd, 0.005 * errorSd, "error SD");

  const cdf = (at) =>
    expected(({ means, covariance, residualSs }) => {
      const scale = Math.sqrt((dot(firstMean, times(covariance, firstMean)) * residualSs) / df);
      return jStat.studentt.cdf((at - dot(firstMean, means)) / scale, df);
    });
  const [{ SD, Upper }] = records(fn["SANOVA.MEANS"](...cells));
  expect(cdf(Upper - 0.01 * SD)).toBeLessThan(0.975);
  expect(cdf(Upper + 0.01 * SD)).toBeGreaterThan(0.975);
});

test.each([2, 4])("REML finds the best variances where plots differ far more than sites: seed %i", (seed) => {
  const { cells, df, fitAt } = trial(seed, 0.3, 100);
  const table = keyed(fn.ANOVAVARIANCE(...cells));
  const best = ["A", "A:B"].map((term) => table[term].Variance / table.Error.Variance);
  const deviance = (components) => {
    const { logDeterminant, residualSs } = fitAt(components);
    return logDeterminant + df * Math.log(residualSs);
  };
  expectNear(table.Error.Variance, fitAt(best).residualSs / df, 1e-6);
  const step = 0.01 * best[1];
  const neighbours = [0, 1].flatMap((term) => [-step, step].map((move) => best.with(term, best[term] + move)));
  const allowed = neighbours.filter((components) => Math.min(...components) >= 0);
  expect(Math.min(...allowed.map(deviance))).toBeGreaterThan(deviance(best));
});

test.each([
  [0, true],
  [1e6, false],
])("the sampler says whether its weights are even enough to trust: slope %i", (slope, isSound) => {
  const drawAt = (w) => ({ shrinkages: [w], ratios: [1] });
  const proposal = {
    centre: drawAt(1),
    draw: (size, random) => Array.from({ length: size }, () => drawAt(0.5 + random() / 2)),
    logDensity: () => 0,
  };
  const target = {
    shape: 1,
    cost: 1,
    clamp: (draw) => draw,
    evaluate: ({ shrinkages: [w] }) => ({ logDensity: slope * w, rate: 1 }),
    approximate: () => proposal,
  };
  // An estimator whose batches all agree, as they seem to when one draw has all the weight.
  const estimator = { reset() {}, addBatch: (draws) => [...draws], error: () => 0, aim: 0.01 };
  expect(new ImportanceSampler(target, [proposal]).run(estimator, { firstSize: 8, maxDraws: 512 })).toBe(isSound);
});
