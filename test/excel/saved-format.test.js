const { NAMES, parseSaved, savedBlocks } = require("../../src/excel/saved-format");

const saved = {
  kind: "sanova",
  options: [
    ["transform", "log10"],
    ["df A:B", 6.75],
  ],
  arrangement: { layout: "long", values: ["y"], labels: ["A", "B, the second"], rows: "visible" },
  fingerprint: "0123456789",
  optionsChecksum: "1e5",
  live: false,
  grows: true,
};

function tablesOf(analysis) {
  const blocks = savedBlocks(analysis, "Data!A1:C9");
  const cellsOf = (part) => {
    const { columns, rows } = blocks.find(({ name }) => name === NAMES[part]);
    return [columns.map(({ header }) => header), ...rows.map((row) => row.map((cell) => cell || null)), [null, null]];
  };
  return { record: cellsOf("record"), options: cellsOf("options"), layout: cellsOf("layout") };
}

test("an analysis reads back as it was written", () => {
  expect(parseSaved(tablesOf(saved))).toEqual(saved);
});

test("so does one with thousands of value columns and no label column", () => {
  const values = Array.from({ length: 9000 }, (_, index) => `Group ${index}`);
  const wide = { ...saved, arrangement: { layout: "columns", values, labels: [], rows: "all" } };
  const tables = tablesOf(wide);
  expect(Math.max(...tables.layout.flat().map((cell) => cell?.length ?? 0))).toBeLessThan(32_767);
  expect(parseSaved(tables)).toEqual(wide);
});

test("inserted rows and columns change nothing", () => {
  const spread = (rows) =>
    rows.flatMap(([name, value]) => [
      [name, null, value],
      [null, null, null],
    ]);
  const tables = Object.entries(tablesOf(saved)).map(([part, rows]) => [part, spread(rows)]);
  expect(parseSaved(Object.fromEntries(tables))).toEqual(saved);
});

test.each([
  ["a newer format", ({ record }) => (record[1][1] = 2), /format 2 by a newer add-in/],
  ["a lost value", ({ options }) => (options[1][1] = null), /options table .* “transform” has no usable value/],
  ["an error value", ({ options }) => (options[2][1] = { error: "#REF!" }), /“df A:B” has no usable value/],
  ["a lost name", ({ options }) => (options[1][0] = null), /a value has no name/],
  ["a lost header", ({ options }) => options.shift(), /header “Option, Value” is gone/],
  ["a lost column", (tables) => (tables.options = tables.options.map(([name]) => [name])), /header/],
  ["a deleted table", (tables) => (tables.layout = null), /layout table .* were deleted/],
  ["an unknown analysis", ({ record }) => (record[3][1] = "t test"), /“Analysis” is missing or has an unknown value/],
])("%s is refused by name", (_, damage, message) => {
  const tables = tablesOf(saved);
  damage(tables);
  expect(() => parseSaved(tables)).toThrow(message);
});
