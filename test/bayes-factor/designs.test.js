const { worksheetFunctions: fn, results } = require("../../src");
const { GeneralFitter } = require("../../src/engine/general-fitter");
const { expectNear, refusalOf } = require("../support/assertions");
const { canonical, column, keyed, ranges, rangesOf, readJson, records, without } = require("../support/cells");
const { bind, contrastRows, fitDense, indicatorKernel, kernelOf } = require("../support/dense-model");
const { cellsOf, generator, plackettBurman, simulate } = require("../support/simulate");

const byModel = (table) => new Map(records(table).map((row) => [canonical(row.Model), row]));
const tooth = ranges("tooth-growth", "len", ["supp", "dose"]);
const repeated = ranges("simulated-repeated", "y", ["id", "group", "A", "B"]);

// From BayesFactor's lmBF: see test/fixtures/r/mixed.R.
test.each(Object.entries(readJson("r", "mixed.json").jzs))(
  "JZS agrees with BayesFactor: %s",
  (_, { data, options, models }) => {
    const table = byModel(fn["ANOVABF.MODELS"](...rangesOf(data), options));
    for (const [model, { logBf, error }] of Object.entries(models)) {
      const row = table.get(canonical(model));
      const ownError = (row["Error %"] ?? 0) / 100;
      expect(ownError).toBeLessThanOrEqual(0.005);
      expectNear(row["ln BF10"], logBf, 4 * Math.hypot(error, ownError) + 1e-6, model);
    }
  },
);

test("complete subjects need no sampling, and agree with a grid over the whole covariance to 1e-6", () => {
  const random = generator(1);
  const rows = cellsOf([4, 2]).flatMap(([id, visit]) => [[id, 1 + (id % 2), visit]]);
  const y = rows.map(([id, group]) => Math.sin(id) + group + random.normal());
  const kernels = [
    indicatorKernel(rows, [0]),
    kernelOf(contrastRows(rows, [1])).map((row) => row.map((value) => value / 2)),
  ];
  const step = 0.3;
  const logGs = Array.from({ length: 95 }, (_, i) => -6 + i * step);
  const prior = (logG, scale) =>
    (step * scale * Math.exp(-logG / 2 - scale ** 2 / 2 / Math.exp(logG))) / Math.sqrt(2 * Math.PI);
  const likelihood = (gs) => {
    const parts = gs.map((logG, i) => [Math.exp(logG), kernels[i]]);
    const { logDeterminant, residualSs } = fitDense(y, bind(rows.map(() => [1])), [0], parts);
    return Math.exp(-logDeterminant / 2) * residualSs ** (-(rows.length - 1) / 2);
  };
  const total = (value) => logGs.reduce((sum, logG) => sum + value(logG), 0);
  const ofNull = total((subject) => prior(subject, 1) * likelihood([subject]));
  const ofGroup = total(
    (subject) => prior(subject, 1) * total((group) => prior(group, 0.5) * likelihood([subject, group])),
  );
  const row = keyed(fn["ANOVABF.MODELS"](column(y), rows, "subject=A")).B;
  expect(row).not.toHaveProperty("Error %");
  expectNear(row["ln BF10"], Math.log(ofGroup / ofNull), 1e-6);
});

test("a small model of a large, uneven table is fitted by itself, and agrees with a grid over its one g", () => {
  const random = generator(4);
  const [range, groups] = simulate(random, [16, 16], () => 1 + random.below(5));
  const narrowedTo = jest.spyOn(GeneralFitter.prototype, "narrowedTo");
  const table = keyed(fn["ANOVABF.MODELS"](range, groups));
  expect(narrowedTo).toHaveReturnedWith(expect.any(GeneralFitter));
  narrowedTo.mockRestore();

  // Given g, each level's mean has the variance g + 1/n, and the rows about it have the variance 1.
  const total = (items, value) => items.reduce((sum, item) => sum + value(item), 0);
  const levels = cellsOf([16]).map(([level]) => {
    const ys = range.flat().filter((_, row) => groups[row][0] === level);
    const mean = total(ys, (y) => y / ys.length);
    return { n: ys.length, mean, ss: total(ys, (y) => (y - mean) ** 2) };
  });
  const logLikelihood = (g) => {
    const weight = ({ n }) => 1 / (g + 1 / n);
    const centre = total(levels, (level) => weight(level) * level.mean) / total(levels, weight);
    const ss = total(levels, (level) => level.ss + weight(level) * (level.mean - centre) ** 2);
    const logDeterminant = total(levels, ({ n }) => Math.log(1 + n * g)) + Math.log(total(levels, weight));
    return -logDeterminant / 2 - ((range.length - 1) / 2) * Math.log(ss);
  };
  const gs = Array.from({ length: 300 }, (_, i) => Math.exp(-10 + i / 10));
  const prior = (g) => (0.1 * 0.5 * Math.exp(-(0.5 ** 2) / 2 / g)) / Math.sqrt(2 * Math.PI * g);
  const bf10 = total(gs, (g) => prior(g) * Math.exp(logLikelihood(g) - logLikelihood(0)));
  expectNear(table.A["ln BF10"], Math.log(bf10), 1e-6);
});

test("one lost row of 240 moves each Bayes factor little, and gives the same digits each time", () => {
  const exact = byModel(fn["ANOVABF.MODELS"](...repeated, "subject=id"));
  const lost = fn["ANOVABF.MODELS"](...without(repeated, [17]), "subject=id");
  for (const row of records(lost)) {
    expect(row["Error %"]).toBeLessThanOrEqual(0.5);
    // One row of 240 holds about that part of the information, and so moves a log by a fraction of 1.
    expectNear(row["ln BF10"], exact.get(canonical(row.Model))["ln BF10"], 0.5, row.Model);
  }
  expect(fn["ANOVABF.MODELS"](...without(repeated, [17]), "subject=id")).toEqual(lost);
});

