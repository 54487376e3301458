// Expected values are from R: see test/fixtures/r/paper.R.
const { worksheetFunctions: fn } = require("../../src");
const { testableFit } = require("../../src/classical/anova");
const { createEngine } = require("../../src/engine/engine");
const { readRanges } = require("../../src/input/request");
const { shapiroWilk } = require("../../src/numeric/shapiro-wilk");
const { bayesFactorReport } = require("../../src/report/bayes-factor-report");
const { checksOf } = require("../../src/report/check-words");
const { expectNear } = require("../support/assertions");
const { column, keyed, ranges, rangesOf, readJson, records } = require("../support/cells");
const { generator, simulate } = require("../support/simulate");

const r = readJson("r", "paper.json");
const reportOf = (cells, options = null) => bayesFactorReport(readRanges(...cells, options));
const summaryOf = (...args) => reportOf(...args).summary.join(" ");
const poisons = ranges("poisons", "time", ["poison", "treat"]);

test.each(Object.entries(r.checks))("checks of %s", (_, { data, options, checks, power, influential }) => {
  const table = keyed(fn.ANOVACHECKS(...rangesOf(data), options));
  for (const [check, [statistic, p]] of Object.entries(checks)) {
    expectNear(table[check].Statistic, statistic, 1e-6, check);
    expectNear(table[check].p, p, 1e-5 * p, check);
  }
  expectNear(table.Transform.Statistic, power, 0.003);
  const request = readRanges(...rangesOf(data), options);
  expect(checksOf(request, testableFit(createEngine(request.design))).influentialRow).toBe(influential - 1);
});

test("each within-subject term has its own ε and Mauchly's test", () => {
  const cells = [...ranges("simulated-repeated", "y", ["id", "group", "A", "B"]), "subject=id"];
  const table = keyed(fn.ANOVATABLE(...cells));
  r.sphericity.terms.forEach((term, i) => {
    expectNear(table[term]["GG ε"], r.sphericity.epsilon[i], 1e-9);
    expectNear(table[term]["p (GG)"], r.sphericity.p[i], 1e-7 * r.sphericity.p[i]);
  });
  expect([table.A["GG ε"], table.group["GG ε"]]).toEqual([1, ""]);
  const tests = records(fn.ANOVACHECKS(...cells)).filter(({ Check }) => Check === "Sphericity");
  expect(tests).toHaveLength(2);
  r.sphericity.mauchly.forEach(([w, p], i) => {
    expectNear(tests[i].Statistic, w, 1e-9);
    expectNear(tests[i].p, p, 1e-6);
  });
});

test("sentences use the corrected p within subjects", () => {
  // afex gives p = 0.078 without the correction.
  expect(summaryOf(ranges("orthodont", "distance", ["age", "Subject", "Sex"]), "subject=Subject")).toContain(
    "Greenhouse-Geisser F(2.6, 65) = 2.36, p = 0.088",
  );
});

