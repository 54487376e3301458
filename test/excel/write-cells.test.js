const { CellWriter } = require("../../src/excel/write-cells");

test("pictures share a batch up to a megabyte, and a larger one travels alone", async () => {
  const batches = [[]];
  const context = { sync: async () => void batches.push([]) };
  const writer = new CellWriter();
  for (const kilobytes of [1500, 400, 400, 400, 2000, 100]) {
    await writer.reserve(context, 1000 * kilobytes);
    batches.at(-1).push(kilobytes);
  }
  expect(batches).toEqual([[1500], [400, 400], [400], [2000], [100]]);
});
