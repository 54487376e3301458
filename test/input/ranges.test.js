const { worksheetFunctions: fn } = require("../../src");
const { expectNear, refusalOf } = require("../support/assertions");
const { column, keyed, readJson, records } = require("../support/cells");

// The values 1 to 9 in three groups, and the same without the 9.
const inputs = readJson("reference", "inputs.json");
const [CLEAN, SHORT] = ["long", "null is missing"].map((name) => inputs.find((test) => test.name === name).value);
const VALUES = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const LABELS = [..."aaabbbccc"];
const WIDE = [
  [1, 4, 7],
  [2, 5, 8],
  [3, 6, 9],
];
const long = (values = VALUES, labels = LABELS, options) => [column(values), column(labels), options];
const logBf = (...args) => fn["ANOVABF.LOG"](...args);

test.each([
  ["decimal commas", long(VALUES.map((value) => `${value},50`))],
  ["thousands separators", long(VALUES.map((value) => `${value},000.0`))],
  ["European thousands", long(VALUES.map((value) => `${value}.000,5`))],
  ["spaces between thousands", long(VALUES.map((value) => `${value}\u00a0000`))],
  [
    "a settled comma",
    long(
      VALUES.map((value) => `${value},000`),
      LABELS,
      "decimal=point",
    ),
  ],
  ["percentages and a typographic minus", long(VALUES.map((value) => `\u2212${value}%`))],
  ["Unicode forms of one label", long(VALUES, ["é", "e\u0301", "é\u200b", ...LABELS.slice(3)])],
  ["full-width letters and digits", long(VALUES.with(0, "１．０"), LABELS.with(1, "ａ"))],
  ["a label with a full stop, settled", long(VALUES, LABELS.with(1, "a."), "case=ignore")],
  ["a control character left by an export", long(VALUES, LABELS.with(1, "a\u0000"))],
  ["groups named like summaries, settled", [[["Mean", "Median", "Mode"], ...WIDE], null, "totals=no"]],
  ["a level that only sounds like a subtotal", long(VALUES, [...LABELS.slice(0, 6), "a total", "a total", "a total"])],
  ["a number and its text", long(VALUES, [1, "1", " 1", 0.3, 0.1 + 0.2, "0.3", true, "TRUE", true])],
  ["007 beside 7", long(VALUES, ["007", "007", "007", 7, 7, 7, "7.0", "7.0", "7.0"])],
  ["levels that differ in case", long(VALUES, ["AA", "AA", "AA", "Aa", "Aa", "Aa", "aa", "aa", "aa"], "case=match")],
  ["NA as a label, settled", long(VALUES, ["NA", "NA", "NA", ...LABELS.slice(3)], "keep=NA")],
  ["NA as a missing label", long([...VALUES, 40], [...LABELS, "NA"], "missing=NA")],
  ["a code for a missing value", long([...VALUES, -999], [...LABELS, "c"], "missing=-999")],
  ["a misspelt label, settled", long(VALUES, [..."aaabbb", "ctrl", "ctlr", "ctrl"], "replace=ctlr:ctrl")],
  [
    "reciprocals",
    long(
      VALUES.map((value) => 1 / value),
      LABELS,
      "transform=reciprocal",
    ),
  ],
  [
    "proportions",
    long(
      VALUES.map((value) => Math.exp(value) / (1 + Math.exp(value))),
      LABELS,
      "transform=logit",
    ),
  ],
  ["a row of units", long(["y", "(cm)", ...VALUES], ["g", "", ...LABELS])],
  [
    "subtotals",
    long([1, 2, 3, 6, 4, 5, 6, 15, 7, 8, 9, 24], [..."aaa", "a Total", ..."bbb", "b Total", ..."ccc", "c Total"]),
  ],
  ["a total in another language, settled", long([...VALUES, 45], [...LABELS, "Summe"], "totals=yes")],
  ["totals=yes where there is no summary", long(VALUES, LABELS, "totals=yes")],
  ["totals=yes where a wide table has no summary", [WIDE, null, "totals=yes"]],
  ["a row added under the total", long([...VALUES.slice(0, 8), 36, 9], [...LABELS.slice(0, 8), "Total", "c"])],
  ["groups stacked in one column", [column(["a", 1, 2, 3, "b", 4, 5, 6, "", "c", 7, 8, 9])]],
  ["a group that looks like subject numbers, settled", [[["Subject", "a", "b"], ...WIDE], null, "columns=Group"]],
  ["a title over the labels", long(["", "y", ...VALUES], ["Trial 7", "group", ...LABELS])],
  ["a header over the values only", long(["y", ...VALUES], ["", ...LABELS])],
  ["a missing first value", long(["y", "NA", ...VALUES], ["g", "a", ...LABELS])],
  ["a header that is also a level, settled", long(["y", ...VALUES], ["a", ...LABELS], "headers=yes")],
  ["a totals row", long([...VALUES, null, 45, 5], [...LABELS, null, "Total", "Mean"])],
  ["an Average row", long([...VALUES, 5], [...LABELS, "Average"])],
  ["Average as a level", long(VALUES, [...LABELS.slice(0, 6), "Average", "Average", "Average"])],
  ["a footnote among the labels", long([...VALUES, ""], [...LABELS, "* A is the control"])],
  [
    "a merged label whose first value is missing",
    long([1, 2, 3, "", 4, 5, 6, 7, 8, 9], ["a", "", "", "b", "", "", "", "c", "", ""], "blank labels=fill"),
  ],
  ["values down and labels across", [column(VALUES), [LABELS]]],
  ["headers in rows", [[["y", ...VALUES]], [["g", ...LABELS]]]],
  [
    "a title and an empty column in a wide table",
    [[["Trial 7", "", "", ""], ["", "", "", ""], ["a", "b", "", "c"], ...WIDE.map((row) => row.toSpliced(2, 0, ""))]],
  ],
  ["repeated headers in a wide table", [[["x", "x", "x"], ...WIDE]]],
  ["a wide table's headers given as groups", [WIDE, [[10, 20, 30]]]],
  [
    "a wide table's column of totals",
    [[["a", "b", "c", "Total"], ...WIDE.map((row) => [...row, row[0] + row[1] + row[2]])]],
  ],
  ["a wide table's row of totals, settled", [[...WIDE, [6, 15, 24]], null, "totals=yes"]],
  [
    "an options table with a header and empty rows",
    long(VALUES, LABELS, [
      ["Option", "Value"],
      ["", ""],
      [" METHOD ", "Closed"],
      ["order", ""],
    ]),
  ],
])("%s: the clean result", (_, args) => expectNear(logBf(...args), CLEAN, 1e-9));

