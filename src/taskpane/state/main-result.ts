import type { AnalysisKind } from "../../excel/saved-format";
import type { SheetSource } from "../../input/sheet-source";
import type { Report } from "../../report/report";
import { runJob } from "../../worker/client";
import type { Stage } from "./use-task";

/** A run's main result, while the rest of it is still on its way. */
export interface MainResult {
  report: Report;
  /** Null once the extras are done or stopped. */
  skipExtras: (() => void) | null;
}

/** Extras that take less than this are waited for, so that a quick run does not flicker. */
const PATIENCE_MS = 400;

/** The whole report, or its main result if the user will not wait for the extras. */
export async function calculateReport(
  kind: AnalysisKind,
  source: SheetSource,
  stage: Stage,
  { showMain, drawEarly }: { showMain(main: MainResult): void; drawEarly(main: Report, signal: AbortSignal): void },
): Promise<{ report: Report; isWhole: boolean }> {
  const { signal, onProgress } = stage("Calculating");
  const job = new AbortController();
  signal.addEventListener("abort", () => job.abort(signal.reason));
  let timer: ReturnType<typeof setTimeout> | undefined;
  let shown: Report | undefined;
  const onMain = (report: Report) => {
    drawEarly(report, signal);
    timer = setTimeout(() => showMain({ report: (shown = report), skipExtras: () => job.abort() }), PATIENCE_MS);
  };
  try {
    return { report: await runJob(kind, source, { signal: job.signal, onProgress, onMain }), isWhole: true };
  } catch (error) {
    if (shown && job.signal.aborted && !signal.aborted) return { report: shown, isWhole: false };
    throw error;
  } finally {
    clearTimeout(timer);
    if (shown) showMain({ report: shown, skipExtras: null });
  }
}
