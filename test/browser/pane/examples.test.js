const { EXAMPLES } = require("../../../src/excel/examples");
const { useSandboxes } = require("../support");
const { dataset, withPane } = require("./pane");

const open = withPane(useSandboxes());

test("every example brings its data, its credit and working formulas, ready to run", async () => {
  const { sandbox, pane } = await open();
  for (const { file, title, credit } of EXAMPLES) {
    await pane.loadExample(title);
    const { values, formulas } = await sandbox.sheet(title);
    const rows = dataset(file);
    expect(values.slice(0, rows.length).map((row) => row.slice(0, rows[0].length))).toEqual(rows);
    expect(values[0]).toContain(credit);
    expect(formulas.flat().some((cell) => /^=S?ANOVA/.test(cell))).toBe(true);
    expect(values.flat().filter((cell) => /^#/.test(cell))).toEqual([]);
    expect(await pane.alerts()).toBe("");
  }
  expect(await sandbox.value("'Plant growth'!D4")).toBeCloseTo(1.997, 3);
  expect(await sandbox.value("'Simulated study'!F1")).toMatch(/^Simulated data/);
});
