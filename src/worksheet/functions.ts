import { orRefusal, Refusal, requireFinite } from "../design/refusal";
import { createEngine } from "../engine/engine";
import { readRanges } from "../input/request";
import { effectsTable, modelsTable } from "../report/bayes-factor-tables";
import { checksTable } from "../report/check-words";
import { classicalTable, varianceTable } from "../report/classical-table";
import { adjustedMeansTable, pairsTable } from "../report/comparison-tables";
import { readingDetails, type Detail } from "../report/reading";
import { contrastsTable, differencesTable, meansTable, smoothedTable } from "../report/sanova-tables";
import { tableOf, toCells, type Table, type Value } from "../report/table";
import { CLOSED_FORM_CAUTION } from "../report/wording";
import { bayesFactorFunctions } from "./bayes-factor-functions";
import type { FunctionName } from "./declarations";
import { evidenceFunctions } from "./evidence-functions";
import { results, type CommonArguments } from "./results";
import { variationFunctions } from "./variation-functions";

function spilled<Args extends unknown[], Result>(
  resultOf: (...args: Args) => Result,
  table: (result: Result) => Table,
) {
  return (...args: Args): Value[][] => toCells(table(resultOf(...args)));
}

/** Excel often hides an error's message, so these give a refusal as text. */
function details(...[range, groups, options]: CommonArguments): Detail[] {
  const request = orRefusal(() => readRanges(range, groups, options));
  if (request instanceof Refusal) return [["Problem", request.message]];
  const engine = orRefusal(() => createEngine(request.design));
  if (engine instanceof Refusal) return [["Problem", engine.message], ...readingDetails(request, null)];
  const closedForm = engine.hasOrthogonalStrata
    ? `ANOVABF uses it by default. ${CLOSED_FORM_CAUTION} There, add method=jzs.`
    : "It does not exist for this design, so ANOVABF needs method=jzs.";
  return [...readingDetails(request, engine), ["Closed form", closedForm]];
}

function detailsTable(rows: Detail[]): Table {
  return tableOf(rows, [
    ["Item", "label", ([item]) => item],
    ["Value", "label", ([, value]) => value],
  ]);
}

/** The very code that Excel calls, less the Office edge. Ranges are 2-D arrays, and a refusal is thrown. */
export const worksheetFunctions = {
  ...bayesFactorFunctions(results.bayesFactor),
  "ANOVABF.MODELS": spilled(results.models, modelsTable),
  "ANOVABF.EFFECTS": spilled(results.models, effectsTable),
  ...evidenceFunctions,
  ANOVATABLE: spilled(results.classical, classicalTable),
  ANOVAMEANS: spilled(results.adjustedMeans, adjustedMeansTable),
  ANOVAPAIRS: spilled(results.pairs, pairsTable),
  ANOVACHECKS: spilled(results.checks, checksTable),
  ANOVAVARIANCE: spilled(results.variances, varianceTable),
  ANOVAINFO: spilled(details, detailsTable),
  SANOVA: spilled(results.sanova, smoothedTable),
  "SANOVA.CONTRASTS": spilled(results.contrasts, contrastsTable),
  "SANOVA.MEANS": spilled(results.means, meansTable),
  "SANOVA.COMPARE": spilled(results.differences, differencesTable),
  ...variationFunctions,
  "SANOVA.SIGMA": (...args: CommonArguments): number => requireFinite(results.errorSd(...args)),
} satisfies Record<FunctionName, unknown>;
