// SANOVA with random terms and covariates, against a grid over the variances of the rows' whole covariance.
const { jStat } = require("jstat");
const { worksheetFunctions: fn } = require("../../src");
const { expectNear } = require("../support/assertions");
const { dot } = require("../support/brute-force");
const { column, keyed, records } = require("../support/cells");
const { bind, contrastRows, fitDense, indicatorKernel, times } = require("../support/dense-model");
const { cellsOf, generator, simulate } = require("../support/simulate");

const midpoints = (count, from, to) =>
  Array.from({ length: count }, (_, i) => from + ((i + 0.5) * (to - from)) / count);

/**
 * Columns 1 and 2 are the treatments, whose interaction is smoothed, and `units` divide the rows into random classes of
 * `classSize`. The upper stratum has v times the rows' variance, where ln v is from `least` up.
 */
function posteriorOnGrid({ rows, y, units, classSize, least, extra = [], isUpper = false, errorShape = 0 }) {
  const interaction = contrastRows(rows, [1, 2]);
  const x = bind(
    rows.map(() => [1]),
    contrastRows(rows, [1]),
    contrastRows(rows, [2]),
    interaction,
    ...extra,
  );
  const [first, count] = [bind(contrastRows(rows, [1]), contrastRows(rows, [2]))[0].length + 1, interaction[0].length];
  const kernel = indicatorKernel(rows, units);
  const shape = (rows.length - x[0].length + count) / 2 + 2 * errorShape;
  const points = midpoints(70, least, 9).flatMap((logV) =>
    midpoints(24, 0, Math.PI / 2).map((angle) => {
      const [v, u] = [Math.exp(logV), Math.sin(angle) ** 2];
      const ridge = (rows.length * (1 - u)) / u / (isUpper ? v : 1);
      const ridges = x[0].map((_, k) => (k >= first && k < first + count ? ridge : 0));
      const fit = fitDense(y, x, ridges, [[(v - 1) / classSize, kernel]]);
      const logWeight =
        Math.log(Math.sin(2 * angle)) - errorShape * logV - fit.logDeterminant / 2 - shape * Math.log(fit.residualSs);
      return {
        ...fit,
        logWeight,
        df: ridges.reduce((total, own, k) => total + (own && 1 - own * fit.covariance[k][k]), 0),
      };
    }),
  );
  const peak = Math.max(...points.map(({ logWeight }) => logWeight));
  const total = (value) => points.reduce((sum, point) => sum + Math.exp(point.logWeight - peak) * value(point), 0);
  const expected = (value) => total(value) / total(() => 1);
  const weights = x[0].map((value, k) => (k < first + count ? value : 0));
  const scaleOf = (point) =>
    Math.sqrt((dot(weights, times(point.covariance, weights)) * point.residualSs) / (2 * shape));
  return {
    df: expected(({ df }) => df),
    errorSd:
      expected(({ residualSs }) => Math.sqrt(residualSs / 2)) *
      Math.exp(jStat.gammaln(shape - 0.5) - jStat.gammaln(shape)),
    mean: expected(({ means }) => dot(weights, means)),
    cdf: (at) => expected((point) => jStat.studentt.cdf((at - dot(weights, point.means)) / scaleOf(point), 2 * shape)),
  };
}

function check(cells, options, truth, df) {
  expectNear(keyed(fn.SANOVA(...cells, options))["B:C"]["E(DF|y)"], truth.df, 0.005 * df, "E(DF|y)");
  expectNear(fn["SANOVA.SIGMA"](...cells, options), truth.errorSd, 0.005 * truth.errorSd, "error SD");
  const [{ Mean, SD, Lower, Upper }] = records(fn["SANOVA.MEANS"](...cells, options));
  expectNear(Mean, truth.mean, 0.01 * SD, "mean");
  const sides = (limit, probability) =>
    [-1, 1].map((sign) => Math.sign(truth.cdf(limit + sign * 0.01 * SD) - probability));
  expect([sides(Lower, 0.025), sides(Upper, 0.975)]).toEqual([
    [-1, 1],
    [-1, 1],
  ]);
}

function respond(rows, seed, unitOf, unitSd = 1) {
  const random = generator(seed);
  const units = Array.from({ length: 100 }, random.normal);
  return rows.map((row) => unitSd * units[unitOf(row)] + 1.5 * Number(row[1] === 1 && row[2] === 1) + random.normal());
}

