import type { BayesFactorMethod } from "../bayes-factor/method";
import type { Design } from "../design/design";
import type { Comparison } from "../design/projection";
import { Refusal } from "../design/refusal";
import type { SanovaModel } from "../sanova/model";
import { readMethod } from "./bayes-factor-options";
import { asCells, type Cell, type Cells } from "./cell";
import { readComparison } from "./comparison";
import { buildDesign } from "./design-options";
import { readMeansChoices, type MeansChoices } from "./means-options";
import { readObservations, type Observations } from "./observations";
import { Options } from "./options/options";
import { rangeRecords } from "./ranges";
import { readSanovaModel } from "./sanova-options";

/** Cells and options, read and validated. */
export interface Request extends MeansChoices {
  design: Design;
  original: Observations["original"];
  skipped: number;
  notes: string[];
  method: BayesFactorMethod;
  sanova: SanovaModel;
  /** The probability inside an interval. */
  interval: number;
  /** From the options `compare`, `compare first`, `compare second` and `compare by`. */
  comparison: Comparison | null;
}

/** A worksheet function's argument: a range, a single value, or nothing. */
export type Argument = Cells | Cell | undefined;

export function buildRequest(
  observations: Observations,
  options: Options,
  defaultMethod?: BayesFactorMethod["kind"],
): Request {
  const design = buildDesign(observations, options);
  const { factors } = design;
  const [compared, first, second, compareBy] = (
    ["compare", "compare first", "compare second", "compare by"] as const
  ).map((key) => options.get(key) ?? null);
  const method = readMethod(design, options, defaultMethod);
  const sanova = readSanovaModel(design, options);
  const { by, pairs, axis } = readMeansChoices(design, options);
  return {
    design,
    original: observations.original,
    skipped: observations.skipped,
    notes: observations.notes,
    method,
    sanova,
    interval: options.get("interval"),
    by,
    pairs,
    axis,
    comparison:
      (compared ?? first ?? second ?? compareBy)
        ? readComparison(factors, compared ?? factors[0]?.name ?? "", first, second, compareBy)
        : null,
  };
}

function readArguments(range: Argument, groups: Argument, optionCells: Argument) {
  const values = asCells(range) ?? [];
  const labels = asCells(groups);
  const lone = labels?.length === 1 && labels[0].length === 1 ? labels[0][0] : null;
  if (typeof lone === "string" && lone.includes("=")) {
    throw new Refusal("option", "Options are the third argument.", {
      advice: 'With no groups, leave the second empty, as in (A1:C9,,"method=jzs").',
    });
  }
  const options = new Options(asCells(optionCells));
  return { observations: readObservations(rangeRecords(values, labels, options), options), options };
}

/** Reads a worksheet function's three common arguments. */
export function readRanges(range: Argument, groups: Argument, optionCells: Argument): Request {
  const { observations, options } = readArguments(range, groups, optionCells);
  return buildRequest(observations, options);
}

/** The same for one Bayes factor. The other analyses' choices are read only to check options that were given. */
export function readForBayesFactor(...args: Parameters<typeof readRanges>): Pick<Request, "design" | "method"> {
  const { observations, options } = readArguments(...args);
  if (!options.isEmpty) return buildRequest(observations, options, "closed");
  const design = buildDesign(observations, options);
  return { design, method: readMethod(design, options, "closed") };
}
