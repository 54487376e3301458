// Prints the tables of docs/validation.md. Arguments choose parts: selection, shrinkage, calibration, robustness.
import { validateCalibration } from "./calibration.mjs";
import { validateRobustness } from "./robustness.mjs";
import { validateSelection } from "./selection.mjs";
import { validateShrinkage } from "./shrinkage.mjs";

const parts = {
  selection: validateSelection,
  shrinkage: validateShrinkage,
  calibration: validateCalibration,
  robustness: validateRobustness,
};
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) await parts[name]();
