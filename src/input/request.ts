import type { BayesFactorMethod } from "../bayes-factor/method";
import type { Design } from "../design/design";
import { Refusal } from "../design/refusal";
import type { Comparison, SanovaModel } from "../sanova/model";
import { asCells, type Cell, type Cells } from "./cell";
import { readComparison } from "./comparison";
import { buildDesign, listedTerms } from "./design-options";
import { readObservations, type Observations } from "./observations";
import { Options } from "./options";
import { rangeRecords } from "./ranges";
import { readSanovaModel } from "./sanova-options";

/** Cells and options, read and validated. */
export interface Request {
  design: Design;
  skipped: number;
  notes: string[];
  method: BayesFactorMethod;
  sanova: SanovaModel;
  /** The probability inside an interval. */
  interval: number;
  /** The factors of the margin that `SANOVA.MEANS` lists; null for the cells. */
  by: number[] | null;
  /** From the options `compare`, `compare first`, `compare second` and `compare by`. */
  comparison: Comparison | null;
}

/** A worksheet function's argument: a range, a single value, or nothing. */
export type Argument = Cells | Cell | undefined;

export function buildRequest(observations: Observations, options: Options): Request {
  const design = buildDesign(observations, options);
  const { factors } = design;
  const isInterval = (value: number) => (value >= 0.5 && value <= 0.999) || (value >= 50 && value <= 99.9);
  const interval = options.number("interval", "a probability from 0.5 to 0.999, such as 0.95", isInterval) ?? 0.95;
  const by = [...new Set(listedTerms(options.find("by"), factors).flat())];
  const [compared, first, second, compareBy] = ["", " first", " second", " by"].map(
    (part) => options.find(`compare${part}`)?.value ?? null,
  );
  return {
    design,
    skipped: observations.skipped,
    notes: observations.notes,
    method: {
      kind: options.choice("method", ["closed", "jzs", "bic"]) ?? "closed",
      scale: options.number("scale", "a number from 0.001 to 1000", (scale) => scale >= 1e-3 && scale <= 1e3) ?? 0.5,
    },
    sanova: readSanovaModel(factors, options),
    interval: interval > 1 ? interval / 100 : interval,
    by: by.length ? by : null,
    comparison:
      (compared ?? first ?? second ?? compareBy)
        ? readComparison(factors, compared ?? factors[0].name, first, second, compareBy)
        : null,
  };
}

/** Reads a worksheet function's three common arguments. */
export function readRanges(range: Argument, groups: Argument, optionCells: Argument): Request {
  const [values, labels] = [asCells(range) ?? [], asCells(groups)];
  const lone = labels?.length === 1 && labels[0].length === 1 ? labels[0][0] : null;
  if (typeof lone === "string" && lone.includes("=")) {
    throw new Refusal(
      "option",
      'Options are the third argument. With no groups, leave the second empty, as in (A1:C9,,"method=jzs").',
    );
  }
  const options = new Options(asCells(optionCells));
  return buildRequest(readObservations(rangeRecords(values, labels, options), options), options);
}
