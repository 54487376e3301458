const { readdirSync, readFileSync } = require("node:fs");
const path = require("node:path");
const { readData } = require("../support/cells");
const { useSandboxes } = require("./support");

const open = useSandboxes();
const root = path.join(__dirname, "../..");
const pages = ["README.md", ...readdirSync(path.join(root, "docs")).map((file) => `docs/${file}`)].filter((file) =>
  file.endsWith(".md"),
);

/** A block tagged `excel` names its data set, then gives formulas, each with its result after an arrow. */
function examplesOn(page) {
  const blocks = readFileSync(path.join(root, page), "utf8").matchAll(/```excel\n' (.*)\n([^`]*)\n```/g);
  return [...blocks].map(([, data, lines]) => ({
    page,
    data,
    examples: lines.split("\n").map((line) => line.split(/\s+→\s+/)),
  }));
}

test.each(pages.flatMap(examplesOn))("the formulas of $page give what it says on $data", async ({ data, examples }) => {
  const sandbox = await open();
  await sandbox.addSheet("Data", readData(data));
  await sandbox.setCells(
    "H1",
    examples.map(([formula]) => [formula]),
  );
  const results = await sandbox.read(`H1:H${examples.length}`);
  const shown = examples.map(([formula, stated], row) => {
    const [result] = results[row];
    return [formula, typeof result === "number" ? result.toFixed(stated.split(".")[1]?.length) : result];
  });
  expect(shown).toEqual(examples);
});
