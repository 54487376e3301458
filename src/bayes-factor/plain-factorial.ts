import { findCells, totalSs } from "../design/cells";
import { isRounding, type Design } from "../design/design";
import { LIMITS } from "../design/limits";
import { crossingSize } from "../design/margin";
import { sum } from "../numeric/sums";
import { FORMULAS } from "./closed-form";
import type { BayesFactorMethod } from "./method";

/** Whether the model is every interaction of some factors and nothing else, within the limits. */
function isPlainFactorial({ factors, covariates, blocks, random, subject, terms, order }: Design): boolean {
  if (covariates.length || blocks.length || random.length || subject) return false;
  const termCount = 2 ** factors.length - 1;
  const hasAllTerms = terms ? terms.length === termCount : !order || order >= factors.length;
  return hasAllTerms && termCount <= LIMITS.terms && crossingSize(factors) <= LIMITS.columns;
}

/**
 * The full model of a plain factorial fits each cell's own mean, so its Bayes factor by a formula needs no engine.
 * Null wherever it takes one to give the answer, or to say why there is none.
 */
export function logBf10OfCells(design: Design, { kind, nullTerms }: BayesFactorMethod): number | null {
  const { factors, response } = design;
  if (kind === "jzs" || (kind === "gbic" && factors.length > 1)) return null;
  if (nullTerms.length || !isPlainFactorial(design)) return null;
  const { minResidualDf, logBf10 } = FORMULAS[kind];
  const cells = findCells(response, factors);
  const residualSs = sum(cells.withinSs);
  const residualDf = response.length - cells.size;
  if (cells.size < crossingSize(factors) || residualDf < minResidualDf || isRounding(residualSs, design)) return null;
  const explainedSs = Math.max(0, totalSs(cells) - residualSs);
  return logBf10({ explainedSs, modelDf: cells.size - 1, residualSs, residualDf });
}
