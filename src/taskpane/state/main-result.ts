import type { Illustrated } from "../../excel/report-sheet";
import type { AnalysisKind } from "../../excel/saved-format";
import type { SheetSource } from "../../input/sheet-source";
import type { Report } from "../../report/report";
import { runJob } from "../../worker/client";
import { illustrator } from "./illustrate";
import type { Stage } from "./use-task";

/** A run's main result, while the rest of it is still on its way. */
export interface MainResult {
  report: Report;
  /** Null once the extras are done or stopped. */
  skipExtras: (() => void) | null;
}

/** Extras that take less than this are waited for, so that a quick run does not flicker. */
const PATIENCE_MS = 400;

/** The whole report with its pictures, or its main result if the user will not wait for the extras. */
export async function calculateReport(
  kind: AnalysisKind,
  source: SheetSource,
  stage: Stage,
  showMain: (main: MainResult) => void,
): Promise<{ illustrated: Illustrated; isWhole: boolean }> {
  const { signal, onProgress } = stage("Calculating");
  const illustrate = illustrator();
  const job = new AbortController();
  signal.addEventListener("abort", () => job.abort(signal.reason));
  let timer: ReturnType<typeof setTimeout> | undefined;
  let shown: Report | undefined;
  const onMain = (report: Report) => {
    // A figure that cannot be drawn now fails again below.
    illustrate(report, signal).catch(() => {});
    timer = setTimeout(() => showMain({ report: (shown = report), skipExtras: () => job.abort() }), PATIENCE_MS);
  };
  let report: Report;
  try {
    report = await runJob(kind, source, { signal: job.signal, onProgress, onMain });
  } catch (error) {
    if (!shown || !job.signal.aborted || signal.aborted) throw error;
    report = shown;
  } finally {
    clearTimeout(timer);
    if (shown) showMain({ report: shown, skipExtras: null });
  }
  return { illustrated: await illustrate(report, stage("Drawing the figures").signal), isWhole: report !== shown };
}
