const { useSandboxes } = require("../support");
const { readData } = require("../../support/cells");
const { columnOn, textOn, withPane } = require("./pane");

const open = withPane(useSandboxes());
const SKIP = "Write the sheet without them";

/** Starts a run whose extras take until `finishExtras()` is called in the pane, and waits for its main result. */
async function runSlowly(analysis) {
  const { sandbox, pane } = await open();
  await pane.useRows(readData("tooth-growth"));
  await pane.tab(analysis);
  await pane.frame.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      Worker.prototype.postMessage = postMessage;
      const listener = this.onmessage;
      let isHeld = false;
      const released = new Promise((resolve) => (window.finishExtras = resolve));
      // Like the real one, a worker that has been ended says no more.
      const passOn = (event) => this.onmessage && listener(event);
      this.onmessage = (event) => {
        if (isHeld) released.then(() => passOn(event));
        else passOn(event);
        isHeld ||= event.data.kind === "main";
      };
      this.postMessage(message);
    };
  });
  await pane.button(`Run ${analysis}`).click();
  await pane.button(SKIP).waitFor();
  return { sandbox, pane };
}

test("the main result shows while the extras run, and then the whole report is written", async () => {
  const { sandbox, pane } = await runSlowly("SANOVA");
  await pane.frame.getByText("This is the main result only.").waitFor();
  await pane.frame.getByRole("columnheader", { name: "E(DF|y)" }).first().waitFor();
  expect(await sandbox.sheetNames()).toEqual(["Sheet1", "Data"]);

  await pane.frame.evaluate(() => window.finishExtras());
  expect(await pane.text()).toContain("Written to the sheet “SANOVA”");
  for (const text of [await pane.text(), textOn(await sandbox.sheet("SANOVA"))]) {
    expect(text).toContain("Prior sensitivity");
    expect(text).not.toContain("main result only");
  }
  expect(sandbox.errors).toEqual([]);
});

test("the sheet can be written without the extras, and then says so", async () => {
  const { sandbox, pane } = await runSlowly("Bayes factor");
  await pane.button(SKIP).click();
  expect(await pane.text()).toContain("Written to the sheet “Bayes factor”");
  const sheet = await sandbox.sheet("Bayes factor");
  // From R's BayesFactor.
  expect(columnOn(sheet, "Model", "ln BF10")["supp + dose + supp:dose"]).toBeCloseTo(34.3, 1);
  expect(textOn(sheet)).toMatch(/This is the main result only[^]*by the closed form/);
  expect(textOn(sheet)).not.toContain("The methods side by side");
});

test("cancelling after the main result writes nothing, and brings the controls back", async () => {
  const { sandbox, pane } = await runSlowly("SANOVA");
  await pane.button("Cancel").click();
  expect(await pane.text()).toContain("Cancelled. Nothing was changed.");
  expect(await pane.button("Run SANOVA").isVisible()).toBe(true);
  expect(await sandbox.sheetNames()).toEqual(["Sheet1", "Data"]);
});
