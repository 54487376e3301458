import { requireConvergence } from "../design/refusal";
import { adaptiveTrapezoid, ruleError } from "../numeric/trapezoid";
import { minimum, normaliseLogs, sumOf } from "../numeric/sums";
import { gammaPriorOf, singleGroup, type GroupSet, type Conditional, type Member } from "./group-set";
import { conditionSets } from "./condition";
import { CONDITION_REMEDY } from "./convolution";
import type { ErrorPrior, ShrinkageModel } from "./model";
import { membersOf, robustSet, type AlternativeGiven } from "./robust-set";

/** One error precision τ with the smoothed groups that share it. */
export interface StratumProblem {
  rowCount: number;
  errorSs: number;
  errorDf: number;
  errorPrior: ErrorPrior;
  members: Member[];
  sets: GroupSet[];
  isConditioned: boolean;
}

export interface PrecisionNode {
  precision: number;
  weight: number;
  /** One for each set. */
  conditionals: Conditional[];
}

export interface PrecisionPosterior extends StratumProblem {
  nodes: PrecisionNode[];
  /** The integral of the unnormalised posterior. */
  logMass: number;
  /** Between nodes, in ln τ. */
  step: number;
}

/** The relative error allowed. The rule over ln τ drops mass below e^−depth of the peak, and widens its step by `stride`. */
const ACCURACIES = {
  exact: { tolerance: 1e-7, depth: 24, stride: 1 },
  conditioned: { tolerance: 1e-4, depth: 17, stride: 1 },
  rough: { tolerance: 1e-3, depth: 11, stride: 1.4 },
};

export function stratumProblem(
  model: ShrinkageModel,
  members: Member[],
  error: { rowCount: number; errorSs: number; errorDf: number },
): StratumProblem {
  const free = new Map(members.map((member) => [member.group, member]));
  const bound = model.conditions
    .filter((condition) => free.has(condition.groups[0]))
    .flatMap((condition) => {
      const own = condition.groups.map((group) => free.get(group) as Member);
      for (const group of condition.groups) free.delete(group);
      return conditionSets(condition, own, error.rowCount);
    });
  const setOf = (member: Member) =>
    member.alternatives ? robustSet(member, member.alternatives, error.rowCount) : singleGroup(member, error.rowCount);
  const sets = [...[...free.values()].map(setOf), ...bound];
  return {
    ...error,
    errorPrior: model.errorPrior,
    members: sets.flatMap((set) => set.members),
    sets,
    isConditioned: bound.length > 0,
  };
}

/** The error prior as a gamma density of τ. */
export function priorGamma(prior: ErrorPrior): { a: number; b: number } {
  return prior.kind === "gamma" ? prior : { a: prior.kind === "flat" ? 1 : 0, b: 0 };
}

/** The density of ln τ rises from τ = 0 like τ to this power, which decides the moments of 1/τ that exist. */
export function shapeOf({ errorDf, errorPrior, members }: StratumProblem): number {
  return priorGamma(errorPrior).a + errorDf / 2 + sumOf(members, (member) => member.halfDf);
}

/** E(τ^−power) is finite when the shape exceeds the power. Within 0.25 of that, its tail is too long to integrate. */
export function hasMoment(problem: StratumProblem, power: number): boolean {
  return shapeOf(problem) >= power + 0.25;
}

/** The sum of squares that no smoothing can take out of the error. */
function floorSs({ errorSs, errorPrior, sets }: StratumProblem): number {
  return errorSs + 2 * priorGamma(errorPrior).b + sumOf(sets, ({ tail }) => tail.floorSs);
}

/** With nothing left in the error, τ's density ends in a power, which must fall faster than 1/τ by more than rounding. */
export function isProper(problem: StratumProblem): boolean {
  const exponent =
    priorGamma(problem.errorPrior).a + problem.errorDf / 2 + sumOf(problem.sets, ({ tail }) => tail.exponent);
  return floorSs(problem) > 0 || exponent < -1e-6;
}

/** The sets at one τ: their factor in its posterior, and the conditional of each that has no quicker way to that. */
interface Scan {
  logMass: number;
  conditionals: (Conditional | null)[];
}

