const { useSandboxes } = require("../support");
const { withPane } = require("./pane");

const open = withPane(useSandboxes());

async function openFrozen() {
  const { sandbox, pane } = await open();
  await pane.loadExample("Plant growth");
  await sandbox.setCells("'Plant growth'!B2", "'=1+1");
  await sandbox.setCells("Sheet1!A1", [
    ["=ANOVAINFO('Plant growth'!A1:A31,'Plant growth'!$B$1:$B$31)", "", "", "'=ANOVABF(A1:A9)", "=1+1"],
  ]);
  const live = await sandbox.snapshot();
  await pane.tab("Share");
  await pane.click("Prepare for sharing");
  expect(await pane.text()).toContain("Plant growth!D4 =ANOVABF(A1:A31,B1:B31)");
  expect(await sandbox.snapshot()).toEqual(live);
  await pane.click("Turn 3 formulas into values");
  return { sandbox, pane, live };
}

test("formulas become the same values once confirmed, and come back after saving and reopening", async () => {
  const { sandbox, pane, live } = await openFrozen();
  const shown = (sheets) =>
    sheets.filter(({ isHidden }) => !isHidden).map(({ values }) => values.map((row) => row.map((cell) => cell ?? "")));
  expect(shown(await sandbox.snapshot())).toEqual(shown(live));
  await pane.click("Prepare for sharing");
  expect(await pane.text()).toContain("No formula needs the add-in");
  expect(await sandbox.read("Sheet1!E1", "formulas")).toEqual([["=1+1"]]);

  await sandbox.openFile(await sandbox.saveFile());
  await pane.tab("Share");
  await pane.click("Restore 3 formulas");
  const contents = (sheets) => sheets.map(({ name, values, formulas }) => ({ name, values, formulas }));
  expect(contents(await sandbox.snapshot())).toEqual(contents(live));
});

test("restored formulas follow renames and inserted rows", async () => {
  const { sandbox, pane } = await openFrozen();
  await sandbox.excel(async (context) => {
    const sheet = context.workbook.worksheets.getItem("Plant growth");
    sheet.getRange("1:2").insert("Down");
    await context.sync();
    sheet.name = "Plants";
  });
  await pane.click("Restore 3 formulas");
  expect(await sandbox.read("Plants!D6", "formulas")).toEqual([["=ANOVABF(A3:A33,B3:B33)"]]);
  expect((await sandbox.read("Sheet1!A1", "formulas"))[0][0]).toMatch(
    /^=ANOVAINFO\('?Plants'?!A3:A33,'?Plants'?!\$B\$3:\$B\$33\)$/,
  );
});

test("a cell that the user has changed is not overwritten", async () => {
  const { sandbox, pane } = await openFrozen();
  await sandbox.setCells("'Plant growth'!E8", "mine");
  await pane.click("Restore 3 formulas");
  expect(await pane.alerts()).toMatch(/was not restored: its cells were changed.*=ANOVATABLE/);
  expect(await sandbox.value("'Plant growth'!E8")).toBe("mine");
  expect(await sandbox.read("'Plant growth'!D4", "formulas")).toEqual([["=ANOVABF(A1:A31,B1:B31)"]]);
  await pane.button("Restore 1 formula").waitFor();
});

test("a protected sheet or a formula in error stops it, with nothing changed", async () => {
  const { sandbox, pane } = await open();
  await pane.loadExample("Plant growth");
  await sandbox.setCells("Sheet1!A1", "=ANOVABF(C1:C3)");
  await sandbox.excel((context) => context.workbook.worksheets.getItem("Plant growth").protection.protect());
  const before = await sandbox.snapshot();
  await pane.tab("Share");
  await pane.click("Prepare for sharing");
  await pane.click("Turn 3 formulas into values");
  expect(await pane.alerts()).toContain("The sheet “Plant growth” is protected");
  expect(await sandbox.snapshot()).toEqual(before);

  await sandbox.excel((context) => context.workbook.worksheets.getItem("Plant growth").protection.unprotect());
  await pane.click("Turn 3 formulas into values");
  expect(await pane.alerts()).toContain("Sheet1!A1 shows #VALUE!");
});
