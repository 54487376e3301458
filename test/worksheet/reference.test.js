// The reference sets come from brute-force quadrature and exact arithmetic; test/fixtures/data/SOURCES.md credits their data.
const { worksheetFunctions: fn } = require("../../src");
const { expectNear, refusalOf } = require("../support/assertions");
const { keyed, ranges, readJson, records } = require("../support/cells");

const cases = (...sets) =>
  sets.flatMap((set) => readJson("reference", `${set}.json`).map((test) => [`${set}: ${test.name}`, test]));
const argumentsOf = ({ data, response, factors }) => ranges(data, response, factors);
const sorted = (model) => model.split(" + ").sort().join(" + ");

function checkClassical(args, expected = {}) {
  const table = keyed(fn.ANOVATABLE(...args));
  for (const [term, { F, p }] of Object.entries(expected)) {
    expectNear(table[term].F, F, 1e-8 * F, `F of ${term}`);
    expectNear(table[term].p, p, 1e-7 * p, `p of ${term}`);
  }
}

test.each(cases("one-way"))("%s", (_, test) => {
  const { F, logBF, n } = test.expected;
  expectNear(fn["ANOVABF.LOG"](...argumentsOf(test)), logBF, 1e-10 * Math.max(1, Math.abs(logBF)));
  expectNear(fn.ANOVABF(...argumentsOf(test)) / Math.exp(logBF), 1, 1e-9);
  expectNear(records(fn.ANOVATABLE(...argumentsOf(test)))[0].F, F, 1e-11 * F);
  expect(keyed(fn.ANOVAINFO(...argumentsOf(test)))["Rows used"].Value).toBe(n);
});

test.each(cases("models"))("%s", (_, test) => {
  const { classical, maruyama, jzs } = test.expected;
  checkClassical(argumentsOf(test), classical);
  for (const [method, expected] of Object.entries(jzs ? { closed: maruyama, jzs } : { closed: maruyama })) {
    const args = [...argumentsOf(test), `method=${method}`];
    const models = new Map(records(fn["ANOVABF.MODELS"](...args)).map((row) => [sorted(row.Model), row]));
    expect(models.size).toBe(Object.keys(expected.models).length);
    for (const [model, logBf] of Object.entries(expected.models)) {
      const row = models.get(sorted(model));
      if (logBf === null) expect(row).toMatchObject({ "ln BF10": "", Note: expect.stringContaining("residual DF") });
      else expectNear(row["ln BF10"], logBf, 1e-7, model);
    }
    const effects = keyed(fn["ANOVABF.EFFECTS"](...args));
    for (const [term, logBf] of Object.entries(expected.logInclusion ?? {}))
      expectNear(effects[term]["ln BF incl"], logBf, 1e-7, term);
  }
});

test.each(cases("sanova-flat", "sanova-priors", "sanova-unbalanced", "strata"))("%s", (name, test) => {
  const { classical, df, contrastDf = {}, errorSd, cells = [], comparisons = [] } = test.expected;
  const args = [...argumentsOf(test), test.options];
  const tolerance = name.includes("unbalanced")
    ? 0.005
    : test.options.some(([option]) => option.startsWith("df "))
      ? 1e-4
      : 1e-7;
  checkClassical(args, classical);
  const terms = keyed(fn.SANOVA(...args));
  for (const [term, value] of Object.entries(df))
    expectNear(terms[term]["E(DF|y)"], value, tolerance * terms[term].DF, term);
  if (!errorSd) return;
  expectNear(fn["SANOVA.SIGMA"](...args), errorSd, tolerance * errorSd, "error SD");
  const contrasts = records(fn["SANOVA.CONTRASTS"](...args));
  for (const [term, values] of Object.entries(contrastDf)) {
    contrasts
      .filter((row) => row.Term === term)
      .forEach((row, i) => expectNear(row["E(DF|y)"], values[i], tolerance, row.Contrast));
  }
  const means = new Map(
    records(fn["SANOVA.MEANS"](...args)).map((row) => [test.factors.map((factor) => row[factor]).join(), row]),
  );
  for (const { levels, mean, sd } of cells) {
    expectNear(means.get(levels.join()).Mean, mean, 4 * tolerance * errorSd, `mean of ${levels}`);
    if (sd) expectNear(means.get(levels.join()).SD, sd, 4 * tolerance * sd, `SD of ${levels}`);
  }
  const compared = test.compare && keyed(fn["SANOVA.COMPARE"](...argumentsOf(test), ...test.compare, test.options));
  for (const { level, mean, sd, lower, upper } of comparisons) {
    expectNear(compared[level].Mean, mean, 4 * tolerance * errorSd, `difference at ${level}`);
    expectNear(compared[level].SD, sd, 4 * tolerance * sd, `SD at ${level}`);
    expectNear(compared[level].Lower, lower, 0.01 * sd, `lower limit at ${level}`);
    expectNear(compared[level].Upper, upper, 0.01 * sd, `upper limit at ${level}`);
  }
});

test.each(cases("inputs"))("%s", (_, { call, args, value, refusal }) => {
  if (refusal) expect(refusalOf(() => fn[call](...args)).message).toMatch(new RegExp(refusal, "i"));
  else expectNear(fn[call](...args), value, 1e-9 * Math.max(1, Math.abs(value)));
});
