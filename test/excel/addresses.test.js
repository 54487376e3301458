const fc = require("fast-check");
const { reference } = require("../../src/excel/address");
const { splitAddress } = require("../../src/excel/areas");
const { freeSheetName } = require("../../src/excel/new-sheet");
const { isDateFormat } = require("../../src/excel/read-grid");

test("a reference to any sheet splits back into its name and cells", () => {
  const sheetName = fc.string({ unit: fc.constantFrom(..."a1 '!\"$é"), minLength: 1 });
  fc.assert(
    fc.property(sheetName, (name) => {
      const text = reference({ row: 1, column: 26, rowCount: 3, columnCount: 2 }, name);
      expect(splitAddress(text)).toEqual({ sheetName: name, cells: "$AA$2:$AB$4" });
    }),
    { seed: 1 },
  );
});

test("a new sheet's name avoids those taken, in any case, and stays within 31 characters", () => {
  expect(freeSheetName("SANOVA", ["Sheet1"])).toBe("SANOVA");
  expect(freeSheetName("SANOVA", ["sanova", "Sanova 2"])).toBe("SANOVA 3");
  expect(freeSheetName("x".repeat(31), ["x".repeat(31)])).toBe(`${"x".repeat(29)} 2`);
});

test.each(["m/d/yyyy", "[$-409]mmm-yy;@", "h:mm AM/PM", "[h]:mm", "dddd"])("%s shows a date or time", (format) => {
  expect(isDateFormat(format)).toBe(true);
});

test.each(["General", "@", "0.00E+00", '0.0 "days"', "0\\m", "[Red]#,##0", "[$-de-DE]0.00"])(
  "%s does not",
  (format) => {
    expect(isDateFormat(format)).toBe(false);
  },
);
