import type { CodedTerm, Contrasts } from "../design/coding";
import type { Model } from "../design/model";
import type { Progress } from "../design/progress";
import type { Projection } from "../design/projection";
import type { Term } from "../design/terms";
import type { LeastSquares, LeastSquaresOptions, MixedModel } from "../linear/system";
import type { Group, GroupCondition, GroupPrior, ShrinkageModel } from "../shrinkage/model";
import type { StratumProblem } from "../shrinkage/precision";
import type { ErrorTerms } from "./error-terms";
import type { GeneralFitter } from "./general-fitter";
import type { OrthogonalFitter } from "./orthogonal-fitter";

/** What a term adds to a fit. */
export interface Effect {
  df: number;
  ss: number;
}

/** Least squares on the blocks and some terms. */
export interface Fitter {
  leastSquares(this: Fitter, terms: readonly CodedTerm[], options?: LeastSquaresOptions): LeastSquares;
  /** Each term given those before it. */
  sequential(this: Fitter, terms: readonly CodedTerm[], options?: LeastSquaresOptions): Effect[];
  /** Each of `tested` given all the other terms: its Type III sum of squares. */
  adjusted(
    this: Fitter,
    terms: readonly CodedTerm[],
    tested: readonly CodedTerm[],
    options?: LeastSquaresOptions,
  ): Effect[];
  /** Each block given the terms, and given the other blocks that are not nested in it. */
  blockEffects(this: Fitter, terms: readonly CodedTerm[], options?: LeastSquaresOptions): Effect[];
}

/** The scales of the Cauchy priors of Rouder, Morey, Speckman and Province (2012). */
export interface JzsPrior {
  scaleOf(term: Term): number;
  random: number;
  covariate: number;
}

/** A log marginal likelihood, up to a constant that all models of the same data and prior share. */
export interface LogMarginal {
  log: number;
  /** Its standard error; 0 where it is exact. */
  error: number;
}

/** How much work a sampled result may take. Exact ones are the same under both. */
export type Effort = "rough" | "full";

export interface MarginalLikelihood {
  /** `rough` spends little on a model that may not matter, and reports whatever error that leaves. */
  of(terms: readonly CodedTerm[], effort?: Effort): LogMarginal;
  /** About the multiplications that one model takes. */
  cost: number;
  /**
   * Where each term multiplies the likelihood by a factor of its own, given the error precision: the sum over all
   * the models that hold `held` and any of `optional`, each weighted by `logPrior` of its number of optional terms.
   */
  sumOver?(held: readonly CodedTerm[], optional: readonly CodedTerm[], logPrior: (count: number) => number): ModelSums;
}

/** For each optional term, the logs of prior × marginal likelihood, summed over the models with it and without it. */
export type ModelSums = { inside: number; outside: number }[];

export interface TermGroup extends Group {
  term: CodedTerm;
  prior: GroupPrior;
}

/** A model in which some terms are free, and groups of other terms' columns are shrunk (Hodges et al. 2007). */
export interface SmoothingPrior extends ShrinkageModel {
  contrasts: Contrasts;
  free: CodedTerm[];
  groups: TermGroup[];
  conditions: GroupCondition<TermGroup>[];
}

/** The posterior of one linear combination. Means are given less the response's offset. */
export interface Estimate {
  mean: number;
  /** `infinite` where its error term has too few DF. `not estimable` where it rests on a contrast that no data show. */
  sd: number | "infinite" | "not estimable" | "not converged";
  /** `not converged` where the draws could not pin a limit down, as when it falls between two modes. */
  limits: { lower: number; upper: number; probabilityPositive: number } | "not estimable" | "not converged";
}

export interface CellProbability {
  probability: number;
  /** Its standard error; null where the integration is exact. */
  error: number | null;
}

/** Independent, weighted draws of all the unknowns together. */
export interface JointDraws {
  weights: Float64Array;
  /** A row for each of the model's columns, with its value in each draw. */
  coefficients: Float64Array;
  /** For each random term, and last for the rows' own error: its variance component in each draw. */
  components: Float64Array[];
}

export interface Posterior {
  /** The posterior mean of each coefficient, and its E(DF|y). */
  means: Float64Array;
  columnDf: Float64Array;
  /** Each shrunk coefficient's size before shrinking, given the others. */
  unshrunk: Float64Array;
  /** The DF that each group would keep if nothing were shrunk. Empty cells make them fewer than its columns. */
  groupDfs: number[];
  /** The standard error of the E(DF|y) of each term that has groups; null where there is none to speak of. */
  errors: Map<CodedTerm, number> | null;
  /** The posterior mean SD of each error term; null where that is infinite. */
  errorSds: (number | null)[];
  /** For each robust term, the probability that each of its cells stands out; null for a cell that no data show. */
  outliers: Map<CodedTerm, (CellProbability | null)[]>;
  /** Typical variances of the random terms, in error variances. */
  randomVariances: number[];
  /** From joint draws of all the variances. Several projections are served in one pass. */
  estimate(projections: readonly Projection[], interval: number, onProgress?: Progress): Estimate[][];
  /** Passes on batches of draws, always the same ones. Only the columns of `terms` are sure to be filled, and a batch's arrays may be used again for the next. */
  drawJointly(terms: readonly CodedTerm[], addBatch: (draws: JointDraws) => void): void;
  /** Whether each combination is free of contrasts that no data show. */
  areEstimable(projection: Projection): boolean[];
}

/** Whether a posterior exists can be read from `problems`, one for each error term, before any work is spent on it. */
export interface PreparedPosterior {
  problems: StratumProblem[];
  /** `rough` is for a fit that is only set beside the main one. It gives E(DF|y) to 1% of the DF, or soon gives up. */
  solve(effort: Effort, onProgress?: Progress): Posterior;
}

/** A term that the data say nothing about once the blocks, or other terms, are fitted. */
export interface Omission {
  term: Term;
  /** The terms that it repeats; none if blocks confound it, or no single term does. */
  kept: Term[];
  isConfounded: boolean;
}

/** Everything that the analyses ask of a model. Nothing above this knows whether the design is balanced. */
export interface Engine extends Fitter {
  model: Model;
  /** The terms that can be estimated, with the DF that each adds to those before it. */
  terms: CodedTerm[];
  dfs: Map<CodedTerm, number>;
  omitted: Omission[];
  errorTerms: ErrorTerms;
  /** Whether each error term's stratum can be analysed by itself, as R's `Error()` does. */
  hasOrthogonalStrata: boolean;
  isBalanced: boolean;
  /** The rows that a balanced design with these blocks or random terms would have; null if there is none. */
  plannedRows: number | null;
  /** The terms fitted freely, as a function of the random terms' variances. */
  mixedModel(
    this: Engine,
    terms: readonly CodedTerm[],
    contrasts?: Contrasts,
  ): MixedModel & { contrasts: Contrasts; cost: number };
  /** The same prior gives the same one, so its integrals are shared. */
  marginalLikelihood(this: Engine, prior: JzsPrior): MarginalLikelihood;
  /** For this directory alone. The orthogonal path is taken wherever there is one. */
  paths: { orthogonal: OrthogonalFitter | null; general: GeneralFitter };
}
