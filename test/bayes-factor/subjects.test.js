// With few subjects, a difference between their groups can be the groups' own or the subjects'. The posterior then has a ridge.
const jStat = require("jstat");
const { worksheetFunctions: fn } = require("../../src");
const { readRanges } = require("../../src/input/request");
const { bayesFactorReport } = require("../../src/report/bayes-factor-report");
const { expectNear } = require("../support/assertions");
const { column, keyed, records } = require("../support/cells");
const { bind, contrastRows, fitDense, indicatorKernel } = require("../support/dense-model");
const { cellsOf, generator, simulate } = require("../support/simulate");

const STEP = 0.5;
const total = (items, value) => items.reduce((sum, item) => sum + value(item), 0);
const logPrior = (logG, scale) =>
  Math.log((STEP * scale) / Math.sqrt(2 * Math.PI)) - logG / 2 - scale ** 2 / 2 / Math.exp(logG);

/** The null model's grid and the group model's, each point with its weight and the first group's t posterior. */
function gridsOf(y, rows, largestLogG) {
  const logGs = Array.from({ length: (largestLogG + 6) / STEP }, (_, i) => -6 + i * STEP);
  const subjects = indicatorKernel(rows, [0]);
  const contrasts = contrastRows(rows, [1]);
  const df = y.length - 1;
  const pointAt = (subject, group) => {
    const isNull = group === undefined;
    const x = bind(
      rows.map(() => [1]),
      ...(isNull ? [] : [contrasts]),
    );
    // Three levels give orthonormal contrasts a third of the mean square of these.
    const ridges = isNull ? [0] : [0, 3 / Math.exp(group), 3 / Math.exp(group)];
    const { logDeterminant, residualSs, means, covariance } = fitDense(y, x, ridges, [[Math.exp(subject), subjects]]);
    const weights = x[0].map((weight, i) => [weight, i]);
    const variance = total(weights, ([a, i]) => total(weights, ([b, j]) => a * b * covariance[i][j]));
    const prior = logPrior(subject, 1) + (isNull ? 0 : logPrior(group, 0.5));
    return {
      weight: Math.exp(prior - logDeterminant / 2 - (df / 2) * Math.log(residualSs)),
      centre: total(weights, ([weight, i]) => weight * means[i]),
      scale: Math.sqrt((variance * residualSs) / df),
    };
  };
  return [
    logGs.map((subject) => pointAt(subject)),
    logGs.flatMap((subject) => logGs.map((group) => pointAt(subject, group))),
  ];
}

test.each([
  { seed: 1, subjectSd: 0.3, groupEffect: 4 },
  { seed: 2, subjectSd: 1, groupEffect: 6 },
  { seed: 3, subjectSd: 3000, groupEffect: 3000 },
])("a Bayes factor and averaged limits agree with a dense grid: %j", ({ seed, subjectSd, groupEffect }) => {
  const random = generator(seed);
  const levels = Array.from({ length: 7 }, () => subjectSd * random.normal());
  const rows = cellsOf([6, 2])
    .map(([id]) => [id, 1 + ((id - 1) % 3)])
    .slice(0, -1);
  const y = rows.map(([id, group]) => levels[id] + groupEffect * group + random.normal());
  const grids = gridsOf(y, rows, 18 + Math.round(2 * Math.log(groupEffect)));
  const [ofNull, ofGroup] = grids.map((points) => total(points, ({ weight }) => weight));
  const args = [column(y), rows, "random=A"];
  expectNear(keyed(fn["ANOVABF.MODELS"](...args)).B["ln BF10"], Math.log(ofGroup / ofNull), 0.0075, "ln BF10");

  const points = grids.flat().filter(({ weight }) => weight > 1e-9 * (ofNull + ofGroup));
  const cdf = (at) =>
    total(points, ({ weight, centre, scale }) => weight * jStat.studentt.cdf((at - centre) / scale, y.length - 1)) /
    (ofNull + ofGroup);
  const [first] = records(fn["ANOVABF.MEANS"](...args));
  expectNear(cdf(first.Lower), 0.025, 0.001, "lower tail");
  expectNear(cdf(first.Upper), 0.975, 0.001, "upper tail");
});

test("a report does not repeat its analysis without one value where that means sampling 15 random terms", () => {
  const repeatsOf = (sizes) =>
    bayesFactorReport(
      readRanges(...simulate(generator(1), sizes, 1, ([, first]) => 3 * first), "subject=A"),
    ).summary.find((sentence) => /^(The conclusions hold|Take care)/.test(sentence));
  expect(repeatsOf([8, 2, 2])).toContain("without the most influential value");
  expect(repeatsOf([8, 2, 2, 2, 2])).not.toContain("without the most influential value");
});
