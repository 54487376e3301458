const { useSandboxes } = require("../support");
const { dataset, withPane } = require("./pane");

const open = withPane(useSandboxes());

/** Fails the first batch of an action, then the second and so on, until the action gets through. */
async function failEachBatch({ sandbox, pane }, act, halfway) {
  const before = await sandbox.snapshot();
  for (let batch = 1; ; batch++) {
    await sandbox.failBatch(batch, { halfway });
    await act();
    if ((await pane.alerts()) === "") {
      // Only showing the finished sheet may fail without a message.
      expect([undefined, ["Activate"]]).toContainEqual(
        await sandbox.page.evaluate(() => window.sandbox.host.fault.members),
      );
      await sandbox.failBatch(-1);
      expect(await sandbox.snapshot()).not.toEqual(before);
      return batch - 1;
    }
    expect(await sandbox.snapshot()).toEqual(before);
  }
}

describe.each([
  ["before it starts", false],
  ["half way", true],
])("a batch that fails %s leaves the workbook as it was", (_, halfway) => {
  test("in a run, the portable formulas and an example", async () => {
    const opened = await open();
    const { sandbox, pane } = opened;
    await pane.useRows(dataset("plant-growth"));
    await pane.tab("Bayes factor");
    expect(await failEachBatch(opened, () => pane.click("Run Bayes factor"), halfway)).toBeGreaterThan(5);
    await pane.tab("Analyse");
    await pane.toggle("For readers without the add-in");
    expect(await failEachBatch(opened, () => pane.click("Write portable formulas"), halfway)).toBeGreaterThan(5);
    expect(await failEachBatch(opened, () => pane.loadExample("Chick weights"), halfway)).toBeGreaterThan(2);
    expect(await sandbox.sheetNames()).toEqual([
      "Sheet1",
      "Data",
      "Bayes factor",
      "Portable Bayes factor",
      "Chick weights",
    ]);
  });

  test("in preparing for sharing, and in restoring", async () => {
    const opened = await open();
    const { pane } = opened;
    await pane.loadExample("Plant growth");
    await pane.tab("Share");
    await pane.click("Prepare for sharing");
    expect(await failEachBatch(opened, () => pane.click("Turn 2 formulas into values"), halfway)).toBeGreaterThan(5);
    await pane.button("Restore 2 formulas").waitFor();
    expect(await failEachBatch(opened, () => pane.click("Restore 2 formulas"), halfway)).toBeGreaterThan(5);
  });
});

test("a protected workbook and changed data each stop a run, and say so", async () => {
  const { sandbox, pane } = await open();
  await pane.useRows(dataset("tooth-growth"));
  const expectRefusal = async (message) => {
    await pane.click("Run SANOVA");
    expect(await pane.alerts()).toMatch(message);
    expect(await sandbox.sheetNames()).toEqual(["Sheet1", "Data"]);
  };

  await sandbox.excel((context) => context.workbook.protection.protect());
  await expectRefusal(/structure is protected/);
  await sandbox.excel((context) => context.workbook.protection.unprotect());

  await sandbox.setCells("A2", 5);
  await expectRefusal(/cells have changed/);
  expect((await pane.run("SANOVA")).name).toBe("SANOVA");
});

test("a run waits while a cell is being edited, before it starts and before it writes", async () => {
  const { sandbox, pane } = await open();
  await pane.useRows(dataset("tooth-growth"));
  await sandbox.startEditing();
  await pane.button("Run SANOVA").click();
  await pane.frame.getByText("Waiting for you to finish editing a cell").waitFor();
  // The fit is held back, so that editing can begin again in the middle of the run.
  await sandbox.pane.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      Worker.prototype.postMessage = postMessage;
      window.goOn = () => this.postMessage(message);
    };
  });
  await sandbox.stopEditing();
  await sandbox.pane.waitForFunction(() => window.goOn);
  await sandbox.startEditing();
  await sandbox.pane.evaluate(() => window.goOn());
  await pane.frame.getByText("Writing the sheet").waitFor();
  expect(await sandbox.sheetNames()).toEqual(["Sheet1", "Data"]);
  await sandbox.stopEditing();
  await pane.idle();
  expect(await pane.text()).toContain("Written to the sheet “SANOVA”");
});

describe("when another workbook takes the focus", () => {
  async function runLosingFocusAt(member) {
    const { sandbox, pane } = await open();
    await pane.useRows(dataset("tooth-growth"));
    await sandbox.setConditionsAt(member, { isInBackground: true });
    await pane.click("Run SANOVA");
    return { sandbox, pane };
  }

  test("before the sheet is added, the report is kept and written at the next try", async () => {
    const { sandbox, pane } = await runLosingFocusAt("Add");
    expect(await pane.alerts()).toContain("another workbook's window");
    await sandbox.setConditions({ isInBackground: false });
    await sandbox.pane.evaluate(() => {
      Worker.prototype.postMessage = () => {
        throw new Error("It was calculated again.");
      };
    });
    expect((await pane.write("Try again")).name).toBe("SANOVA");
  });

  test("while it is written, the user is told the cause, and of the sheet that is left", async () => {
    const { pane } = await runLosingFocusAt("Gridlines");
    expect(await pane.alerts()).toMatch(
      /could not complete a step.*The unfinished sheet “SANOVA” could not be removed/,
    );
  });

  test("before it is shown, the finished sheet stays", async () => {
    const { sandbox, pane } = await runLosingFocusAt("Activate");
    expect(await pane.alerts()).toBe("");
    expect(await sandbox.sheetNames()).toEqual(["Sheet1", "Data", "SANOVA"]);
    expect((await pane.saved()).SANOVA).toContain("Up to date");
  });
});

test("a sheet that has the name already is left alone", async () => {
  const { sandbox, pane } = await open();
  await sandbox.addSheet("sanova", [["mine"]]);
  await pane.useRows(dataset("tooth-growth"));
  expect((await pane.run("SANOVA")).name).toBe("SANOVA 2");
  expect((await sandbox.sheet("sanova")).values).toEqual([["mine"]]);
});

describe("cancel", () => {
  const cells = Array.from({ length: 8192 }, (_, row) => [
    Math.sin(row * row),
    ...[0, 4, 8].map((shift) => `L${(row >> shift) & 15}`),
  ]);

  /** Clicks from inside the page, at the moment that a stage begins. */
  async function cancelDuring(pane, stage) {
    await pane.frame.evaluate((stage) => {
      const observer = new MutationObserver(() => {
        if (!document.querySelector("[role=status]").textContent.startsWith(stage)) return;
        observer.disconnect();
        [...document.querySelectorAll("button")].find((button) => button.textContent === "Cancel").click();
      });
      observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    }, stage);
    await pane.click("Run SANOVA");
    expect(await pane.text()).toContain("Cancelled. Nothing was changed.");
  }

  test("ends the worker, or removes the half-written sheet; the next run works", async () => {
    const { sandbox, pane } = await open();
    await pane.useRows([["y", "A", "B", "C"], ...cells]);
    const ended = new Promise((resolve) => sandbox.page.workers().forEach((worker) => worker.once("close", resolve)));
    await cancelDuring(pane, "Calculating");
    await ended;
    await cancelDuring(pane, "Writing");
    expect(await sandbox.sheetNames()).toEqual(["Sheet1", "Data"]);
    await pane.click("Run SANOVA");
    expect(await sandbox.sheetNames()).toEqual(["Sheet1", "Data", "SANOVA"]);
  });
});
