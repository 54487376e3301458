import type { Progress } from "../design/progress";
import { Refusal } from "../design/refusal";
import { widthOf, type Cells } from "../input/cell";
import type { Report } from "../report/report";
import { completed, type Completion, type FromWorker, type Job, type Piece, type ToWorker } from "./protocol";
import { workerScript } from "./script";

export interface RunOptions {
  signal?: AbortSignal;
  onProgress?: Progress;
  onMain?(report: Report): void;
}

/** Copying this many cells to the worker takes a few milliseconds, so the interface stays live. */
const CELLS_PER_MESSAGE = 20_000;

/** Runs jobs on one worker, one at a time. Cancelling the running job ends the worker; the next job starts another. */
export class WorkerQueue {
  private worker: Promise<Worker> | null = null;
  /** What the worker's slots still hold. */
  private held: readonly (Cells | null)[] = [];
  private tail: Promise<unknown> = Promise.resolve();

  /** Starts the worker ahead of the first job. If that fails, the job tries again and reports it. */
  prepare(): void {
    void this.start();
  }

  run(job: Job, ranges: readonly (Cells | null)[], options: RunOptions): Promise<unknown> {
    const { signal } = options;
    const result = this.tail.then(() => this.send(job, ranges, options));
    this.tail = result.catch(() => undefined);
    // A job that is cancelled while it waits need not wait for its turn to say so.
    return new Promise((resolve, reject) => {
      const abort = () => reject(signal?.reason);
      signal?.addEventListener("abort", abort);
      result.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
    });
  }

  private async send(job: Job, ranges: readonly (Cells | null)[], options: RunOptions): Promise<unknown> {
    const held = this.held;
    this.held = [];
    let pieces: Piece[] = [];
    let cellCount = 0;
    for (const [slot, rows] of ranges.entries()) {
      if (rows && rows === held[slot]) continue;
      if (!rows?.length) pieces.push({ slot, start: 0, rows });
      const height = Math.ceil(CELLS_PER_MESSAGE / Math.max(1, widthOf(rows ?? [])));
      for (let start = 0; rows && start < rows.length; start += height) {
        if (cellCount >= CELLS_PER_MESSAGE) {
          await this.ask({ pieces }, options);
          [pieces, cellCount] = [[], 0];
        }
        pieces.push({ slot, start, rows: rows.slice(start, start + height) });
        cellCount += Math.min(height, rows.length - start) * widthOf(rows);
      }
    }
    if (job.kind === "sheet" && !options.signal?.aborted) this.held = ranges;
    return this.ask({ pieces, job }, options);
  }

  private start(): Promise<Worker> {
    if (this.worker) return this.worker;
    const forget = () => (this.worker = null);
    const starting = workerScript().then((script) => Object.assign(new Worker(script), { onerror: forget }));
    starting.catch(forget);
    return (this.worker = starting);
  }

  private async ask(message: ToWorker, { signal, onProgress, onMain }: RunOptions): Promise<unknown> {
    const worker = await this.start();
    signal?.throwIfAborted();
    return new Promise((resolve, reject) => {
      let main: Report | undefined;
      const stop = (reason: unknown) => {
        worker.terminate();
        [this.worker, this.held] = [null, []];
        signal?.removeEventListener("abort", abort);
        reject(reason);
      };
      const abort = () => stop(signal?.reason);
      signal?.addEventListener("abort", abort);
      worker.onerror = (event) =>
        stop(new Error(`The calculation could not be run: ${event.message ?? "its code did not load"}.`));
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if (data.kind === "progress") return onProgress?.(data.fraction);
        if (data.kind === "main") {
          main = data.report;
          return onMain?.(main);
        }
        signal?.removeEventListener("abort", abort);
        if (data.kind === "done") resolve(main ? completed(data.result as Completion, main.sections) : data.result);
        else
          reject(
            data.kind === "failed"
              ? new Error(data.message)
              : new Refusal(data.refusal.code, data.refusal.cause, data.refusal),
          );
      };
      worker.postMessage(message);
    });
  }
}
