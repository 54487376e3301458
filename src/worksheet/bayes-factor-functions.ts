import { closedFormLogBf10 } from "../bayes-factor/closed-form";
import type { BayesFactorMethod } from "../bayes-factor/method";
import { logBf10OfCells } from "../bayes-factor/plain-factorial";
import type { Design } from "../design/design";
import { Refusal } from "../design/refusal";
import { asCells } from "../input/cell";
import { cellNumber } from "../input/numbers";
import { readForBayesFactor, type Argument } from "../input/request";
import { fitsNumber } from "../report/wording";

/** Finds a Bayes factor by fitting the model. `error` is BF10's relative standard error. */
type Fit = (design: Design, method: BayesFactorMethod) => { logBf10: number; error: number };

/** The full model against the null model, by default in closed form. */
export function bayesFactorWith(fit: Fit) {
  return (range: Argument, groups?: Argument, options?: Argument): ReturnType<Fit> => {
    const { design, method } = readForBayesFactor(range, groups, options);
    const logBf10 = logBf10OfCells(design, method);
    return logBf10 === null ? fit(design, method) : { logBf10, error: 0 };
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

/** The functions that return one Bayes factor. They load first, so they keep clear of the engine's and the tables' code. */
export function bayesFactorFunctions(bayesFactor: ReturnType<typeof bayesFactorWith>) {
  return {
    ANOVABF: (range: Argument, groups?: Argument, options?: Argument): number =>
      fromLog(bayesFactor(range, groups, options).logBf10, "Use ANOVABF.LOG."),
    "ANOVABF.LOG": (range: Argument, groups?: Argument, options?: Argument): number =>
      bayesFactor(range, groups, options).logBf10,
    "ANOVABF.F": fromF,
  };
}
