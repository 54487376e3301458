import { cumulate, indexAt } from "../numeric/quasi-random";
import type { Random } from "../numeric/random";
import {
  gammaOddsPrior,
  shrinkageRule,
  shrinkageMoments,
  type Likelihood,
  type QuadratureRule,
  type Shrinkage,
} from "../numeric/shrinkage";
import type { Group, Outlier } from "./model";
import type { Alternative, AlternativeGiven } from "./robust-set";

/** A group with what the data say about it. */
export interface Member extends Omit<Likelihood, "signal"> {
  group: Group;
  /** The sum of squares of the group's contrasts. Their likelihood has the factor exp(−w · τ · ss / 2). */
  ss: number;
  /** Where given, its posterior at each τ is kept here, for the other problems that it is a member of. */
  integrals?: Map<number, Conditional>;
  /** Set where a DF condition leaves the shrinkage no freedom. */
  fixedShrinkage?: number;
  /** Of a robust term. */
  alternatives?: Alternative[];
}

/**
 * Writes one draw of each member's shrinkage w. `uniform` is a quasi-random number to steer it by. A robust term also
 * returns its outlier, if it has one.
 */
export type ShrinkageSampler = Sampler<void> | Sampler<Outlier | undefined>;
type Sampler<Result> = (uniform: number, random: Random, shrinkages: Float64Array) => Result;

/** The posterior of a set's shrinkages w, given the error precision τ. */
export interface Conditional {
  /** The set's factor in the posterior of τ. */
  logMass: number;
  /** The quadrature's estimate of its own error. */
  error: number;
  means: readonly number[];
  /** Members by members, row-major. */
  covariance?(): ArrayLike<number>;
  /** A quadrature rule for one member's shrinkage. */
  marginal?(member: number): Pick<QuadratureRule, "values" | "weights">;
  /** A robust term has no single shrinkage. It has these in place of `covariance` and `marginal`. */
  alternatives?: AlternativeGiven[];
  sampler(): ShrinkageSampler;
  /** A lone group draws several at once, into the places of `shrinkages` that `draws` lists. */
  drawAll?(uniforms: Float64Array, draws: readonly number[], shrinkages: Float64Array): void;
}

/** How a set's factor, times τ^(DF/2), behaves for large τ: like τ^exponent · exp(−τ · floorSs / 2). */
export interface Tail {
  floorSs: number;
  exponent: number;
}

/** Groups whose shrinkages are, given τ, independent of all others: one group, or those under one DF condition. */
export interface GroupSet {
  members: Member[];
  tail: Tail;
  /** Where `given` is slow, a quick approximation to its `logMass`, which shows where τ's posterior lies. */
  scan?(precision: number): number;
  given(precision: number, tolerance: number): Conditional;
}

/** The shrinkage that a group gets at a nominal shrinkage w, when its columns hold `gain` times the usual information. */
export function effectiveShrinkage({ gain }: { gain: number }, w: number): number {
  return w / (w + gain * (1 - w));
}

export const groupDf = ({ group }: Member): number => group.columns.length;

/** A member's shrinkage given τ, in an experiment of `rowCount` rows. */
export function shrinkageGiven(member: Member, precision: number, rowCount: number): Shrinkage {
  const { halfDf, gain, ss } = member;
  return { prior: shrinkagePrior(member, precision * rowCount), halfDf, gain, signal: (precision * ss) / 2, tilt: 0 };
}

export const FLAT = { keptPower: 1, smoothedPower: 1, rate: 0, logScale: 0 };

function shrinkagePrior(member: Member, contrastPrecision: number): Shrinkage["prior"] {
  if (member.fixedShrinkage !== undefined) return { values: [member.fixedShrinkage] };
  const { prior } = member.group;
  switch (prior.kind) {
    case "flat":
      return FLAT;
    case "given":
      return prior.density;
    case "beta":
      return { ...FLAT, keptPower: prior.a, smoothedPower: prior.b };
    case "gamma":
      // η = Nτ · w/u
      return gammaOddsPrior(prior.a, prior.b * contrastPrecision);
    case "twopoint":
      return { values: [1 - prior.xi / groupDf(member), prior.xi / groupDf(member)] };
  }
}

export function memberTail(member: Member): Tail {
  const { ss, halfDf } = member;
  const prior = shrinkagePrior(member, 1);
  if ("values" in prior)
    return { floorSs: Math.min(...prior.values) * ss * Math.min(1, 1 / member.gain), exponent: halfDf };
  return { floorSs: 0, exponent: gammaPriorOf(member) ? 0 : ss ? -prior.smoothedPower : halfDf };
}

/** A gamma prior on η ties the shrinkage to τ. This is its shape and rate, or null for any other prior. */
export function gammaPriorOf({ group: { prior }, fixedShrinkage }: Member): { a: number; b: number } | null {
  return prior.kind === "gamma" && fixedShrinkage === undefined ? prior : null;
}

/** There is one for each group at each τ, so it holds no more than it must. */
class SingleConditional implements Conditional {
  readonly logMass: number;
  readonly error: number;
  private readonly mean: number;
  private readonly variance: number;
  private rule?: QuadratureRule;
  private table?: { values: Float64Array; cumulative: Float64Array };

  constructor(
    private readonly shrinkageAt: (precision: number) => Shrinkage,
    private readonly precision: number,
  ) {
    const moments = shrinkageMoments(shrinkageAt(precision));
    this.logMass = moments.logMass;
    this.error = moments.error ?? 0;
    this.mean = moments.mean;
    this.variance = moments.variance;
    this.rule = moments.rule;
  }

  get means(): number[] {
    return [this.mean];
  }

  covariance(): number[] {
    return [this.variance];
  }

  marginal(): QuadratureRule {
    return this.rule ?? shrinkageRule(this.shrinkageAt(this.precision), "rough");
  }

  sampler(): ShrinkageSampler {
    const { values, cumulative } = this.tabulate();
    return (uniform, _, shrinkages) => void (shrinkages[0] = values[indexAt(cumulative, uniform)]);
  }

  drawAll(uniforms: Float64Array, draws: readonly number[], shrinkages: Float64Array): void {
    const { values, cumulative } = this.tabulate();
    for (let i = 0; i < draws.length; i++) shrinkages[draws[i]] = values[indexAt(cumulative, uniforms[draws[i]])];
  }

  private tabulate() {
    if (this.table) return this.table;
    const { values, weights } = this.marginal();
    return (this.table = { values, cumulative: cumulate(weights) });
  }
}

export function singleGroup(member: Member, rowCount: number): GroupSet {
  const shrinkage = (precision: number) => shrinkageGiven(member, precision, rowCount);
  const { integrals } = member;
  const given = (precision: number) => {
    const conditional = integrals?.get(precision) ?? new SingleConditional(shrinkage, precision);
    integrals?.set(precision, conditional);
    return conditional;
  };
  return { members: [member], tail: memberTail(member), given };
}
