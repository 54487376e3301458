import type { OrthogonalEvidence } from "./ridge";
import type { Random } from "../numeric/random";
import { atomSampler, gammaOddsPrior, shareAtoms, shareMoments, type Atoms, type Share } from "../numeric/share";
import type { Group } from "./model";

/** A group with what the data say about it. */
export interface Member extends OrthogonalEvidence {
  group: Group;
  /** Set where a DF condition leaves the share no freedom. */
  fixedShare?: number;
}

/** Writes one draw of each member's share w. `uniform` is a quasi-random number to steer it by. */
export type ShareSampler = (uniform: number, random: Random, shares: Float64Array) => void;

/** The posterior of a block's shares w, given the error precision τ. */
export interface Conditional {
  /** The block's factor in the posterior of τ. */
  logMass: number;
  /** The quadrature's estimate of its own error. */
  error: number;
  means: readonly number[];
  /** Members by members, row-major. */
  covariance(): ArrayLike<number>;
  /** A quadrature rule for one member's share. */
  marginal(member: number): Pick<Atoms, "values" | "weights">;
  sampler(): ShareSampler;
}

/** How a block's factor, times τ^(DF/2), behaves for large τ: like τ^exponent · exp(−τ · floorSs / 2). */
export interface Tail {
  floorSs: number;
  exponent: number;
}

/** Groups whose shares are, given τ, independent of all others: one group, or those under one DF condition. */
export interface Block {
  members: Member[];
  tail: Tail;
  /** `logMass`, or a quick approximation that shows where τ's posterior lies. */
  scan(precision: number): number;
  given(precision: number, tolerance: number): Conditional;
}

export const groupDf = ({ group }: Member): number => group.columns.length;

/** A member's share given τ, in an experiment of `rowCount` rows. */
export function shareGiven(member: Member, precision: number, rowCount: number): Share {
  const { halfDf, gain, ss } = member;
  return { prior: sharePrior(member, precision * rowCount), halfDf, gain, signal: (precision * ss) / 2, tilt: 0 };
}

export const FLAT = { keptPower: 1, smoothedPower: 1, rate: 0, logScale: 0 };

function sharePrior(member: Member, contrastPrecision: number): Share["prior"] {
  if (member.fixedShare !== undefined) return { values: [member.fixedShare] };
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
  const prior = sharePrior(member, 1);
  if ("values" in prior)
    return { floorSs: Math.min(...prior.values) * ss * Math.min(1, 1 / member.gain), exponent: halfDf };
  return { floorSs: 0, exponent: gammaPriorOf(member) ? 0 : ss ? -prior.smoothedPower : halfDf };
}

/** A gamma prior on η ties the share to τ. This is its shape and rate, or null for any other prior. */
export function gammaPriorOf({ group: { prior }, fixedShare }: Member): { a: number; b: number } | null {
  return prior.kind === "gamma" && fixedShare === undefined ? prior : null;
}

class SingleConditional implements Conditional {
  readonly logMass: number;
  readonly error: number;
  readonly means: number[];
  private readonly variance: number;

  constructor(private readonly share: Share) {
    const moments = shareMoments(share);
    this.logMass = moments.logMass;
    this.error = moments.error ?? 0;
    this.means = [moments.mean];
    this.variance = moments.variance;
  }

  covariance(): number[] {
    return [this.variance];
  }

  marginal(): Atoms {
    return shareAtoms(this.share, "rough");
  }

  sampler(): ShareSampler {
    const draw = atomSampler(this.marginal());
    return (uniform, _, shares) => void (shares[0] = draw(uniform));
  }
}

export function singleBlock(member: Member, rowCount: number): Block {
  const share = (precision: number) => shareGiven(member, precision, rowCount);
  return {
    members: [member],
    tail: memberTail(member),
    scan: (precision) => shareMoments(share(precision)).logMass,
    given: (precision) => new SingleConditional(share(precision)),
  };
}
