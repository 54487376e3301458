import { asCells, widthOf, type Cells } from "../input/cell";
import type { Argument } from "../input/request";
import type { Value } from "../report/table";
import { bayesFactorFunctions } from "../worksheet/bayes-factor-functions";
import { callByName } from "../worksheet/call";
import { FUNCTIONS } from "../worksheet/declarations";
import { WorkerQueue } from "./queue";

/** One-way data of this size take a few milliseconds: less than the trip to the worker. */
const MAX_CELLS_INLINE = 20_000;

/** Apart from the pane's, so that neither waits for the other. */
const queue = new WorkerQueue();

const QUICK = new Set<string>(FUNCTIONS.filter(({ isQuick }) => isQuick).map(({ name }) => name));

const NEEDS_FITTER = new Error("The cells' own sums of squares cannot answer this.");

/** The fitters are in the worker alone. They are half of the code, and their work has no bound. */
const quickFunctions = bayesFactorFunctions(() => {
  throw NEEDS_FITTER;
});

function isQuick(name: string, [range, groups]: (Cells | null)[]): boolean {
  const isOneWay = !groups || groups.length === 1 || widthOf(groups) === 1;
  return QUICK.has(name) && isOneWay && (range ? range.length * widthOf(range) : 0) <= MAX_CELLS_INLINE;
}

/** Runs a worksheet function here if it is sure to be quick, and otherwise in a worker, where it can be cancelled. */
export async function evaluateFormula(
  name: string,
  args: readonly Argument[],
  signal?: AbortSignal,
): Promise<Value[][]> {
  const ranges = args.map(asCells);
  try {
    if (isQuick(name, ranges)) return callByName(quickFunctions, name, ranges);
  } catch (error) {
    if (error !== NEEDS_FITTER) throw error;
  }
  return queue.run({ kind: "formula", name }, ranges, { signal }) as Promise<Value[][]>;
}
