import { fullModelBayesFactor } from "../bayes-factor/bayes-factor";
import { compareModels, type ModelComparison } from "../bayes-factor/comparison";
import { testableFit, type ClassicalAnova } from "../classical/anova";
import { varianceComponents, type VarianceComponent } from "../classical/variances";
import { Refusal } from "../design/refusal";
import { createEngine } from "../engine/engine";
import { asCells, isBlank, type Cell } from "../input/cell";
import { readComparison } from "../input/comparison";
import { readRanges, type Argument, type Request } from "../input/request";
import { checksOf, describeChecks, type CheckResult } from "../report/check-words";
import { anovaOf } from "../report/classical-table";
import { Comparisons, type MeansResult, type PairsResult } from "../report/comparisons";
import {
  pendingContrasts,
  pendingDifferences,
  pendingMeans,
  resolve,
  type ContrastResult,
  type Differences,
  type Means,
} from "../sanova/estimates";
import { smoothedAnova, type SmoothedRow } from "../sanova/smoothed-anova";
import { bayesFactorWith } from "./bayes-factor-functions";
import { evidenceResults } from "./evidence-functions";
import { sharedFit } from "./shared-fit";
import { variation } from "./variation-functions";

/** The three arguments that most functions take. */
export type CommonArguments = [range: Argument, groups?: Argument, options?: Argument];

const read = (...[range, groups, options]: CommonArguments) => readRanges(range, groups, options);

const fitOf = ({ design }: Request) => testableFit(createEngine(design));
const comparisonsOf = (request: Request) => new Comparisons(request, fitOf(request));

function oneCell(argument: Argument, name: string): Cell {
  const cells = asCells(argument)?.flat() ?? [];
  if (cells.length <= 1 && (name === "by" || !isBlank(cells[0]))) return cells[0] ?? null;
  throw new Refusal("option", `The argument ${name} must be one name or cell.`, {
    advice: 'Write it as in (…, "supp", "OJ", "VC", "dose").',
  });
}

/** Each analysis as plain, typed data. They take the worksheet functions' arguments, and a refusal is thrown. */
export const results = {
  bayesFactor: bayesFactorWith((design, method) => fullModelBayesFactor(createEngine(design), method)),
  ...evidenceResults,

  models(...args: CommonArguments): ModelComparison {
    const { design, method } = read(...args);
    return compareModels(createEngine(design), method);
  },

  classical: (...args: CommonArguments): ClassicalAnova => anovaOf(read(...args)),

  adjustedMeans: (...args: CommonArguments): MeansResult => comparisonsOf(read(...args)).means(),

  pairs: (...args: CommonArguments): PairsResult => comparisonsOf(read(...args)).pairs(),

  checks(...args: CommonArguments): CheckResult[] {
    const request = read(...args);
    return describeChecks(request, checksOf(request, fitOf(request)));
  },

  variances: (...args: CommonArguments): VarianceComponent[] => varianceComponents(createEngine(read(...args).design)),

  sanova: (...args: CommonArguments): SmoothedRow[] => smoothedAnova(sharedFit(read(...args))),

  contrasts(...args: CommonArguments): ContrastResult[] {
    const request = read(...args);
    const fit = sharedFit(request);
    return resolve(fit, pendingContrasts(fit, request.interval), request.interval);
  },

  means(...args: CommonArguments): Means {
    const request = read(...args);
    const fit = sharedFit(request);
    return resolve(fit, pendingMeans(fit, request.by), request.interval);
  },

  differences(
    range: Argument,
    groups: Argument,
    factor: Argument,
    first: Argument,
    second: Argument,
    by?: Argument,
    options?: Argument,
  ): Differences {
    const request = read(range, groups, options);
    const { design, interval } = request;
    const comparison = readComparison(
      design.factors,
      oneCell(factor, "factor"),
      oneCell(first, "first"),
      oneCell(second, "second"),
      oneCell(by, "by"),
    );
    const fit = sharedFit(request);
    return resolve(fit, pendingDifferences(fit, comparison, interval), interval);
  },

  variation,

  /** With random terms, of the rows' own error. */
  errorSd(...args: CommonArguments): number {
    const sd = sharedFit(read(...args)).posterior.errorSds.at(-1);
    if (typeof sd === "number") return sd;
    throw new Refusal("improper", "With one DF for the error, the posterior mean of its SD is infinite.", {
      advice: "Add replicates, or use error prior=flat.",
      remedies: [{ label: "Use the flat error prior", options: [["error prior", "flat"]] }],
    });
  },
};
