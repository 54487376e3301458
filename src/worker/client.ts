import type { SheetSource } from "../input/sheet-source";
import type { RunOptions } from "./connection";
import type { SheetJobResults } from "./protocol";
import { WorkerQueue } from "./queue";

const queue = new WorkerQueue();

export const prepareJobs = (): void => queue.prepare();

/** Runs one of the pane's jobs in the worker, which keeps the last grid that it was sent. */
export function runJob<Name extends keyof SheetJobResults>(
  name: Name,
  source: SheetSource,
  options: RunOptions = {},
): Promise<SheetJobResults[Name]> {
  const { cells, ...grid } = source.grid;
  const job = {
    kind: "sheet",
    name,
    source: { grid, arrangement: source.arrangement, options: source.options },
  } as const;
  return queue.run(job, [cells], options) as Promise<SheetJobResults[Name]>;
}
