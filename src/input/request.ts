import type { BayesFactorMethod } from "../bayes-factor/method";
import type { Design } from "../design/design";
import type { OptionRow } from "../design/refusal";
import type { Comparison, SanovaModel } from "../sanova/model";

/** Cells and options, read and validated. */
export interface Request {
  design: Design;
  /** The options given, in their standard spelling. */
  options: OptionRow[];
  /** Rows left out because their value is missing or their label is blank. */
  skippedRows: number;
  method: BayesFactorMethod;
  sanova: SanovaModel;
  /** The probability inside an interval. */
  interval: number;
  /** The factors of the margin that `SANOVA.MEANS` lists; null for the cells. */
  by: number[] | null;
  /** From the options `compare`, `compare first`, `compare second` and `compare by`. */
  comparison: Comparison | null;
}
