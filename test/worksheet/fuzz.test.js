const { worksheetFunctions } = require("../../src");
const { fuzz, isFault } = require("../support/fuzz");

test("generated ranges and options give finite results or one of our messages", () => {
  const calls = Array.from({ length: 200 }, (_, seed) => fuzz(worksheetFunctions, seed)).flat();
  expect(calls.filter(isFault)).toEqual([]);
  // The cases must reach the statistics, not only the reader.
  expect(calls.filter(({ name, outcome }) => name === "SANOVA.MEANS" && outcome === "answered").length).toBeGreaterThan(
    30,
  );
});