test("a scale alone selects JZS, and a method overrules it", () => {
  const jzs = fn["ANOVABF.LOG"](...tooth, "method=jzs");
  for (const options of ["scale=0.5", "scale supp=0.5", "scale random=1"])
    expect(fn["ANOVABF.LOG"](...tooth, options)).toBe(jzs);
  expect(fn["ANOVABF.LOG"](...tooth, "scale=0.5; method=closed")).toBe(fn["ANOVABF.LOG"](...tooth));
});

test("terms under null are in every model", () => {
  const all = keyed(fn["ANOVABF.MODELS"](...tooth));
  const table = keyed(fn["ANOVABF.MODELS"](...tooth, "null=dose"));
  expect(Object.keys(table).sort()).toEqual(["Null", "supp", "supp + supp:dose"]);
  expectNear(table.supp["ln BF10"], all["supp + dose"]["ln BF10"] - all.dose["ln BF10"], 1e-9);
  expect(table.Null.Note).toBe("Every model holds dose");
  expect(refusalOf(() => fn.ANOVABF(...tooth, "null=supp:dose")).cause).toMatch(/nothing to test/);
});

test.each([
  ["bernoulli(0.2)", [64, 16, 4, 1]],
  ["beta(1,1)", [3, 1, 1, 3]],
])("the model prior %s weights models by their number of terms", (prior, weights) => {
  const options = `model prior=${prior}`;
  const models = records(fn["ANOVABF.MODELS"](...tooth, options));
  const weightOf = ({ Model }) => weights[Model === "Null" ? 0 : Model.split("+").length];
  const total = (value, among = models) => among.reduce((sum, row) => sum + value(row), 0);
  for (const row of models) expectNear(row["P(M)"], weightOf(row) / total(weightOf), 1e-12, row.Model);
  const meanBf = (among) => total((row) => weightOf(row) * row.BF10, among) / total(weightOf, among);
  const [inside, outside] = [true, false].map((side) => models.filter(({ Model }) => Model.includes("supp") === side));
  expectNear(
    keyed(fn["ANOVABF.EFFECTS"](...tooth, options)).supp["ln BF incl"],
    Math.log(meanBf(inside) / meanBf(outside)),
    1e-9,
  );
});

test("an interaction without its margins is refused, with them as the remedy", () => {
  const { remedies } = refusalOf(() => fn.ANOVABF(...tooth, "terms=supp, supp:dose"));
  expect(fn.ANOVABF(...tooth, remedies[0].options)).toBe(fn.ANOVABF(...tooth));
});

describe("a 24-row Plackett-Burman design", () => {
  const random = generator(2);
  const groups = plackettBurman();
  const range = groups.map((row) => [
    3 * Number(row[0] === "high") + 1.2 * Number(row[5] === "high") + random.normal(),
  ]);

  test("with all 23 factors it finds the active ones among 8 million models", () => {
    const { inclusions, models, modelCount } = results.models(range, groups);
    expect(modelCount).toBe(2 ** 23);
    expect(inclusions.sort((a, b) => b.posterior - a.posterior)[0].term).toBe("A");
    expect(models[0].terms).toContain("A");
    expect(fn.ANOVATABLE(range, groups)).toHaveLength(25);
    const { remedies } = refusalOf(() => fn.SANOVA(range, groups));
    expect(keyed(fn.SANOVA(range, groups, remedies[0].options)).A["E(DF|y)"]).toBeGreaterThan(0.9);
  });

  test.each(["uniform", "beta(1,3)"])("sums over too many models to list agree with the listed ones: %s", (prior) => {
    const args = [range, groups.map((row) => row.slice(0, 9)), `model prior=${prior}`];
    const listed = results.models(...args);
    jest.isolateModules(() => {
      require("../../src/design/limits").LIMITS.models = 100;
      const summed = require("../../src").results.models(...args);
      expect(summed.models.length).toBeLessThan(listed.models.length);
      expect(summed.models[0].terms).toEqual(listed.models[0].terms);
      for (const key of ["prior", "posterior"]) expectNear(summed.models[0][key], listed.models[0][key], 1e-8, key);
      listed.inclusions.forEach((inclusion, i) => {
        for (const key of ["logBf", "logMatchedBf", "prior", "posterior"])
          expectNear(summed.inclusions[i][key], inclusion[key], 1e-7, key);
      });
    });
  });
});

test("past 200 models, those that matter keep the full accuracy, and the others show theirs", () => {
  const random = generator(3);
  const groups = plackettBurman()
    .map((row) => row.slice(0, 8))
    .slice(2);
  const range = groups.map((row) => [2 * Number(row[0] === "high") + random.normal()]);
  const { models } = results.models(range, groups);
  expect(models).toHaveLength(256);
  for (const { posterior, error } of models) expect(error).toBeLessThanOrEqual(posterior > 2e-4 ? 0.005 : 0.2);
  const worst = models.reduce((a, b) => (b.error > a.error ? b : a));
  expectNear(
    worst.logBf10,
    results.bayesFactor(range, groups, `method=jzs; terms=${worst.terms}`).logBf10,
    4 * worst.error + 0.01,
  );
});

test("every plain balanced experiment has its JZS Bayes factors, however its sums of squares round", () => {
  const random = generator(396);
  for (let round = 0; round < 300; round++) {
    const models = records(fn["ANOVABF.MODELS"](...simulate(random, [2, 2], 2)));
    expectNear(
      models.reduce((total, model) => total + model["P(M|y)"], 0),
      1,
      1e-12,
    );
  }
});
