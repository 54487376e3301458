import { Refusal } from "../../design/refusal";
import { areaAddress } from "../../excel/address";
import { ANALYSIS_NAMES, checksumOfOptions } from "../../excel/saved-format";
import { loadSetup, previewOf } from "./setup";

export type SavedStatus =
  { state: "current" | "outdated"; description: string; problem?: string } | { state: "broken"; problem: string };

/** Whether a saved analysis still describes its data and its options table. */
export async function checkSaved(sheetId: string, signal: AbortSignal): Promise<SavedStatus> {
  try {
    const { setup, analysis } = await loadSetup(sheetId, { signal });
    const { reading, problem } = await previewOf(setup);
    const optionsChanged = (await checksumOfOptions(setup.options)) !== analysis.optionsChecksum;
    const dataChanged = reading?.fingerprint !== analysis.fingerprint;
    const change = `The ${optionsChanged ? "options on the sheet" : "data"} have changed since this was run.`;
    return {
      state: optionsChanged || dataChanged ? "outdated" : "current",
      description: `${ANALYSIS_NAMES[setup.kind]} of ${setup.data.sheetName}!${areaAddress(setup.data.area)}`,
      problem: problem?.message ?? (optionsChanged || dataChanged ? change : undefined),
    };
  } catch (error) {
    if (error instanceof Refusal) return { state: "broken", problem: error.message };
    throw error;
  }
}
