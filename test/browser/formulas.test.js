const { readFileSync } = require("node:fs");
const path = require("node:path");
const { BLANK_MODES, useSandboxes } = require("./support");

const open = useSandboxes();

function expectedOf(set, data) {
  const cases = JSON.parse(readFileSync(path.join(__dirname, `../fixtures/reference/${set}.json`), "utf8"));
  return cases.find((reference) => reference.data === data).expected;
}

const PLANT_GROWTH = Math.exp(expectedOf("one-way", "plant-growth.csv").logBF);

/** A balanced design whose fit is long enough to go to the worker. */
function largeDesign() {
  const rows = Array.from({ length: 60_000 }, (_, i) => [
    Math.sin(i * i) + (i % 4),
    i % 4,
    `b${(i >> 2) % 5}`,
    `c${Math.floor(i / 20) % 6}`,
  ]);
  return [["y", "A", "B", "C"], ...rows];
}

describe.each(BLANK_MODES)("with blanks passed as %s", (blanks) => {
  test("a typed ANOVABF gives 1.997 for plant growth, and follows its data", async () => {
    const sandbox = await open({ blanks, examples: true });
    await sandbox.type("D1", "=ANOVABF(A1:A31, B1:B31)");
    expect(await sandbox.value("D1")).toBeCloseTo(PLANT_GROWTH, 9);
    expect(PLANT_GROWTH).toBeCloseTo(1.997, 3);
    await sandbox.type("A31", "7");
    expect(await sandbox.value("D1")).toBeGreaterThan(PLANT_GROWTH + 1);
    expect(sandbox.errors).toEqual([]);
  });

  test("a blank is never 0, in the range, the groups or the options", async () => {
    const sandbox = await open({ blanks, examples: true });
    await sandbox.excel(({ workbook }) => void workbook.worksheets.getActiveWorksheet().getRange("9:9").insert("Down"));
    await sandbox.setCells("A33", [
      ["", "trt2"],
      ["=NA()", "ctrl"],
    ]);
    await sandbox.setCells("G1", [["method", "closed"]]);
    const formulas = ["A1:A40,B1:B40", "A:A,B:B", "A1:A40,B1:B40,G1:H5", "A1:A40,B1:B40,G9", 'A2:A33&"",B2:B33&""'];
    await sandbox.setCells(
      "D1",
      formulas.map((args) => [`=ANOVABF(${args})`]),
    );
    expect(await sandbox.read("D1:D5")).toEqual(formulas.map(() => [expect.closeTo(PLANT_GROWTH, 9)]));
  });

  test("a real 0 is never blank, as a value or as a label", async () => {
    const sandbox = await open({ blanks });
    // Groups {0, 2} and {4, 6, 8}: F = (30 / 1) / (10 / 3) = 9.
    await sandbox.addSheet("Dose's & co", [
      ["y", "dose"],
      [0, 0],
      [2, 0],
      [null, 0],
      [4, 1],
      [6, 1],
      [8, 1],
    ]);
    await sandbox.setCells("D1", "=ANOVATABLE(A1:A9, B1:B9)");
    await sandbox.setCells("D9", '=ANOVATABLE({0,4;2,6;"",8})');
    for (const address of ["D1", "D9"]) {
      const [header, first] = await sandbox.spill(address);
      expect(first[header.indexOf("F")]).toBeCloseTo(9, 10);
    }
  });

  test("a refusal is #VALUE! with its message, which ANOVAINFO gives as text", async () => {
    const sandbox = await open({ blanks, examples: true });
    await sandbox.setCells("A5", "=1/0");
    await sandbox.setCells("D1", [["=ANOVABF(A1:A31, B1:B31)"], ["=ANOVAINFO(A1:A31, B1:B31)"]]);
    expect(await sandbox.value("D1")).toBe("#VALUE!");
    expect(await sandbox.message("D1")).toContain("#DIV/0!");
    expect((await sandbox.spill("D2")).join()).toContain(await sandbox.message("D1"));
    await sandbox.select("D1");
    expect(await sandbox.status()).toContain("#DIV/0!");
  });

  test("SANOVA spills barley's table, unless something is in the way", async () => {
    const sandbox = await open({ blanks, examples: true });
    await sandbox.type("barley!F1", '=SANOVA(A1:A130, B1:D130, "error prior=flat")');
    const [header, ...rows] = await sandbox.spill("F1");
    const keptDf = Object.fromEntries(rows.map((row) => [row[0], row[header.indexOf("E(DF|y)")]]));
    expect(keptDf).toMatchObject({
      "year:site": expect.closeTo(4.8047, 4),
      "year:site:variety": expect.closeTo(12.3516, 4),
    });
    await sandbox.setCells("G3", "mine");
    expect(await sandbox.read("F1:G3")).toEqual([
      ["#SPILL!", ""],
      ["", ""],
      ["", "mine"],
    ]);
  });

  test("long work runs in the worker, and stops when its formula is deleted", async () => {
    const sandbox = await open({ blanks });
    await sandbox.addSheet("Large", largeDesign());
    // A worker that is sent nothing never answers, which keeps the call running for as long as the test needs.
    await sandbox.pane.evaluate(() => {
      const { postMessage, terminate } = Worker.prototype;
      Worker.prototype.postMessage = () => (window.worker = "working");
      Worker.prototype.terminate = function () {
        Object.assign(Worker.prototype, { postMessage, terminate });
        this.terminate();
        window.worker = "ended";
      };
    });
    await sandbox.setCells("F1", "=SANOVA(A1:A60001, B1:D60001)");
    await sandbox.pane.waitForFunction(() => window.worker === "working");
    await sandbox.setCells("F1", "");
    await sandbox.pane.waitForFunction(() => window.worker === "ended");

    await sandbox.setCells("F1", "=SANOVA(A1:A60001, B1:D60001)");
    expect((await sandbox.spill("F1")).map(([term]) => term)).toEqual(expect.arrayContaining(["A", "A:B", "A:B:C"]));
    expect(sandbox.page.workers().length).toBeGreaterThan(0);
  });
});