test.each([null, undefined, "", " ", "NA", "NaN", "n/a", "#N/A", ".", "-", { error: "#N/A" }])(
  "%p is missing, and counted",
  (missing) => {
    const args = long(VALUES.with(8, missing));
    expectNear(logBf(...args), SHORT, 1e-9);
    expect(keyed(fn.ANOVAINFO(...args))).toMatchObject({ "Rows used": { Value: 8 }, "Rows skipped": { Value: 1 } });
  },
);

test("a blank label can be skipped", () =>
  expectNear(logBf(...long(VALUES, LABELS.with(8, ""), "blank labels=skip")), SHORT, 1e-9));

test.each([
  ["a boolean", long(VALUES.with(4, true)), /"TRUE" in row 5 of the range/],
  ["an error", long(VALUES.with(4, { error: "#DIV/0!" })), /#DIV\/0!/],
  ["an error as a label", long(VALUES, LABELS.with(2, { error: "#REF!" })), /row 3 of the groups.*#REF!/],
  ["a typo in the first value", long(VALUES.with(0, "1..5")), /"1..5"/],
  ["a typo under the header", long(["y", "n.d.", ...VALUES], ["g", "a", ...LABELS]), /"n.d." in row 2/],
  ["a word in the first value", long(VALUES.with(0, "lost")), /"lost".*headers/],
  ["a typo in a wide table's first row", [[["a", "b", "c"], [1, "4..", 7], ...WIDE]], /"4.." in row 2, column 2/],
  ["a label with a stray full stop", long(VALUES, LABELS.with(1, "a.")), /"a\.".*punctuation.*case=ignore/],
  ["groups named like summaries", [[["Mean", "Median", "Mode"], ...WIDE]], /"Mean".*totals=no/],
  ["an ambiguous comma", long(VALUES.with(0, "1,234")), /"1,234".*decimal=comma/],
  ["mixed decimal marks", long(VALUES.with(0, "1,5").with(1, "2.5")), /"2.5"/],
  ["a year as the header", long([2024, ...VALUES], ["group", ...LABELS]), /headers/],
  [
    "doses as headers",
    [
      [
        [0, 10, 20],
        [1.1, 4.2, 7.3],
        [2.4, 5.1, 8.7],
        [3.3, 6.9, 9.2],
      ],
    ],
    /headers/,
  ],
  ["years as headers", [[[2019, 2021, 2024], ...WIDE]], /headers/],
  ["a mixed header", [[["control", 10, 20], ...WIDE]], /"control".*headers/],
  ["an unlabelled row of totals", [[...WIDE, [6, 15, 24]]], /totals=yes/],
  [
    "a subtotal that does not add up",
    long([1, 2, 3.5, 4, 5, 7], ["a", "a", "a Total", "b", "b", "b"]),
    /"a Total".*summary/,
  ],
  ["a total in another language", long([...VALUES, 45], [...LABELS, "Summe"]), /"Summe".*sum of.*totals=yes/],
  ["NA as a label", long(VALUES, ["NA", "NA", "NA", ...LABELS.slice(3)]), /missing=NA.*keep="NA"/],
  ["a code far from the rest", long(VALUES.with(4, -999)), /-999 in row 5.*missing=-999.*keep=-999/],
  ["a misspelt label", long(VALUES, [..."aaabbb", "ctrl", "ctlr", "ctrl"]), /"ctlr" in row 8.*"ctrl"/],
  ["a label with a remark", long(VALUES, [..."aaabbb", "ctrl", "ctrl (died)", "ctrl"]), /row 8.*misspelling of "ctrl"/],
  ["labels one row out of step", long(VALUES, ["group", ...LABELS.slice(0, 8)]), /start on the same row/],
  [
    "a point that may mark thousands",
    long([834, "1.116", 912, 755, 680, 990, 871, 799, 903]),
    /"1.116".*decimal=comma/,
  ],
  ["a label too long for a result cell", long(VALUES, LABELS.with(4, "x".repeat(501))), /row 5.*limit of 500/],
  ["a header too long for a result cell", long(["y".repeat(501), ...VALUES], ["g", ...LABELS]), /header.*limit of 500/],
  [
    "ids beside repeated measures",
    [
      [
        ["ID", "Before", "After"],
        [101, 5.1, 6.2],
        [104, 4.4, 5.9],
        [107, 6.3, 6.8],
      ],
    ],
    /"ID".*labels/,
  ],
  ["a long table given as the range", [VALUES.map((value, row) => [value, LABELS[row]])], /column of labels/],
  ["a column of subject numbers", [[["Subject", "a", "b"], ...WIDE]], /column of labels/],
  ["two responses", [VALUES.map((value) => [value, value]), column(LABELS)], /2 columns of values/],
  ["range and groups swapped", [column(LABELS), column(VALUES)], /"a"|no numbers/],
  ["options in the place of groups", [WIDE, "method=jzs"], /third argument/],
  ["one level", long(VALUES, Array(9).fill("a")), /one level/],
  ["too few residual DF", long([1, 2, 3], ["a", "a", "b"]), /residual DF/],
  ["the log of 0", long(VALUES.with(3, 0), LABELS, "transform=ln"), /positive.*row 4 of the range holds 0/],
  ["the reciprocal of 0", long(VALUES.with(3, 0), LABELS, "transform=reciprocal"), /positive.*row 4/],
  ["the logit of 1", long(VALUES, LABELS, "transform=logit"), /above 0 and below 1.*row 1 of the range holds 1/],
  ["a number too large to square", long(VALUES.with(3, 1e200)), /1E\+100/],
  ["a misspelt value", long(VALUES, LABELS, "method=jsz"), /Did you mean "jzs"/],
  ["a misspelt factor", long(["y", ...VALUES], ["group", ...LABELS], "smooth grup=joint"), /Did you mean "group"/],
  ["a misspelt option on a term", long(VALUES, LABELS, "smoth A=joint"), /Did you mean "smooth A"/],
  ["an option given twice", long(VALUES, LABELS, "method=jzs; method=bic"), /twice/],
  ["an option without a value", long(VALUES, LABELS, "jzs"), /name=value/],
])("%s: refused", (_, args, message) => {
  const refusal = refusalOf(() => logBf(...args));
  expect(refusal.message).toMatch(message);
  expect(keyed(fn.ANOVAINFO(...args)).Problem?.Value ?? refusal.message).toBe(refusal.message);
});

test("two columns that both rise are two groups", () =>
  expect(
    records(
      fn.ANOVATABLE(
        [
          [0, 1],
          [2, 3],
          [6, 5],
          [8, 7],
        ],
        null,
        "headers=no",
      ),
    ).at(-1).DF,
  ).toBe(7));

test("levels sort by value, then naturally and without regard to case", () => {
  const levels = [-1, 2, 10, "007", "a2", "A10", "b", "C"];
  const labels = [...levels, ...levels].reverse();
  expect(
    records(
      fn["SANOVA.MEANS"](
        ...long(
          labels.map((_, row) => row ** 2),
          labels,
        ),
      ),
    ).map((row) => row.A),
  ).toEqual(levels);
});

test("names with separators can be quoted in options", () => {
  const groups = [["a:b", "x, y"], ...LABELS.map((label, row) => [label, row % 3])];
  const table = keyed(
    fn.SANOVA(
      column(["y", 1, 5, 2, 7, 3, 9, 4, 8, 8.5]),
      groups,
      'smooth "x, y":"a:b" = separate; df "a:b":"x, y" = 1.5',
    ),
  );
  expectNear(table['"a:b":"x, y"']["E(DF|y)"], 1.5, 1e-9);
});

test.each([null, "", "NA"])("a value lost as %j does not hide the groups' means below it", (lost) => {
  const values = [9.01, 9.23, lost, 9.91, 9.13, 9.48, 9.63, 28.24 / 3, 12.05, 10.03, 9.14, 31.22 / 3];
  const labels = ["ctrl", "ctrl", "ctrl", null, "low", "low", "low", "Mittel", "high", "high", "high", "Mittel"];
  const groups = labels.map((label, row) => [label, ["x", "y", "x", null][row % 4]]);
  expect(refusalOf(() => logBf(column(values), groups, "blank labels=fill")).message).toMatch(/"Mittel".*summary/);
});

describe("limits", () => {
  const rows = (count, row) => Array.from({ length: count }, (_, i) => row(i));
  const values = (count) => rows(count, (i) => [Math.sin(i)]);

  test.each([
    ["rows", () => [Array(1_048_577).fill([1]), Array(1_048_577).fill(["a"])], /1,048,575/],
    ["groups", () => [values(100_001), rows(100_001, (i) => [i])], /100,000/],
  ])("too many %s", (_, args, message) =>
    expect(refusalOf(() => logBf(...args()))).toMatchObject({ code: "limit", message: expect.stringMatching(message) }),
  );

  test("100,000 groups are within them", () => {
    const args = [values(200_001), rows(200_001, (i) => [i % 100_000])];
    const { F, DF } = records(fn.ANOVATABLE(...args))[0];
    expect(DF).toBe(99_999);
    const ratio = 1 / (1 + (F * DF) / 100_001);
    expectNear(logBf(...args, "method=bic"), (-200_001 / 2) * Math.log(ratio) - (DF / 2) * Math.log(200_001), 1e-5);
  });
});