test("sentences use Welch's test where the variances clearly differ", () => {
  const cells = rangesOf(r.unequal.data);
  expectNear(keyed(fn.ANOVACHECKS(...cells)).Welch.p, r.unequal.welch, 1e-10);
  expect(summaryOf(cells)).toMatch(/Welch's F.*Games-Howell.*clearly differ in spread/);
  expect(summaryOf(poisons)).toContain(
    `Welch's F(6, ${r.johansen.errorDf.toFixed(1)}) = ${r.johansen.F.toPrecision(3)}`,
  );
});

test("Box and Cox's poisons are offered reciprocals, on which the checks pass", () => {
  const [{ label, options }] = reportOf(poisons).suggestions;
  expect([label, options]).toEqual(["Analyse on reciprocals", [["transform", "reciprocal"]]]);
  const summary = summaryOf(poisons, options);
  expect(summary).toContain("found nothing clearly wrong");
  // Poison 1 has the longest times, and so the smallest reciprocals.
  expect(summary).toMatch(/back-transformed mean is highest for poison 1 .* lowest for poison 3 /);
});

test("an interaction that is only a matter of scale disappears on logs", () => {
  const [logs, groups] = simulate(generator(1), [3, 3], 4, ([a, b]) => 6 * (a + b));
  const cells = [logs.map(([log]) => [Math.exp(log / 8)]), groups];
  expect(summaryOf(cells)).toMatch(/the evidence for A:B disappears on logs/);
});

test("a finding that rests on one cell names it, past missing values, and offers to select it", () => {
  const values = [5.1, null, 4.2, 5.6, 4.9, 5.0, 6.2, 6.1, 6.5, 5.9, 0.6, 6.3];
  const { summary, suggestions } = reportOf([column(values), column([..."aaaaaabbbbbb"])]);
  expect(summary.join(" ")).toMatch(/The value 0.6, in row 11 .*evidence for A appears without .* in row 11 /);
  expect(suggestions).toContainEqual({
    label: expect.stringContaining("row 11"),
    place: { argument: "range", row: 10, column: 0 },
  });
});

test("clean data seldom fail a check", () => {
  const random = generator(8);
  const failures = Array.from({ length: 200 }, () => {
    const cells = simulate(random, [2, 3], 5, () => 20 + random.normal());
    return records(fn.ANOVACHECKS(...cells)).some(({ Finding }) =>
      /groups clearly|clearly not|fits clearly better on|far from/.test(Finding),
    );
  });
  // The four checks have levels of at most 5%, 1%, 1% and 5%.
  expect(failures.filter(Boolean).length).toBeLessThan(0.12 * 200);
});

test("a report opens on its main figure and table, and its methods cite what they list", () => {
  const { sections, methods } = reportOf(
    ranges("oats-three-lost", "Y", ["B", "V", "N"]),
    "block=B; random=B:V; axis=V",
  );
  expect(sections.map(({ isMain }) => Boolean(isMain)).lastIndexOf(true)).toBe(1);
  expect(sections[0].figure).toMatchObject({ kind: "means", axisFactor: "V", lineFactor: "N" });
  expect(sections[1].title).toBe("Means of N");
  for (const [, author, year] of methods.paragraph.matchAll(/\((\w+)[^()]* (\d{4})\)/g))
    expect(methods.references).toContainEqual(expect.stringMatching(new RegExp(`^${author},.*\\(${year}\\)`)));
  expect(methods.paragraph).toMatch(/split plot.*REML/);
});

test("a small experiment with nothing to repeat is not called too large", () => {
  const summary = summaryOf([column([1, 2, 4, 6]), column([..."aabb"])], "method=closed");
  expect(summary).toMatch(/differs by A/);
  expect(summary).not.toMatch(/too large/);
});

describe("residuals that the design ties together", () => {
  const checksFor = (cells, options) => keyed(fn.ANOVACHECKS(...cells, options));

  test.each([
    ["2 × 2 within subjects", [20, 2, 2], 1, "subject=A", "Normality"],
    ["2 × 2 × 2 × 3 within subjects", [8, 2, 2, 2, 3], 1, "subject=A", "Normality"],
    ["an unreplicated 2 × 2 × 2 × 8", [2, 2, 2, 8], 1, "", "Normality"],
    ["4 × 6 with two replicates", [4, 6], 2, "", "Equal variances"],
  ])("do not fail sound data: %s", (_, sizes, replicates, options, check) => {
    const random = generator(1);
    const ps = Array.from({ length: 100 }, () => checksFor(simulate(random, sizes, replicates), options)[check].p);
    expect(ps.filter(Number.isFinite)).toHaveLength(100);
    // A valid test has more than 12 in 100 below 0.05 once in 700 runs.
    expect(ps.filter((p) => p < 0.05).length).toBeLessThanOrEqual(12);
  });

  test("a 2 × 2 has the normality test of its subjects' interaction scores, in any row order", () => {
    const random = generator(2);
    const [range, groups] = simulate(random, [15, 2, 2], 1);
    const scores = Array.from({ length: 15 }, (_, i) => {
      const [a, b, c, d] = range.slice(4 * i).flat();
      return a - b - c + d;
    });
    const mean = scores.reduce((total, score) => total + score / 15, 0);
    const { w } = shapiroWilk(Float64Array.from(scores.flatMap((score) => [score - mean, mean - score])));
    const order = random.shuffle([...range.keys()]);
    const shuffled = [range, groups].map((rows) => order.map((row) => rows[row]));
    for (const cells of [[range, groups], shuffled])
      expectNear(checksFor(cells, "subject=A").Normality.Statistic, w, 1e-9);
  });

  test.each([6, 7])("paired data have no test of spread, and a slip in either value is found: row %i", (row) => {
    const [range, groups] = simulate(generator(3), [12, 2], 1, () => 10);
    range[row] = [100];
    const checks = checksFor([range, groups], "subject=A");
    expect(checks["Equal variances"].p).toBe("");
    expect(checks.Outlier.Statistic).toBeGreaterThan(0);
    const request = readRanges(range, groups, "subject=A");
    expect(checksOf(request, testableFit(createEngine(request.design))).influentialRow).toBe(row);
    expect(checks.Outlier.Finding).toMatch(
      new RegExp(`^The value 100, in row ${row + 1}\\b.*a mistake in row ${14 - row}\\b.*instead`),
    );
  });
});