test.each([
  ["jeffreys", 0, 1],
  ["flat", 1, 1],
  ["jeffreys", 0, 0],
])(
  "a split plot with lost plots, under the error prior %s (shape %i), whole-plot SD %i",
  (prior, errorShape, unitSd) => {
    const rows = cellsOf([4, 3, 3]).filter((_, row) => ![4, 20].includes(row));
    const y = respond(rows, 1, ([a, b]) => 3 * a + b, unitSd);
    const truth = posteriorOnGrid({
      rows,
      y,
      units: [0, 1],
      classSize: 3,
      least: -7,
      extra: [contrastRows(rows, [0])],
      errorShape,
    });
    check([column(y), rows], `block=A; random=A:B; error prior=${prior}`, truth, 4);
  },
);

test("an interaction between subjects is shrunk on the subjects' scale", () => {
  const subjects = cellsOf([2, 3, 3]).slice(0, -1);
  const rows = subjects.flatMap(([b, c], id) => [1, 2].map(() => [id + 1, b, c])).filter((_, row) => row !== 7);
  const y = respond(rows, 2, ([id]) => id);
  check(
    [column(y), rows],
    "subject=A",
    posteriorOnGrid({ rows, y, units: [0], classSize: 2, least: -7, isUpper: true }),
    2,
  );
});

test.each([1, 0])("random incomplete blocks have a variance that is not negative: block SD %i", (unitSd) => {
  const treatments = cellsOf([2, 3]);
  const pairs = treatments.flatMap((first, i) => treatments.slice(i + 1).map((second) => [first, second]));
  const rows = pairs.flatMap((pair, block) => pair.map((treatment) => [block + 1, ...treatment]));
  const y = respond(rows, 3, ([block]) => block, unitSd);
  check([column(y), rows], "random=A", posteriorOnGrid({ rows, y, units: [0], classSize: 2, least: 0 }), 2);
});

test("a covariate is unsmoothed, and means are at its average", () => {
  const rows = cellsOf([4, 3, 3]);
  const random = generator(4);
  const x = rows.map(() => Math.round(50_000 + 9000 * random.normal()));
  const average = x.reduce((total, value) => total + value) / x.length;
  const y = respond(rows, 4, ([a, b]) => 3 * a + b).map((value, row) => value + x[row] / 9000);
  const extra = [contrastRows(rows, [0]), x.map((value) => [(value - average) / 9000])];
  const cells = [column(y), rows.map((row, i) => [...row, x[i]])];
  const options = "block=A; random=A:B; covariate=D";
  check(cells, options, posteriorOnGrid({ rows, y, units: [0, 1], classSize: 3, least: -7, extra }), 4);
  const slope = keyed(fn["SANOVA.CONTRASTS"](...cells, options)).D;
  expect(slope).toMatchObject({ Contrast: "slope per unit of D", "E(DF|y)": 1 });
  expectNear(slope.Mean, 1 / 9000, 3 * slope.SD);
});

test("where lost plots could explain all the variation between blocks, that variance is not negative", () => {
  const rows = cellsOf([5, 3, 3]).filter((_, row) => ![4, 11, 24, 35].includes(row));
  const y = respond(rows, 5, ([block]) => block, 0);
  check([column(y), rows], "random=A", posteriorOnGrid({ rows, y, units: [0], classSize: 9, least: 0 }), 4);
});

test("a term's share of the variance is its part of the total, however many strata have a component near 0", () => {
  const [range, groups] = simulate(generator(1), [12, 2, 2, 2, 2], 1, ([, level]) => 2 * level);
  const mean = (values) => values.reduce((total, value) => total + value, 0) / values.length;
  const ys = range.flat();
  const [low, high] = [1, 2].map((level) => mean(ys.filter((_, row) => groups[row][1] === level)));
  const explained = ((high - low) / 2) ** 2 / mean(ys.map((y) => (y - mean(ys)) ** 2));
  // Each stratum's variance has 11 DF, which puts its posterior mean a fifth above its mean square.
  expectNear(keyed(fn["SANOVA.SD"](range, groups, "subject=A")).B.Share, explained, 0.07);
});
