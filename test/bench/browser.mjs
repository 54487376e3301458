import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import paneDriver from "../browser/pane/pane.js";
import { startSandboxes } from "../browser/support/index.js";
import cells from "../support/cells.js";
import { table } from "../support/markdown.mjs";
import { duration, factorial, figure, labelled, median, perturbed, tenAnovaBfCalls, verdict } from "./measure.mjs";

/** Each formula is timed as the first thing that a new page does, so many times. */
const NEW_PAGES = 5;

const sheetOf = ([range, groups]) => [
  ["y", ...groups[0].map((_, i) => "ABC"[i])],
  ...range.map((value, row) => [...value, ...groups[row]]),
];
const fixture = (...args) => perturbed(cells.ranges(...args).map((range) => range.slice(1)));
const barley = () => fixture("barley", "yield", ["year", "site", "variety"]);

async function elapsed(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

/** From a click on a button until the pane's status starts with `status`. It is timed in the page, as Playwright takes a while to aim. */
async function clickToStatus(pane, button, status) {
  await pane.frame.evaluate((status) => {
    window.clickToStatus = new Promise((resolve) => {
      const onClick = ({ timeStamp }) => {
        const changes = new MutationObserver(() => {
          if (!document.querySelector("footer [role=status]").textContent.startsWith(status)) return;
          changes.disconnect();
          resolve(performance.now() - timeStamp);
        });
        changes.observe(document.querySelector("footer"), { subtree: true, childList: true, characterData: true });
      };
      document.addEventListener("click", onClick, { capture: true, once: true });
    });
  }, status);
  await pane.click(button);
  return pane.frame.evaluate(() => window.clickToStatus);
}

/**
 * The sandbox shares its thread with the add-in, as Excel does not. So tasks are told apart by a CPU profile: this
 * gives the time spent under the add-in's own scripts and outside the grid's, in all and in its longest stretch.
 */
async function profiled(sandbox, action) {
  const session = await sandbox.page.context().newCDPSession(sandbox.page);
  await session.send("Profiler.enable");
  await session.send("Profiler.start");
  const milliseconds = await elapsed(action);
  const { profile } = await session.send("Profiler.stop");
  const addIn = new URL(".", sandbox.pane.url()).href;
  const nodes = new Map(profile.nodes.map((node) => [node.id, node]));
  const mark = (node, isOurs) => {
    const { url } = node.callFrame;
    node.isOurs = url.startsWith(addIn) || (isOurs && !url.endsWith("/sandbox.js"));
    for (const child of node.children ?? []) mark(nodes.get(child), node.isOurs);
  };
  mark(profile.nodes[0], false);
  let [ours, stretch, longest] = [0, 0, 0];
  profile.samples.forEach((id, i) => {
    const { isOurs, callFrame } = nodes.get(id);
    const step = profile.timeDeltas[i] / 1000;
    stretch = isOurs || (stretch && callFrame.functionName === "(garbage collector)") ? stretch + step : 0;
    if (stretch) ours += step;
    longest = Math.max(longest, stretch);
  });
  return { milliseconds, ours, longest };
}

async function benchFormulas(open) {
  const row = table(
    "Formulas in the sandbox",
    "Formula",
    "Entry to result",
    "Ours, on the UI thread",
    "Longest task of ours",
    "Target for ours",
  );
  const once = async (data, formulas) => {
    const sandbox = await open();
    await sandbox.addSheet("Data", sheetOf(data));
    const times = await profiled(sandbox, async () => {
      await sandbox.setCells("F1", cells.column(formulas));
      await sandbox.settle();
    });
    if (String(await sandbox.value("F1")).startsWith("#")) throw new Error(await sandbox.message("F1"));
    await sandbox.page.close();
    return times;
  };
  const measure = async (name, data, formulas, judge = () => "") => {
    const runs = [];
    while (runs.length < NEW_PAGES) runs.push(await once(data, formulas));
    const [milliseconds, ours, longest] = ["milliseconds", "ours", "longest"].map((key) =>
      median(runs.map((run) => run[key])),
    );
    row(name, duration(milliseconds), duration(ours), duration(longest), judge(ours));
  };
  await measure("`ANOVABF`, 30 rows", labelled(factorial([3], 10)), ["=ANOVABF(A1:A31,B1:B31)"]);
  await measure("`SANOVA.MEANS`, barley", barley(), ["=SANOVA.MEANS(A1:A121,B1:D121)"]);
  await measure("`ANOVABF.LOG`, 100,000 rows", labelled(factorial([10], 10_000)), [
    "=ANOVABF.LOG(A1:A100001,B1:B100001)",
  ]);
  const windows = Array.from({ length: 1000 }, (_, i) => `=ANOVABF(A${i + 2}:A${i + 101},B${i + 2}:B${i + 101})`);
  const [values] = factorial([1], 1100);
  const { milliseconds: limit } = tenAnovaBfCalls();
  await measure("1,000 `ANOVABF` of 100 rows", [values, values.map((_, i) => [`level ${i % 4}`])], windows, (ours) =>
    verdict(`10 \`anovaBF\` calls, ${duration(limit)}`, ours < limit),
  );
}

async function benchPane(open) {
  const row = table(
    "The pane in the sandbox",
    "Analysis",
    "Reading the selection",
    "Click to written sheet",
    "Longest task of ours",
    "Target",
  );
  const measure = async (name, analysis, data) => {
    const sandbox = await open();
    const pane = new paneDriver.Pane(sandbox);
    await sandbox.addSheet("Data", sheetOf(data));
    const read = await profiled(sandbox, () => pane.useSelection());
    await pane.tab(analysis);
    let toSheet;
    const run = await profiled(
      sandbox,
      async () => (toSheet = await clickToStatus(pane, `Run ${analysis}`, "Written")),
    );
    if ((await sandbox.sheetNames()).length < 3) throw new Error(await pane.alerts());
    const longest = Math.max(read.longest, run.longest);
    row(name, duration(read.milliseconds), duration(toSheet), duration(longest), verdict("200 ms", longest <= 200));
    await sandbox.page.close();
  };
  await measure("SANOVA, barley", "SANOVA", barley());
  await measure("Bayes factors, tooth-growth", "Bayes factor", fixture("tooth-growth", "len", ["supp", "dose"]));
  await measure("Bayes factors, 19,900 pairs", "Bayes factor", labelled(factorial([200], 3)));
  await measure("SANOVA, 4,096 cells", "SANOVA", labelled(factorial([16, 16, 16], 2)));
  await measure("SANOVA, 200,000 rows", "SANOVA", labelled(factorial([4, 5, 5], 2000)));

  const sandbox = await open();
  const pane = new paneDriver.Pane(sandbox);
  await pane.useRows(sheetOf(cells.without(labelled(factorial([8, 8, 8], 2)), [0, 9])));
  const delays = [];
  for (let i = 0; i < 3; i++) {
    await pane.button("Run SANOVA").click();
    await sandbox.page.waitForTimeout(500);
    delays.push(await clickToStatus(pane, "Cancel", "Cancelled"));
  }
  const otherRow = table("Responsiveness", "Measure", "Figure", "Target");
  otherRow("Cancel, from click to idle pane", duration(median(delays)), verdict("200 ms", median(delays) <= 200));
  const kilobytes = gzipSync(readFileSync(new URL("../../dist/addin/functions.js", import.meta.url))).length / 1000;
  otherRow(
    "Code loaded for the first `ANOVABF`, gzipped",
    `${figure(kilobytes)} KB`,
    verdict("100 KB", kilobytes < 100),
  );
}

export async function benchBrowser() {
  const sandboxes = await startSandboxes();
  try {
    await benchFormulas(sandboxes.open);
    await benchPane(sandboxes.open);
  } finally {
    await sandboxes.stop();
  }
}
