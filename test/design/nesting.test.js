const fc = require("fast-check");
const { worksheetFunctions: fn } = require("../../src");
const { unitsOf } = require("../../src/design/nesting");
const { findSpaces } = require("../../src/design/spaces");
const { expectNear, refusalOf } = require("../support/assertions");
const { keyed, records, without } = require("../support/cells");
const { cellsOf, generator, plackettBurman, simulate } = require("../support/simulate");

const total = (items, value = (item) => item) => items.reduce((sum, item, i) => sum + value(item, i), 0);

/** The spaces of some partitions, each a list of class numbers from 0. */
function spacesOf(partitions) {
  const columns = partitions.map((codes) => ({ levels: [...new Set(codes)], codes: Int32Array.from(codes) }));
  const cells = { size: partitions[0].length, levels: new Map(columns.map((column) => [column, column.codes])) };
  return findSpaces(
    columns.map((column) => unitsOf(cells, [column])),
    cells,
  );
}

/** Two partitions with equal classes are orthogonal when averaging over one and then the other is the same both ways. */
function commute(first, second) {
  const paths = (a, b, from, to) => total(a, (code, via) => Number(code === a[from] && b[via] === b[to]));
  return first.every((_, i) => first.every((_, j) => paths(first, second, i, j) === paths(second, first, i, j)));
}

test("units have spaces exactly when their averages commute, and the spaces add up to the whole", () => {
  const grid = cellsOf([2, 2, 2, 2]);
  const outcomes = new Set();
  const property = fc.property(fc.nat(), (seed) => {
    const random = generator(seed);
    const partitions = Array.from({ length: 2 + random.below(3) }, () => {
      const kept = random.shuffle([0, 1, 2, 3]).slice(0, 1 + random.below(3));
      const codes = grid.map((levels) => total(kept, (factor, bit) => (levels[factor] - 1) << bit));
      return random.below(6) ? codes : random.shuffle(codes);
    });
    const found = spacesOf(partitions);
    outcomes.add(found !== null);
    expect(found !== null).toBe(partitions.every((a) => partitions.every((b) => commute(a, b))));
    if (!found) return;
    const values = Float64Array.from(grid, random.normal);
    const squares = (part) => total(part, (value) => value ** 2);
    const partIn = found.split(values);
    expect(total(found.spaces, ({ df }) => df)).toBe(16);
    expectNear(
      total(found.spaces, (_, space) => squares(partIn(space))),
      squares(values),
      1e-10,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 80 });
  expect(outcomes.size).toBe(2);
});

test("one swapped pair of cells in 100,000 is enough to spoil orthogonality", () => {
  const rows = Array.from({ length: 100_000 }, (_, cell) => Math.floor(cell / 10));
  const sides = rows.map((_, cell) => cell % 2);
  expect(spacesOf([rows, sides]).spaces.map(({ df }) => df)).toEqual([1, 1, 9999, 89_999]);
  expect(spacesOf([rows, sides.with(0, 1).with(11, 0)])).toBeNull();
});

describe("many factors within subjects", () => {
  const subjects = 4;
  const experiment = (factorCount) => simulate(generator(1), [subjects, ...Array(factorCount).fill(2)], 1);

  test("each of the 511 terms of nine factors has the F of a t test on the subjects' own contrasts", () => {
    const [range, groups] = experiment(9);
    const effects = records(fn.ANOVATABLE(range, groups, "subject=A")).filter(({ F }) => F !== "");
    expect(effects).toHaveLength(511);
    for (const { Term, F } of effects) {
      const columns = Term.split(":").map((name) => name.charCodeAt(0) - 65);
      const scores = Array(subjects).fill(0);
      groups.forEach((row, i) => (scores[row[0] - 1] += range[i][0] * (-1) ** total(columns, (column) => row[column])));
      const mean = total(scores) / subjects;
      const variance = total(scores, (score) => (score - mean) ** 2) / (subjects - 1);
      expectNear(F, (subjects * mean ** 2) / variance, 1e-8 * (1 + F), Term);
    }
  });

  test("the intervals converge, although each of 128 strata has a variance to draw", () => {
    const means = records(fn["SANOVA.MEANS"](...experiment(7), "subject=A; by=B, C"));
    expect(means.map(({ Lower, Mean, Upper }) => Lower < Mean && Mean < Upper)).toEqual([true, true, true, true]);
  });

  const screening = cellsOf([3]).flatMap((subject) => plackettBurman().map((run) => [...subject, ...run]));
  test.each([
    ["23 factors vary within subjects", [screening.map((_, row) => [Math.sin(row * row)]), screening]],
    ["This unbalanced design has 511 random terms", without(experiment(9), [5])],
  ])("past the limit, the advice works: %s", (cause, cells) => {
    expect(refusalOf(() => fn.ANOVATABLE(...cells, "subject=A"))).toMatchObject({
      code: "limit",
      cause: expect.stringContaining(cause),
      advice: expect.stringContaining('"A" from subject to random'),
    });
    expect(keyed(fn.ANOVATABLE(...cells, "random=A")).B.F).toBeGreaterThan(0);
  });
});

test("40 columns, each nested in the one before, give 40 terms and not a search through their combinations", () => {
  const [range, leaves] = simulate(generator(2), [41], 2);
  const groups = leaves.map(([leaf]) => Array.from({ length: 40 }, (_, depth) => Math.min(leaf, depth + 2)));
  const effects = records(fn.ANOVATABLE(range, groups)).filter(({ F }) => F !== "");
  expect(effects.map(({ DF }) => DF)).toEqual(Array(40).fill(1));
  // The last column only tells the last two pairs of rows apart.
  const [a, b, c, d] = range.slice(-4).flat();
  expectNear(effects[39].SS, ((a + b - c - d) / 2) ** 2, 1e-9);
});
