import type { Progress } from "../design/progress";
import { Refusal } from "../design/refusal";
import type { Report } from "../report/report";
import { completed, type Completion, type FromWorker, type ToWorker } from "./protocol";
import { workerScript } from "./script";

export interface RunOptions {
  signal?: AbortSignal;
  onProgress?: Progress;
  onMain?(report: Report): void;
}

interface Question extends RunOptions {
  message: ToWorker;
  main?: Report;
  resolve(result: unknown): void;
  reject(reason: unknown): void;
}

/**
 * One worker, which answers messages in the order that they were sent. Cancelling the one that it is working on ends
 * it, and those that were waiting go to a new one.
 */
export class Connection {
  /** How many workers have ended. What one was sent is lost with it. */
  endings = 0;
  private worker: Worker | null = null;
  private readonly unanswered: Question[] = [];

  async start(): Promise<Worker> {
    const script = await workerScript();
    return (this.worker ??= Object.assign(new Worker(script), {
      onmessage: ({ data }: MessageEvent<FromWorker>) => this.receive(data),
      onerror: ({ message }: ErrorEvent) =>
        this.end(new Error(`The calculation could not be run: ${message ?? "its code did not load"}.`)),
    }));
  }

  async ask(message: ToWorker, options: RunOptions): Promise<unknown> {
    const { signal } = options;
    let worker;
    // The worker may be ended during the wait.
    do worker = await this.start();
    while (worker !== this.worker);
    signal?.throwIfAborted();
    const onAbort = () => this.endIfCancelled();
    signal?.addEventListener("abort", onAbort);
    return new Promise((resolve, reject) => {
      worker.postMessage(message);
      this.unanswered.push({ ...options, message, resolve, reject });
    }).finally(() => signal?.removeEventListener("abort", onAbort));
  }

  private receive(data: FromWorker): void {
    const [question] = this.unanswered;
    if (data.kind === "progress") return question.onProgress?.(data.fraction);
    if (data.kind === "main") {
      question.main = data.report;
      return question.onMain?.(data.report);
    }
    this.unanswered.shift();
    const { main, resolve, reject } = question;
    if (data.kind === "done") resolve(main ? completed(data.result as Completion, main.sections) : data.result);
    else if (data.kind === "failed") reject(new Error(data.message));
    else reject(new Refusal(data.refusal.code, data.refusal.cause, data.refusal));
    this.endIfCancelled();
  }

  private endIfCancelled(): void {
    const signal = this.unanswered[0]?.signal;
    if (signal?.aborted) this.end(signal.reason);
  }

  private end(reason: unknown): void {
    // An answer may already be on its way.
    if (this.worker) Object.assign(this.worker, { onmessage: null, onerror: null }).terminate();
    this.worker = null;
    this.endings++;
    const [current, ...waiting] = this.unanswered.splice(0);
    current?.reject(reason);
    for (const question of waiting) this.ask(question.message, question).then(question.resolve, question.reject);
  }
}
