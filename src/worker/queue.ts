import { countCells, widthOf, type Cells } from "../input/cell";
import { sumOf } from "../numeric/sums";
import { Connection, type RunOptions } from "./connection";
import type { Job, Piece } from "./protocol";

type Ranges = readonly (Cells | null)[];

/** Copying this many cells to the worker takes a few milliseconds, so the interface stays live. */
const CELLS_PER_MESSAGE = 20_000;

/** Such a job rests on nothing that the worker holds, so it can be sent while others are still running. */
const isOneMessage = (job: Job, ranges: Ranges) =>
  job.kind === "formula" && sumOf(ranges, countCells) < CELLS_PER_MESSAGE;

/** Sends jobs and their ranges to one worker, which runs them one at a time. */
export class WorkerQueue {
  private readonly connection = new Connection();
  /** What the worker's slots held when it had been ended so many times. */
  private held: { ranges: Ranges; endings: number } | null = null;
  /** The end of every job so far, and of the last one that had the worker to itself. */
  private allEnded: Promise<unknown> = Promise.resolve();
  private soleEnded = this.allEnded;

  /** Starts the worker ahead of the first job. If that fails, the job tries again and reports it. */
  prepare(): void {
    this.connection.start().catch(() => {});
  }

  run(job: Job, ranges: Ranges, options: RunOptions): Promise<unknown> {
    const { signal } = options;
    const isSole = !isOneMessage(job, ranges);
    const result = (isSole ? this.allEnded : this.soleEnded).then(() => this.send(job, ranges, options));
    this.allEnded = Promise.allSettled([this.allEnded, result]).then(() => {});
    if (isSole) this.soleEnded = this.allEnded;
    // A job that is cancelled while it waits need not wait for its turn to say so.
    return new Promise((resolve, reject) => {
      const abort = () => reject(signal?.reason);
      signal?.addEventListener("abort", abort);
      result.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
    });
  }

  private async send(job: Job, ranges: Ranges, options: RunOptions): Promise<unknown> {
    const { connection } = this;
    const held = this.held?.endings === connection.endings ? this.held.ranges : [];
    this.held = null;
    let pieces: Piece[] = [];
    let cellCount = 0;
    for (const [slot, rows] of ranges.entries()) {
      if (rows && rows === held[slot]) continue;
      if (!rows?.length) pieces.push({ slot, start: 0, rows });
      const height = Math.ceil(CELLS_PER_MESSAGE / Math.max(1, widthOf(rows ?? [])));
      for (let start = 0; rows && start < rows.length; start += height) {
        if (cellCount >= CELLS_PER_MESSAGE) {
          await connection.ask({ pieces }, options);
          [pieces, cellCount] = [[], 0];
        }
        pieces.push({ slot, start, rows: rows.slice(start, start + height) });
        cellCount += Math.min(height, rows.length - start) * widthOf(rows);
      }
    }
    if (job.kind === "sheet" && !options.signal?.aborted) this.held = { ranges, endings: connection.endings };
    return connection.ask({ pieces, job }, options);
  }
}
