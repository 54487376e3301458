import type { Term } from "../design/terms";
import type { ErrorPrior, GroupPrior } from "../shrinkage/model";

/** An array gives a group label for each of the term's contrasts. */
export type Smoothing = "joint" | "separate" | "none" | "drop" | string[];

export interface DfCondition {
  /** Whole terms, or one group of a term: the user's label, or the contrast's number under `separate`. */
  members: { term: Term; group?: string }[];
  relation: "=" | "<=";
  df: number;
}

/** An array holds the user's own contrasts, each with a weight for every level. */
export type ContrastChoice = "helmert" | "polynomial" | number[][];

/** What the user asked for, with names resolved. Whether it suits the design is checked by the fit. */
export interface SanovaModel {
  /** For interactions without an entry in `termSmoothing`. Main effects without one are unsmoothed. */
  smoothing: "joint" | "separate";
  termSmoothing: Map<Term, Smoothing>;
  prior: GroupPrior;
  termPriors: Map<Term, GroupPrior>;
  errorPrior: ErrorPrior;
  conditions: DfCondition[];
  /** One for each treatment factor. */
  contrasts: ContrastChoice[];
}

/** Level `first` less level `second` of a factor, at each level of `by`. All are indices. */
export interface Comparison {
  factor: number;
  first: number;
  second: number;
  by: number | null;
}

/** As the options spell it. */
export function describePrior(prior: GroupPrior | ErrorPrior): string {
  if (prior.kind === "twopoint") return `twopoint(${prior.xi})`;
  return "a" in prior ? `${prior.kind}(${prior.a},${prior.b})` : prior.kind;
}
