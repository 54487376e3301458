import { asCells, countCells, type Cells } from "../input/cell";
import type { Argument } from "../input/request";
import type { Value } from "../report/table";
import { bayesFactorFunctions, bayesFactorWith } from "../worksheet/bayes-factor-functions";
import { callByName } from "../worksheet/call";
import { FUNCTIONS } from "../worksheet/declarations";
import { WorkerQueue } from "./queue";

/** Ranges of this size take a few milliseconds: less than the trip to the worker. */
const MAX_CELLS_INLINE = 20_000;

/** Apart from the pane's, so that neither waits for the other. */
const queue = new WorkerQueue();

export const prepareFormulas = (): void => queue.prepare();

const QUICK = new Set<string>(FUNCTIONS.filter(({ isQuick }) => isQuick).map(({ name }) => name));

const NEEDS_ENGINE = new Error("The cells' own sums of squares cannot answer this.");

/** The engine is in the worker alone. It is half of the code, and its work has no bound. */
const quickFunctions = bayesFactorFunctions(
  bayesFactorWith(() => {
    throw NEEDS_ENGINE;
  }),
);

const isSmall = (cells: Cells | null) => countCells(cells) <= MAX_CELLS_INLINE;

/** Runs a worksheet function here if it is sure to be quick, and otherwise in a worker, where it can be cancelled. */
export async function evaluateFormula(
  name: string,
  args: readonly Argument[],
  signal?: AbortSignal,
): Promise<Value[][]> {
  const ranges = args.map(asCells);
  try {
    if (QUICK.has(name) && ranges.every(isSmall)) return callByName(quickFunctions, name, ranges);
  } catch (error) {
    if (error !== NEEDS_ENGINE) throw error;
  }
  return queue.run({ kind: "formula", name }, ranges, { signal }) as Promise<Value[][]>;
}
