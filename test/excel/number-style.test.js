const fc = require("fast-check");
const {
  columnFormats,
  formatNumber,
  formulaFormats,
  longestNumbers,
  MAX_NUMBER_LENGTHS,
} = require("../../src/excel/number-style");

function shownTable(table) {
  const formats = columnFormats(table);
  return table.rows.map((row) =>
    row.map((value, column) => (typeof value === "number" ? formatNumber(value, formats[column](value)) : value)),
  );
}

const shown = (format, values) =>
  shownTable({ columns: [{ header: "Value", format }], rows: values.map((value) => [value]) }).flat();

const responses = (headers, ...rows) => ({ columns: headers.map((header) => ({ header, format: "response" })), rows });
const INTERVAL = ["Mean", "SE", "Lower", "Upper"];

test.each([
  ["count", [30, 4.80472], ["30", "4.8047"]],
  ["fixed", [12.351649, -1e-9], ["12.3516", "0.0000"]],
  ["probability", [0.01591, 2.4577e-12, 0], ["0.0159", "2.5E-12", "0.0000"]],
  ["wide", [1.99693, 4.1e14, 0.00012], ["1.997", "4.100E+14", "1.200E-04"]],
  ["response", [5.032, 4.661, 5.526], ["5.032", "4.661", "5.526"]],
  ["response", [0.000012341, 0.00002], ["0.00001234", "0.00002000"]],
  ["response", [1e9 + 0.11, 1e9 + 0.52], ["1000000000.110", "1000000000.520"]],
  ["label", [0.5, 1931], ["0.5", "1931"]],
])("a %s column shows %j as %j", (format, values, texts) => {
  expect(shown(format, values)).toEqual(texts);
});

test.each(["fixed", "probability", "wide", "response"])(
  "a live %s column shows any value in its width, with its sign and size",
  (format) => {
    fc.assert(
      fc.property(fc.double({ min: -13, max: 690, noNaN: true }), fc.boolean(), (log, isNegative) => {
        // Outside intervals, the only negative numbers in live tables are logarithms.
        const value = isNegative ? -Math.abs(log) : Math.exp(log);
        const text = formatNumber(value, formulaFormats({ columns: [{ header: "Value", format }], rows: [] })[0]);
        expect(text.length).toBeLessThanOrEqual(MAX_NUMBER_LENGTHS[format]);
        expect(Math.abs(Number(text) - value)).toBeLessThanOrEqual(5e-4 + 0.05 * Math.abs(value));
      }),
      { seed: 1 },
    );
  },
);

test("a Bayes factor of any size keeps two digits", () => {
  fc.assert(
    fc.property(fc.double({ min: -690, max: 690, noNaN: true }), (log) => {
      const [text] = shown("wide", [Math.exp(log)]);
      expect(Math.abs(Math.log(Number(text)) - log)).toBeLessThan(0.05);
    }),
    { seed: 1 },
  );
});

test.each([
  ["on both sides of 10", [10.4, 0.41234, 9.5512, 11.2488], ["10.40", "0.41", "9.55", "11.25"]],
  ["with a limit near 0", [0.8, 0.39, 0.00004, 1.59996], ["0.8000", "0.3900", "0.0000", "1.6000"]],
  ["that is narrow", [512.3456, 0.0102, 512.3256, 512.3656], ["512.3456", "0.0102", "512.3256", "512.3656"]],
  ["without limits", [5.032, 0.19712, "", ""], ["5.032", "0.197", "", ""]],
])("an interval %s has one number of decimals", (_, row, texts) => {
  expect(shownTable(responses(INTERVAL, row))).toEqual([texts]);
});

test("an interval on another scale has decimals of its own", () => {
  const headers = [...INTERVAL, "Back-transformed mean", "Back-transformed lower", "Back-transformed upper"];
  expect(shownTable(responses(headers, [2.5, 0.05, 2.4, 2.6, 316.228, 251.189, 398.107]))).toEqual([
    ["2.500", "0.050", "2.400", "2.600", "316.23", "251.19", "398.11"],
  ]);
});

test("a live interval keeps its decimals on both sides of 0, and takes an exponent when it outgrows its column", () => {
  const row = [-0.371, 0.2788, -1.0622, 0.3202];
  const formats = formulaFormats(responses(INTERVAL, row));
  expect(row.map((value, column) => formatNumber(value, formats[column]))).toEqual([
    "-0.3710",
    "0.2788",
    "-1.0622",
    "0.3202",
  ]);
  expect(formatNumber(4.2e9, formats[0])).toBe("4.200E+09");
});

test("a sum of squares and its parts have one number of decimals", () => {
  expect(shownTable(responses(["SS", "SS kept", "SS in error"], [14.258, 3.7663, 10.4917]))).toEqual([
    ["14.26", "3.77", "10.49"],
  ]);
});

test("a column's longest number is among those that are measured", () => {
  const number = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.double({ min: -2e5, max: 2e5, noNaN: true }),
    fc.nat(2000),
  );
  const kind = fc.constantFrom(...Object.keys(MAX_NUMBER_LENGTHS));
  const longest = (texts) => Math.max(...texts.map(({ length }) => length));
  const property = fc.property(kind, fc.array(number, { minLength: 1, size: "medium" }), (format, values) => {
    const [formatOf] = columnFormats({ columns: [{ header: "Value", format }], rows: values.map((value) => [value]) });
    expect(longest(longestNumbers(values, formatOf))).toBe(longest(shown(format, values)));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
