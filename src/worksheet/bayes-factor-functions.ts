import { fullModelBayesFactor } from "../bayes-factor/bayes-factor";
import { closedFormLogBf10 } from "../bayes-factor/closed-form";
import { buildModel, type Model } from "../design/model";
import { Refusal } from "../design/refusal";
import { LazyEngine } from "../engine/lazy-engine";
import type { Paths } from "../engine/types";
import { asCells } from "../input/cell";
import { cellNumber } from "../input/numbers";
import { readRanges, type Argument } from "../input/request";
import { fitsNumber } from "../report/wording";

type ChoosePaths = (model: Model) => Paths;

/** The full model against the null model, by default in closed form. `error` is BF10's relative standard error. */
export function bayesFactorWith(choosePaths: ChoosePaths) {
  return (range: Argument, groups?: Argument, options?: Argument): { logBf10: number; error: number } => {
    const { design, method } = readRanges(range, groups, options, "closed");
    return fullModelBayesFactor(new LazyEngine(buildModel(design), choosePaths), method);
  };
}

function fromLog(log: number, remedy: string): number {
  if (fitsNumber(log)) return Math.exp(log);
  throw new Refusal(
    "limit",
    `The Bayes factor is too ${log > 0 ? "large" : "small"} for a number: ln BF10 = ${Number(log.toPrecision(8))}.`,
    { advice: remedy },
  );
}

function numberArgument(argument: Argument, name: string, least: number, isWhole: boolean): number {
  const cells = asCells(argument)?.flat() ?? [];
  const value = cells.length === 1 ? cellNumber(cells[0]) : NaN;
  if (value >= least && value < 1e15 && (!isWhole || Number.isInteger(value))) return value;
  throw new Refusal("data", `${name} must be one ${isWhole ? "whole " : ""}number from ${least} up to 1E+15.`);
}

function fromF(f: Argument, df1: Argument, df2: Argument): number {
  const ratio = numberArgument(f, "f", 0, false);
  const modelDf = numberArgument(df1, "df1", 1, true);
  const residualDf = numberArgument(df2, "df2", 2, true);
  const log = closedFormLogBf10({ explainedSs: ratio * modelDf, modelDf, residualSs: residualDf, residualDf });
  return fromLog(log, "Report its log, which ANOVABF.LOG gives from the data.");
}

/** The functions that return one Bayes factor. They load first, so they keep clear of the fitters' and tables' code. */
export function bayesFactorFunctions(choosePaths: ChoosePaths) {
  const bayesFactor = bayesFactorWith(choosePaths);
  return {
    ANOVABF: (range: Argument, groups?: Argument, options?: Argument): number =>
      fromLog(bayesFactor(range, groups, options).logBf10, "Use ANOVABF.LOG."),
    "ANOVABF.LOG": (range: Argument, groups?: Argument, options?: Argument): number =>
      bayesFactor(range, groups, options).logBf10,
    "ANOVABF.F": fromF,
  };
}