test("every function answers, with no error in its result", async () => {
  const { functions } = require("../../src/functions/metadata");
  const sandbox = await open({ examples: true });
  const data = "barley!A1:A121, barley!B1:D121";
  const special = {
    "ANOVABF.F": "4.846, 2, 27",
    "ANOVABF.HYPOTHESIS": `${data}, "1932 < 1931", "order=2; by=year"`,
    "ANOVABF.PLAN": "0.25, 3",
    "SANOVA.COMPARE": `${data}, "year", 1931, 1932, "site"`,
  };
  for (const { name } of functions) {
    await sandbox.addSheet(name, []);
    await sandbox.setCells("A1", `=${name}(${special[name] ?? `${data}, "order=2"`})`);
  }
  for (const { name, values } of (await sandbox.snapshot()).slice(2)) {
    expect([name, values.flat().filter((value) => typeof value === "object")]).toEqual([name, []]);
    expect([name, values.flat().some(Number.isFinite)]).toEqual([name, true]);
  }
});

test("with no worker, a plain factorial still has its closed form, and JZS says what is missing", async () => {
  const sandbox = await open({ examples: true });
  await sandbox.page.route(/worker.*\.js$/, (route) => route.fulfill({ status: 404 }));
  await sandbox.page.evaluate(() => window.sandbox.restartAddIn());
  await sandbox.setCells("D1", [
    ["=ANOVABF(A1:A31, B1:B31)"],
    ['=ANOVABF(A1:A31, B1:B31, "method=jzs")'],
    ['=ANOVABF(A1:A31, B1:B31, "method=exact")'],
  ]);
  expect(await sandbox.read("D1:D3")).toEqual([[expect.closeTo(PLANT_GROWTH, 9)], ["#VALUE!"], ["#VALUE!"]]);
  expect(await sandbox.message("D2")).toMatch(/^A part of the add-in could not be downloaded/);
  expect(await sandbox.message("D3")).toMatch(/^Option "method"/);

  await sandbox.page.unroute(/worker.*\.js$/);
  await sandbox.setCells("D2", '=ANOVABF.LOG(A1:A31, B1:B31, "method=jzs")');
  // From anovaBF in R's BayesFactor, which reports an error of 5e-5.
  expect(await sandbox.value("D2")).toBeCloseTo(1.360206, 4);
});

test("a 0 in a computed array is refused, with a workaround that works", async () => {
  const sandbox = await open({ examples: true });
  await sandbox.setCells("B32", "trt2");
  const filtered = (values) => `=ANOVABF(FILTER(${values}, B2:B32<>"x"), FILTER(B2:B32, B2:B32<>"x"))`;
  await sandbox.setCells("D1", [[filtered("A2:A32")], [filtered('A2:A32&""')]]);
  expect(await sandbox.read("D1:D2")).toEqual([["#VALUE!"], [expect.closeTo(PLANT_GROWTH, 9)]]);
  expect(await sandbox.message("D1")).toMatch(/may be a blank cell.*&""/);
});

