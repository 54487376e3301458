import { Refusal } from "../../design/refusal";
import { areaAddress } from "../../excel/address";
import { ANALYSIS_NAMES } from "../../excel/saved-format";
import { loadSetup, previewOf } from "./setup";

export type SavedStatus =
  { state: "current" | "outdated"; description: string; problem?: string } | { state: "broken"; problem: string };

/** Whether a saved analysis still describes its data. */
export async function checkSaved(sheetId: string, signal: AbortSignal): Promise<SavedStatus> {
  try {
    const { setup, fingerprint } = await loadSetup(sheetId, { signal });
    const { reading, problem } = await previewOf(setup);
    return {
      state: reading?.fingerprint === fingerprint ? "current" : "outdated",
      description: `${ANALYSIS_NAMES[setup.kind]} of ${setup.data.sheetName}!${areaAddress(setup.data.area)}`,
      problem: problem?.message,
    };
  } catch (error) {
    if (error instanceof Refusal) return { state: "broken", problem: error.message };
    throw error;
  }
}
