const { readInPieces } = require("../../src/excel/pieces");

const area = { row: 5, column: 0, rowCount: 120_000, columnCount: 3 };

test("pieces that Excel finds too large are halved, and every row is read once", async () => {
  let nextRow = area.row;
  await readInPieces(area, async ({ row, rowCount }) => {
    if (rowCount > 1000) throw { code: "ResponsePayloadSizeLimitExceeded" };
    expect(row).toBe(nextRow);
    nextRow += rowCount;
  });
  expect(nextRow).toBe(120_005);
});

test.each(["ResponsePayloadSizeLimitExceeded", "GeneralException"])("a lasting %s is passed on", async (code) => {
  await expect(readInPieces(area, () => Promise.reject({ code }))).rejects.toEqual({ code });
});
