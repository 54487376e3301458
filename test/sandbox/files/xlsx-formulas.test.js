const {
  fromStoredFormula,
  needsArrayEvaluation,
  toStoredFormula,
} = require("../../../src/sandbox/files/xlsx-formulas");

const ADD_IN = ["ANOVABF", "ANOVABF.LOG"];

test.each([
  ["=ANOVABF.LOG(A:A)/ANOVABF(B:B)", "_xldudf_ANOVABF_LOG(A:A)/_xldudf_ANOVABF(B:B)"],
  ["=F.DIST.RT(SUM(UNIQUE(A1:A9)),1,2)", "_xlfn.F.DIST.RT(SUM(_xlfn.UNIQUE(A1:A9)),1,2)"],
  ["=FILTER('a.b(1)'!A1:A9,B1:B9=\"T.TEST(\")", "_xlfn._xlws.FILTER('a.b(1)'!A1:A9,B1:B9=\"T.TEST(\")"],
])("%s is stored with Excel's prefixes, and read back", (formula, stored) => {
  expect(toStoredFormula(formula, ADD_IN)).toBe(stored);
  expect(fromStoredFormula(stored, ADD_IN)).toBe(formula);
});

test.each([
  ["=SUM(IF(A1:A9>0,1))", true],
  ["=SUM(A1:A9*2)", true],
  ["=ISREF('a-b'!A1:B9)", false],
  ['=IF(A1>0,LN(A1),"a:b")', false],
])("%s as an array formula: %s", (formula, expected) => {
  expect(needsArrayEvaluation(formula)).toBe(expected);
});