test("1,000 formulas that hold zeros share a few reads, even while a cell is being edited", async () => {
  const sandbox = await open();
  await sandbox.addSheet(
    "Many",
    Array.from({ length: 10_000 }, (_, i) => [i % 5 === 4 ? null : i % 10, `g${i % 2}`]),
  );
  const before = await sandbox.batchCount();
  await sandbox.startEditing("H1");
  const block = (column, i) => `${column}${10 * i + 1}:${column}${10 * i + 10}`;
  await sandbox.setCells(
    "D1",
    Array.from({ length: 1000 }, (_, i) => [`=ANOVABF(${block("A", i)}, ${block("B", i)})`]),
  );
  await sandbox.stopEditing();
  // The groups (0, 2, 6, 8) and (1, 3, 5, 7) have one mean, so BF10 = Γ(1)Γ(3) / (Γ(1/2)Γ(7/2)).
  const expected = 16 / (15 * Math.PI);
  expect(await sandbox.read("D1:D1000")).toEqual(Array(1000).fill([expect.closeTo(expected, 12)]));
  expect((await sandbox.batchCount()) - before).toBeLessThan(30);
});

test("formulas are live again in a saved and reopened workbook", async () => {
  const sandbox = await open({ examples: true });
  await sandbox.setCells("D1", [["=ANOVABF.LOG(A1:A31, B1:B31)"], ["=ANOVATABLE(A1:A31, B1:B31)"]]);
  const before = await sandbox.sheet("plant-growth");
  await sandbox.openFile(await sandbox.saveFile());
  expect(await sandbox.sheet("plant-growth")).toMatchObject({ values: before.values, formulas: before.formulas });
  expect(await sandbox.value("D1")).toBeCloseTo(Math.log(PLANT_GROWTH), 9);
});

describe("where Excel's cells cannot be read again", () => {
  const GROUPS = [0, 1, 2, null, 4, 5, 6].map((value, row) => [value, row < 4 ? "a" : "b"]);
  // The closed form for (0, 1, 2) and (4, 5, 6): Γ(1)Γ(2) / (Γ(1/2)Γ(5/2)) · (28/4)^1.5.
  const BAYES_FACTOR = (4 / (3 * Math.PI)) * 7 ** 1.5;
  const FORMULA = "=ANOVABF(A1:A7, B1:B7)";

  test("a formula gives up after a time, but waits for as long as a cell is being edited", async () => {
    const sandbox = await open();
    await sandbox.addSheet("Data", GROUPS);
    await sandbox.pane.evaluate(() => {
      const { setTimeout } = window;
      window.timeLimits = 0;
      window.setTimeout = (run, delay, ...rest) =>
        setTimeout(run, delay >= 20_000 ? (window.timeLimits++, 200) : delay, ...rest);
    });
    await sandbox.startEditing("H1");
    await sandbox.setCells("D1", FORMULA);
    await sandbox.pane.waitForFunction(() => window.timeLimits >= 3);
    await sandbox.stopEditing();
    expect(await sandbox.value("D1")).toBeCloseTo(BAYES_FACTOR, 9);

    await sandbox.setConditions({ isUnresponsive: true });
    await sandbox.setCells("D2", FORMULA);
    expect(await sandbox.message("D2")).toMatch(/could not be read again.*&""/);
  });

  test("a formula does not try once Excel has passed a blank as null", async () => {
    const sandbox = await open({ blanks: "null" });
    await sandbox.addSheet("Data", GROUPS);
    const before = await sandbox.batchCount();
    await sandbox.setCells("D1", FORMULA);
    expect(await sandbox.value("D1")).toBeCloseTo(BAYES_FACTOR, 9);
    await sandbox.setCells("A4", 3);
    expect(await sandbox.value("D1")).toBeGreaterThan(0);
    expect(await sandbox.batchCount()).toBe(before);
  });

  test("cells of another workbook are not looked up on this one's sheet of the same name", async () => {
    const sandbox = await open();
    await sandbox.addSheet("Elsewhere", GROUPS);
    await sandbox.addSheet(
      "Data",
      GROUPS.map(([value, label]) => [value ?? 0, label]),
    );
    await sandbox.setConditions({ externalSheets: { Elsewhere: "[Other.xlsx]Data", Data: "[Sandbox.xlsx]Data" } });
    await sandbox.setCells("D1", [["=ANOVABF(Elsewhere!A1:A7, Elsewhere!B1:B7)"], [FORMULA]]);
    expect(await sandbox.read("D1:D2")).toEqual([["#VALUE!"], [expect.any(Number)]]);
    expect(await sandbox.message("D1")).toMatch(/could not be read again/);
  });
});
