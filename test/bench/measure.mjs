import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import simulation from "../support/simulate.js";

/** Differs from run to run, so that nothing is tuned to one input. */
export const random = simulation.generator(Date.now());

export const factorial = (sizes, replicates) => simulation.simulate(random, sizes, replicates);

/** A factorial in which `lost` cells, chosen at random, each lack one value. */
export function withLost(sizes, replicates, lost) {
  const short = new Set(random.shuffle([...simulation.cellsOf(sizes).keys()]).slice(0, lost));
  return factorial(sizes, (cell) => replicates - short.has(cell));
}

/** The columns are the subject, one of two groups, and one of four visits. `lost` is the chance of a missed visit. */
export function repeatedMeasures(subjects, lost) {
  const [range, groups] = [[], []];
  for (let subject = 0; subject < subjects; subject++) {
    const level = random.normal();
    for (let visit = 1; visit <= 4; visit++) {
      if (random.uniform() < lost) continue;
      range.push([level + 0.01 * visit + random.normal()]);
      groups.push([subject, subject % 2, visit]);
    }
  }
  return [range, groups];
}

/** With text labels, as a sheet would hold, and the rows in random order. */
export function labelled([range, groups]) {
  const names = new Map();
  const nameOf = (level) => names.get(level) ?? names.set(level, `level ${level}`).get(level);
  const order = random.shuffle([...range.keys()]);
  return [order.map((row) => [...range[row]]), order.map((row) => groups[row].map(nameOf))];
}

/** The same design with values that no cache has seen. */
export const perturbed = ([range, groups]) => [range.map(([value]) => [value * (1 + 1e-3 * random.normal())]), groups];

export const median = (values) => values.toSorted((a, b) => a - b)[(values.length - 1) >> 1];

/** Slow work mostly varies little between repetitions, so they stop once they have taken this long. */
const ENOUGH_MILLISECONDS = 2000;

/** The median milliseconds of `run`, on fresh input each time. Making the input is not timed. */
export function time(makeInput, run, repetitions = 15, enough = ENOUGH_MILLISECONDS) {
  const times = [];
  for (let spent = 0; times.length < repetitions && spent < enough; spent += times.at(-1)) {
    const input = makeInput();
    const start = performance.now();
    run(input);
    times.push(performance.now() - start);
  }
  return median(times);
}

/**
 * Wraps a measurement so that each call has a process, a 512 MB heap and a peak memory of its own. That process runs
 * the module that did the wrapping, and the measurement is then made here.
 */
export function inOwnProcess(moduleUrl, measure) {
  const script = fileURLToPath(moduleUrl);
  const [, main, name, given] = process.argv;
  if (main === script && name === measure.name) console.log(JSON.stringify(measure(...JSON.parse(given))));
  return (...args) => {
    const command = ["--max-old-space-size=512", "--expose-gc", script, measure.name, JSON.stringify(args)];
    return JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8" }));
  };
}

export const peakMegabytes = () => process.resourceUsage().maxRSS / 1024;

/** The median time and error of a task in peers.R, over some data sets. */
export function peer(task, dataSets) {
  const folder = mkdtempSync(path.join(tmpdir(), "bayes-anova-"));
  const file = path.join(folder, "data.json");
  const columnsOf = ([range, groups]) => ({
    y: range.flat(),
    ...Object.fromEntries(groups[0].map((_, i) => ["ABCDE"[i], groups.map((levels) => levels[i])])),
  });
  writeFileSync(file, JSON.stringify(dataSets.map(columnsOf)));
  const script = fileURLToPath(new URL("peers.R", import.meta.url));
  const results = JSON.parse(execFileSync("Rscript", [script, task, file], { encoding: "utf8" }));
  rmSync(folder, { recursive: true });
  return {
    milliseconds: median(results.map((result) => result.milliseconds)),
    error: median(results.map((result) => result.error)),
  };
}

export const hundredRows = () => labelled(factorial([4], 25));

/** What 1,000 small formulas are set against, in the package and in the browser. */
export function tenAnovaBfCalls() {
  const { milliseconds, error } = peer("jzs", Array.from({ length: 21 }, hundredRows));
  return { milliseconds: 10 * milliseconds, error };
}

/** The least that any reader must do: add up the cells by label. */
export function bareLoop([range, groups]) {
  const sums = groups[0].map(() => new Map());
  for (let row = 0; row < range.length; row++) {
    for (let factor = 0; factor < sums.length; factor++) {
      const label = groups[row][factor];
      let cell = sums[factor].get(label);
      if (!cell) sums[factor].set(label, (cell = { sum: 0 }));
      cell.sum += range[row][0];
    }
  }
  return sums;
}

export const figure = (value) =>
  Number(value.toPrecision(value < 100 ? 2 : 3)).toLocaleString("en-US", { maximumFractionDigits: 8 });
export const duration = (milliseconds) =>
  milliseconds < 1000 ? `${figure(milliseconds)} ms` : `${figure(milliseconds / 1000)} s`;
export const verdict = (target, isMet) => `${target}: ${isMet ? "met" : "MISSED"}`;
