// Joint smoothing that lets one cell of a term stand out. It is our own extension of Hodges et al. (2007).
// Either the term is one group, or one cell's contrast is a group of its own and the other contrasts are another.
import { indexSampler } from "../numeric/quasi-random";
import { maximum, minimum, normaliseLogs, sumOf } from "../numeric/sums";
import { memberTail, singleGroup, type Conditional, type GroupSet, type Member, type Tail } from "./group-set";
import type { Group } from "./model";

/** The prior probability that no cell stands out. The cells share the rest equally. */
const NO_OUTLIER = 0.5;
/** Its prior favours keeping nearly all of the contrast, or nearly none. */
const OUTLIER_GROUP: Group = { columns: [0], prior: { kind: "beta", a: 0.5, b: 0.5 } };
/** ln B(1/2, 1/2). The constant of the term's own prior is the same in every alternative, and so is left out. */
const LOG_OUTLIER_CONSTANT = Math.log(Math.PI);

/** One way to divide a robust term into groups. */
export interface Alternative {
  /** The cell that stands out, with its contrast; null where the term is one group. */
  outlier: { cell: number; member: Member } | null;
  rest: Member;
  logPrior: number;
  /** Multiplies the likelihood, where that only approximates an unbalanced one. */
  logFactor: number;
}

/** An alternative's probability and its groups' shrinkages, given τ. */
export interface AlternativeGiven {
  probability: number;
  rest: Conditional;
  outlier: Conditional | null;
}

/** What the data say about one cell's contrast, and what that leaves of the term's sum of squares. */
export interface CellSplit {
  ss: number;
  gain: number;
  restSs: number;
  logFactor: number;
}

/**
 * The alternatives of a term with `cellCount` cells, the joint one first. A cell that the data say nothing about has
 * no split. Its likelihood would be the joint one, so its prior probability is added to that.
 */
export function alternativesOf(joint: Member, splits: readonly (CellSplit | null)[], cellCount: number): Alternative[] {
  const cellPrior = (1 - NO_OUTLIER) / cellCount;
  const group = { columns: joint.group.columns.slice(1), prior: joint.group.prior };
  const halfDf = Math.max(0, joint.halfDf - 1 / 2);
  const cells = splits.flatMap((split, cell): Alternative | [] => {
    if (!split) return [];
    return {
      outlier: { cell, member: { group: OUTLIER_GROUP, halfDf: 1 / 2, gain: split.gain, ss: split.ss } },
      rest: { group, halfDf, gain: joint.gain, ss: split.restSs },
      logPrior: Math.log(cellPrior) - LOG_OUTLIER_CONSTANT,
      logFactor: split.logFactor,
    };
  });
  return [{ outlier: null, rest: joint, logPrior: Math.log(1 - cellPrior * cells.length), logFactor: 0 }, ...cells];
}

export const membersOf = ({ outlier, rest }: Alternative): Member[] => (outlier ? [rest, outlier.member] : [rest]);

/** A sum of alternatives ends as the one that falls most slowly does. */
function slowestTail(alternatives: readonly Alternative[]): Tail {
  const tails = alternatives.map((alternative): Tail => {
    const parts = membersOf(alternative).map(memberTail);
    return { floorSs: sumOf(parts, (part) => part.floorSs), exponent: sumOf(parts, (part) => part.exponent) };
  });
  const floorSs = minimum(tails.map((tail) => tail.floorSs));
  return { floorSs, exponent: maximum(tails.filter((tail) => tail.floorSs === floorSs).map((tail) => tail.exponent)) };
}

/** One uniform number picks the alternative, and what is left of it steers the shrinkage of the other contrasts. */
function mixtureSampler(
  alternatives: readonly Alternative[],
  given: readonly AlternativeGiven[],
): ReturnType<Conditional["sampler"]> {
  const pick = indexSampler(given.map(({ probability }) => probability));
  let total = 0;
  const starts = given.map(({ probability }) => (total += probability) - probability);
  return (uniform, random, shrinkages) => {
    const picked = pick(uniform);
    const { probability, rest, outlier } = given[picked];
    outlier?.sampler()(random(), random, shrinkages);
    const cell = alternatives[picked].outlier?.cell;
    const drawn = cell === undefined ? undefined : { cell, shrinkage: shrinkages[0] };
    rest.sampler()((uniform - starts[picked]) / probability, random, shrinkages);
    return drawn;
  };
}

/** Given τ the term's factor is an average over the alternatives, so the posterior is still one integral over ln τ. */
export function robustSet(member: Member, alternatives: readonly Alternative[], rowCount: number): GroupSet {
  const df = member.group.columns.length;
  const sets = alternatives.map((alternative) => membersOf(alternative).map((own) => singleGroup(own, rowCount)));
  const given = (precision: number): Conditional => {
    const parts = sets.map((own) => own.map((set) => set.given(precision, 0)));
    const weights = alternatives.map(
      ({ logPrior, logFactor }, i) => logPrior + logFactor + sumOf(parts[i], (part) => part.logMass),
    );
    const logMass = normaliseLogs(weights);
    const each = parts.map(([rest, outlier = null], i) => ({ probability: weights[i], rest, outlier }));
    const mean = sumOf(each, ({ probability, rest, outlier }) => {
      return probability * averageShrinkage(df, rest.means[0], outlier?.means[0]);
    });
    return {
      logMass,
      error: sumOf(parts, (own, i) => weights[i] * sumOf(own, (part) => part.error)),
      means: [mean],
      alternatives: each,
      sampler: () => mixtureSampler(alternatives, each),
    };
  };
  return { members: [member], tail: slowestTail(alternatives), given };
}

/** Over a group's `df` contrasts, of which one may be an outlier's. */
export function averageShrinkage(df: number, rest: number, outlier = rest): number {
  return rest + (outlier - rest) / df;
}
