const { execFileSync } = require("node:child_process");
const { Workbook } = require("exceljs");
const { convertWithLibreOffice, useSandboxes } = require("../support");
const { columnOn, dataset, expected, withPane } = require("./pane");

const open = withPane(useSandboxes());

const plants = dataset("plant-growth");
const PLANT = expected("one-way", "plant-growth").logBF;
const relabelled = (labels) => plants.map(([weight, group]) => [weight, labels[group] ?? group]);
const logOn = (sheet) => columnOn(sheet, "Result", "Value")["ln BF10"];

/** Each is plant-growth in disguise: its rows, and the answer to the pane's question if it asks one. */
const DISGUISES = {
  plain: [plants],
  wildcards: [relabelled({ ctrl: "*", trt1: "t?", trt2: "t~" })],
  comparisons: [relabelled({ ctrl: ">1", trt1: "=1+1", trt2: "<>" })],
  "kept case": [relabelled({ ctrl: "aa", trt1: "AA", trt2: "Aa" }), "They are two levels"],
  "ignored case": [plants.map(([weight, group], row) => [weight, row === 3 ? "CTRL" : group]), "They are one level"],
  untidy: [
    [
      ...relabelled({ trt1: 1 }).map(([weight, group], row) =>
        row % 7 === 1 ? [` ${weight}`, `${group} `] : [weight, group],
      ),
      [null, "ctrl"],
      ["NA", "trt2"],
    ],
  ],
  "labels filled down": [
    plants.map(([weight, group], row) => [weight, row === 0 || row % 10 === 1 ? group : null]),
    "Use the label above",
  ],
  wide: [
    [
      ["ctrl", "trt1", "trt2"],
      ...[...Array(11).keys()].map((row) =>
        [1, 11, 21].map((first, column) => (row === column ? null : plants[first + row - Number(row > column)][0])),
      ),
    ],
  ],
};

async function writePortable(pane, name, [rows, answer]) {
  await pane.useRows(rows, "A1", name);
  if (answer) await pane.frame.getByRole("alert").getByRole("button", { name: answer }).first().click();
  await pane.tab("Bayes factor");
  if (!(await pane.button("Write portable formulas").isVisible())) await pane.toggle("For readers without the add-in");
  return pane.write("Write portable formulas");
}

test("LibreOffice recalculates the portable formulas to the same Bayes factor, and shows the results with no error", async () => {
  const { sandbox, pane } = await open();
  const names = [];
  for (const [name, disguise] of Object.entries(DISGUISES)) {
    const sheet = await writePortable(pane, name, disguise);
    expect([name, logOn(sheet)]).toEqual([name, expect.closeTo(PLANT, 9)]);
    expect(sheet.formulas.flat().join()).not.toMatch(/ANOVA\w*\(/);
    names.push(sheet.name);
  }
  await pane.loadExample("Barley");
  await pane.run("SANOVA");
  await pane.tab("Share");
  await pane.click("Prepare for sharing");
  await pane.click("Turn 1 formula into values");

  const saved = await sandbox.saveFile();
  const workbook = await new Workbook().xlsx.readFile(
    await convertWithLibreOffice(saved, "xlsx", { recalculate: true }),
  );
  for (const name of names) {
    const row = workbook
      .getWorksheet(name)
      .getRows(1, 10)
      .find((each) => each.getCell(1).text === "ln BF10");
    expect([name, row.getCell(2).result]).toEqual([name, expect.closeTo(PLANT, 9)]);
  }
  const printed = execFileSync(
    "pdftotext",
    ["-layout", await convertWithLibreOffice(saved, "pdf", { recalculate: true }), "-"],
    { encoding: "utf8" },
  );
  expect(printed).toMatch(/year:site .*4\.8047/);
  expect(printed).not.toMatch(/#[A-Z#]|Err:/);
});

test("the formulas follow the data as ANOVABF does, and say so when a new label appears", async () => {
  const { sandbox, pane } = await open();
  const { name } = await writePortable(pane, "Data", DISGUISES.plain);
  await sandbox.setCells("Data!D1", "=ANOVABF.LOG(A1:A31,B1:B31)");
  for (const [address, entry] of [
    ["A2", 0],
    ["A3", ""],
    ["A4", "=NA()"],
    ["B5", "trt2"],
  ]) {
    await sandbox.setCells(`Data!${address}`, entry);
    expect(logOn(await sandbox.sheet(name))).toBeCloseTo(await sandbox.value("Data!D1"), 9);
  }
  await sandbox.setCells("Data!B6", "trt3");
  expect(logOn(await sandbox.sheet(name))).toBe("a label is not listed");
});

test("they take the transform", async () => {
  const { pane } = await open();
  await pane.useRows(plants.map(([weight, group], row) => [row ? 10 ** weight : weight, group]));
  await pane.choose("Transform", "log10");
  await pane.tab("Bayes factor");
  await pane.toggle("For readers without the add-in");
  expect(logOn(await pane.write("Write portable formulas"))).toBeCloseTo(PLANT, 9);
});
