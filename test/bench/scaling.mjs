import { worksheetFunctions as fn } from "../../dist/package/index.js";
import { table } from "../support/markdown.mjs";
import {
  duration,
  factorial,
  figure,
  inOwnProcess,
  labelled,
  peakMegabytes,
  perturbed,
  repeatedMeasures,
  time,
  verdict,
} from "./measure.mjs";

const SIZES = {
  rows: ["100,000 to 1,000,000 rows", (large) => labelled(factorial([4, 5, 5], large ? 10_000 : 1000))],
  cells: ["400 to 4,096 cells", (large) => factorial(large ? [64, 64] : [20, 20], 2)],
  groups: ["10,000 to 100,000 groups", (large) => labelled(factorial([large ? 100_000 : 10_000], 3))],
  subjects: ["5,000 to 50,000 subjects", (large) => repeatedMeasures(large ? 50_000 : 5000, 0)],
  dropouts: ["The same, 2% of values lost", (large) => repeatedMeasures(large ? 50_000 : 5000, 0.02)],
};
/** How many times the time and the memory may grow, for ten times the input. */
const targetOf = (kind) => (kind === "groups" ? 12 : 15);
const GROWTH = [
  ["rows", "SANOVA", ""],
  ["rows", "ANOVABF.MODELS", ""],
  ["cells", "SANOVA", "smooth=separate"],
  ["cells", "SANOVA.MEANS", ""],
  ["cells", "SANOVA.MEANS", "smooth=separate"],
  ["cells", "ANOVABF.MODELS", ""],
  ["groups", "ANOVABF.LOG", ""],
  ["groups", "ANOVABF.LOG", "method=jzs"],
  ...["subjects", "dropouts"].flatMap((kind) =>
    ["ANOVATABLE", "ANOVABF.MODELS", "SANOVA"].map((name) => [kind, name, "subject=A"]),
  ),
];
const rows = (count, row) => Array.from({ length: count }, (_, i) => row(i));
const PAST_LIMITS = {
  "1,100,000 rows": () => [rows(1_100_000, (i) => [i]), rows(1_100_000, (i) => [i % 7])],
  "1,000,000 groups": () => [rows(1_000_000, (i) => [i]), rows(1_000_000, (i) => [i])],
  "65 group columns": () => [rows(8192, (i) => [i]), rows(8192, (i) => rows(65, (column) => (i >> (column % 13)) & 1))],
  "13 factors": () => factorial(Array(13).fill(2), 1),
  "a billion cells": () => [rows(1000, (i) => [i]), rows(1000, (i) => [i, i, i])],
  "3,600 unequal cells": () => factorial([60, 60], (cell) => 1 + (cell % 5)),
  "7.8 million models": () => factorial(Array(6).fill(2), 2),
};

function measureGrowth(index, size) {
  const [kind, name, options] = GROWTH[index];
  const data = SIZES[kind][1](size === "large");
  fn[name](...data, options);
  const megabytes = peakMegabytes();
  return {
    megabytes,
    milliseconds: time(
      () => perturbed(data),
      (input) => fn[name](...input, options),
      9,
    ),
  };
}

function measureRefusal(name) {
  const data = PAST_LIMITS[name]();
  // Otherwise the garbage from making the data may be collected during the call, and take longer than it does.
  globalThis.gc();
  const start = performance.now();
  try {
    fn["ANOVABF.MODELS"](...data);
  } catch (error) {
    if (error.code === "limit") return performance.now() - start;
  }
  throw new Error(`${name} was not refused as past a limit.`);
}

const growthOf = inOwnProcess(import.meta.url, measureGrowth);
const refusalTimeOf = inOwnProcess(import.meta.url, measureRefusal);

export function benchScaling() {
  const row = table("Growth", "Input", "Work", "Time", "Ratio", "Peak memory, data included", "Target");
  GROWTH.forEach(([kind, name, options], index) => {
    const [small, large] = ["small", "large"].map((size) => growthOf(index, size));
    const ratio = large.milliseconds / small.milliseconds;
    const target = targetOf(kind);
    const isMet = ratio <= target && large.megabytes <= target * small.megabytes;
    const [times, memory] = [
      `${duration(small.milliseconds)} to ${duration(large.milliseconds)}`,
      `${figure(small.megabytes)} to ${figure(large.megabytes)} MB`,
    ];
    row(
      SIZES[kind][0],
      `\`${name}\`${options && `, ${options}`}`,
      times,
      figure(ratio),
      memory,
      verdict(`at most ${target}`, isMet),
    );
  });
  const refusalRow = table("Past a limit, under a 512 MB heap", "Input", "Refused in");
  for (const name of Object.keys(PAST_LIMITS)) refusalRow(name, duration(refusalTimeOf(name)));
}