/** Given τ the sets are independent, so the whole posterior is one integral over ln τ. */
export function integratePrecision(problem: StratumProblem, need: "exact" | "rough" = "exact"): PrecisionPosterior {
  const { sets, members, rowCount, isConditioned } = problem;
  const shape = shapeOf(problem);
  const rate = problem.errorSs / 2 + priorGamma(problem.errorPrior).b;
  // Rounded, so that problems whose DF add up to the same total use the same points.
  const sharpness = Math.fround(shape + sumOf(members, (member) => gammaPriorOf(member)?.a ?? 0));
  const scales = members
    .flatMap((member) => member.alternatives?.flatMap(membersOf) ?? member)
    .flatMap((member) => [member.ss, 2 * rowCount * (gammaPriorOf(member)?.b ?? 0)])
    .filter(Boolean);
  const wholes = members.map((member) => member.alternatives?.[0].rest ?? member);
  const from = Math.log(shape / (rate + sumOf(wholes, ({ ss, gain }) => ss / Math.min(1, gain)) / 2));
  const smallestSs = floorSs(problem) || minimum(scales);
  const to = Math.max(from, Math.log((2 * sharpness) / smallestSs));
  requireConvergence(to - from, 700);

  const scans = new Map<number, Scan>();
  const logDensity = (t: number) => {
    const precision = Math.exp(t);
    const conditionals = sets.map((set) => (set.scan ? null : set.given(precision, 0)));
    let logMass = 0;
    for (let i = 0; i < sets.length; i++)
      logMass += sets[i].scan?.(precision) ?? (conditionals[i] as Conditional).logMass;
    scans.set(t, { logMass, conditionals });
    return shape * t - rate * precision + logMass;
  };
  const tilt = [1, 0.5].find((power) => hasMoment(problem, power)) ?? 0.1;
  const { tolerance, ...reach } = ACCURACIES[need === "exact" && isConditioned ? "conditioned" : need];
  const rule = adaptiveTrapezoid(logDensity, { from, to, sharpness, tilt, ...reach });
  const scanned = [...rule.logWeights];
  normaliseLogs(scanned);

  const weights = [...rule.logWeights];
  const nodes = rule.points.map((t, i) => {
    const precision = Math.exp(t);
    const allowed = Math.min(0.05, tolerance / 4 / Math.min(1, scanned[i] * scanned.length));
    const scan = scans.get(t) as Scan;
    const conditionals = scan.conditionals.map((known, set) => known ?? sets[set].given(precision, allowed));
    weights[i] += sumOf(conditionals, ({ logMass }) => logMass) - scan.logMass;
    return { precision, weight: 0, conditionals };
  });
  const logMass = normaliseLogs(weights);
  nodes.forEach((node, i) => (node.weight = weights[i]));
  const innerError = sumOf(nodes, ({ weight, conditionals }) => weight * sumOf(conditionals, ({ error }) => error));
  requireConvergence(ruleError(rule, weights) + innerError, tolerance, isConditioned ? CONDITION_REMEDY : undefined);
  return { ...problem, nodes, logMass, step: rule.step };
}

/** Each member's posterior mean shrinkage w, in the order of `members`. */
export function meanShrinkages({ members, nodes }: PrecisionPosterior): Float64Array {
  const means = new Float64Array(members.length);
  for (const { weight, conditionals } of nodes) {
    let member = 0;
    for (let set = 0; set < conditionals.length; set++) {
      const own = conditionals[set].means;
      for (let i = 0; i < own.length; i++) means[member++] += weight * own[i];
    }
  }
  return means.map((mean) => Math.min(1, Math.max(0, mean)));
}

/** For each alternative of a robust set, its posterior probability times the mean of `value` under it. */
export function averageByAlternative(
  { nodes, sets }: PrecisionPosterior,
  set: number,
  value: (given: AlternativeGiven, precision: number) => number,
): Float64Array {
  const totals = new Float64Array(sets[set].members[0].alternatives?.length ?? 0);
  for (const { weight, precision, conditionals } of nodes)
    conditionals[set].alternatives?.forEach(
      (given, i) => (totals[i] += weight * given.probability * value(given, precision)),
    );
  return totals;
}

/** The probability that each cell of a robust set stands out; null for a cell that cannot. */
export function outlierProbabilities(posterior: PrecisionPosterior, set: number): (number | null)[] {
  const [{ group, alternatives }] = posterior.sets[set].members;
  const byCell = new Array<number | null>(group.robust?.directions.length ?? 0).fill(null);
  const probabilities = averageByAlternative(posterior, set, () => 1);
  alternatives?.forEach(({ outlier }, i) => outlier && (byCell[outlier.cell] = Math.min(1, probabilities[i])));
  return byCell;
}
