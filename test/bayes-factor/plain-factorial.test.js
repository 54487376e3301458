const { fullModelBayesFactor } = require("../../src/bayes-factor/bayes-factor");
const { logBf10OfCells } = require("../../src/bayes-factor/plain-factorial");
const { orRefusal } = require("../../src/design/refusal");
const { createEngine } = require("../../src/engine/engine");
const { readForBayesFactor } = require("../../src/input/request");
const { expectNear } = require("../support/assertions");
const { generator, simulate } = require("../support/simulate");

const OPTIONS = ["", "", "method=bic", "method=gbic", "method=jzs", "order=1", "order=2", "terms=A", "terms=A, B, A:B"];
const ROLES = ["terms=A/B", "null=A", "block=A", "random=A", "subject=A", "covariate=B"];

test("where the cells alone give a Bayes factor, it is the engine's", () => {
  const random = generator(11);
  let answered = 0;
  for (let trial = 0; trial < 400; trial++) {
    const sizes = Array.from({ length: 1 + random.below(3) }, () => 2 + random.below(3));
    const fewest = random.pick([0, 1, 1, 2]);
    const spread = random.pick([1, 3]);
    const [range, groups] = simulate(random, sizes, () => fewest + random.below(spread));
    const values = random.below(8) ? range : groups.map(([level]) => [level / 3]);
    const request = orRefusal(() => readForBayesFactor(values, groups, random.pick([...OPTIONS, ...ROLES])));
    const found = request.design ? logBf10OfCells(request.design, request.method) : null;
    if (found === null) continue;
    expectNear(found, fullModelBayesFactor(createEngine(request.design), request.method).logBf10, 1e-9);
    answered++;
  }
  expect(answered).toBeGreaterThan(40);
});

test.each(["", "method=bic", "order=2", "terms=A, B, A:B"])(
  "an unbalanced factorial needs no engine with %j",
  (options) => {
    const { design, method } = readForBayesFactor(...simulate(generator(1), [2, 3], (cell) => 2 + cell), options);
    expect(logBf10OfCells(design, method)).toEqual(expect.any(Number));
  },
);
