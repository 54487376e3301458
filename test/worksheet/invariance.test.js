const fc = require("fast-check");
const { worksheetFunctions: fn } = require("../../src");
const { expectSameTable } = require("../support/assertions");
const { generator, simulate } = require("../support/simulate");

const designs = fc.record({
  seed: fc.nat(),
  sizes: fc.array(fc.integer({ min: 2, max: 3 }), { minLength: 1, maxLength: 3 }),
  isBalanced: fc.boolean(),
});

function forDesigns(check) {
  const property = fc.property(designs, ({ seed, sizes, isBalanced }) => {
    const random = generator(seed);
    check(
      simulate(random, sizes, () => (isBalanced ? 3 : 2 + random.below(3))),
      random,
      isBalanced || sizes.length === 1,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 12 });
}

const pick = (table, headers) => table.map((row) => headers.map((header) => row[table[0].indexOf(header)]));

/** The results that have no units and no level names. */
function unitless(cells) {
  return {
    exact: [
      ...pick(fn.ANOVATABLE(...cells), ["Term", "F", "p"]),
      ...["closed", "bic"].flatMap((method) =>
        pick(fn["ANOVABF.EFFECTS"](...cells, `method=${method}`), ["Term", "ln BF incl"]),
      ),
    ],
    integrated: [...pick(fn.SANOVA(...cells), ["Term", "E(DF|y)"]), [fn["ANOVABF.LOG"](...cells, "method=jzs")]],
  };
}

/** Unbalanced results are two estimates, each within 0.5%. */
function expectSameResults(changed, original, isExact) {
  const [actual, expected] = [unitless(changed), unitless(original)];
  expectSameTable(actual.exact, expected.exact, 1e-8);
  expectSameTable(actual.integrated, expected.integrated, isExact ? 1e-7 : 0.01);
}

test("shuffling the rows changes nothing", () => {
  forDesigns(([range, groups], random) => {
    const order = random.shuffle(range.map((_, row) => row));
    const shuffled = [range, groups].map((cells) => order.map((row) => cells[row]));
    expectSameResults(shuffled, [range, groups], true);
    expectSameTable(fn["SANOVA.MEANS"](...shuffled), fn["SANOVA.MEANS"](range, groups), 1e-7);
  });
});

test("renaming levels changes nothing under joint smoothing", () => {
  forDesigns(([range, groups], random, isExact) => {
    const names = groups[0].map(() => random.shuffle(["=1+1", "a:b", 7, "zebra"]));
    expectSameResults(
      [range, groups.map((levels) => levels.map((level, factor) => names[factor][level]))],
      [range, groups],
      isExact,
    );
  });
});

test("changing units changes only the units", () => {
  forDesigns(([range, groups], random, isExact) => {
    const scale = (random.uniform() < 0.5 ? -1 : 1) * 10 ** (60 * random.uniform() - 30);
    const converted = [range.map(([value]) => [scale * (value + 1000)]), groups];
    expectSameResults(converted, [range, groups], isExact);
    expectSameTable(
      [[fn["SANOVA.SIGMA"](...converted) / Math.abs(scale)]],
      [[fn["SANOVA.SIGMA"](range, groups)]],
      isExact ? 1e-7 : 0.01,
    );
  });
});

test("wide and long give the same results", () => {
  const property = fc.property(fc.nat(), fc.integer({ min: 2, max: 12 }), (seed, groupCount) => {
    const random = generator(seed);
    const [range, groups] = simulate(random, [groupCount], () => 2 + random.below(5));
    const columns = Array.from({ length: groupCount }, (_, i) => [
      `g${i + 1}`,
      ...range.filter((_, row) => groups[row][0] === i + 1).flat(),
    ]);
    const wide = Array.from({ length: 7 }, (_, row) => columns.map((values) => values[row] ?? null));
    const long = [range, groups.map(([level]) => [`g${level}`])];
    expectSameResults([wide, null], long, true);
    expectSameTable(fn["SANOVA.MEANS"](wide), fn["SANOVA.MEANS"](...long), 1e-7);
  });
  fc.assert(property, { seed: 1, numRuns: 12 });
});
