/**
 * The trapezoid rule's step for a density over the real line whose log has curvature up to `sharpness` at its modes.
 * For a mixture of log-gamma densities of that shape, the relative error is below 1e-14.
 */
export function trapezoidStep(sharpness: number): number {
  return 0.7 / Math.sqrt(sharpness + 8);
}

/** The log of the factor by which an end point stands for the whole geometric tail beyond it. */
export function logTailFactor(endLog: number, neighbourLog: number): number {
  return endLog < neighbourLog ? -Math.log(-Math.expm1(endLog - neighbourLog)) : 0;
}

export interface TrapezoidOptions {
  /** Every mode lies between `from` and `to`. */
  from: number;
  to: number;
  sharpness: number;
  /** Also covers the mass of the density times exp(−tilt · t). */
  tilt?: number;
  /** Mass below exp(−depth) of the peak is left out. */
  depth?: number;
  /** Widens the step, where less accuracy will do. */
  stride?: number;
}

export interface TrapezoidRule {
  /** Rising multiples of `step`. */
  points: number[];
  logWeights: number[];
  step: number;
}

/** A point that has been evaluated, in a list from left to right. */
interface Point {
  index: number;
  value: number;
  tilted: number;
  next: Point | null;
}

/** This far beyond the modes, a tail is geometric to rounding. */
const TAIL_REACH = 26;

/**
 * A trapezoid rule over all the mass of a density on the real line. A peak between two points rises above them by
 * at most sharpness · width² / 8, so bisection skips empty stretches and misses no mode. A tail that does not fall
 * gets an infinite weight. `index` is t in steps, by which rules of the same step can share their work.
 */
export function adaptiveTrapezoid(
  logDensity: (t: number, index: number) => number,
  { from, to, sharpness, tilt = 0, depth = 27, stride = 1 }: TrapezoidOptions,
): TrapezoidRule {
  const step = stride * trapezoidStep(sharpness);
  let peak = -Infinity;
  let tiltedPeak = -Infinity;
  const pointAt = (index: number): Point => {
    const value = logDensity(index * step, index);
    const tilted = value - tilt * index * step;
    if (value > peak) peak = value;
    if (tilted > tiltedPeak) tiltedPeak = tilted;
    return { index, value, tilted, next: null };
  };
  /** Whether a point would count if it were higher by `rise`. */
  const counts = ({ value, tilted }: Point, rise: number) =>
    depth + Math.max(value - peak, tilted - tiltedPeak) + rise > 0;

  const firstWidth = 2 ** Math.ceil(Math.log2(Math.max(4, (to - from) / step / 2)));
  let first = pointAt(Math.floor(from / step / firstWidth) * firstWidth);
  let last = first;
  do last = last.next = pointAt(last.index + firstWidth);
  while (last.index * step <= to);
  const leftReach = tilt ? Infinity : TAIL_REACH;
  for (let width = firstWidth; counts(first, 0) && first.index * step > from - leftReach; width *= 2) {
    const next = first;
    first = pointAt(first.index - width);
    first.next = next;
  }
  for (let width = firstWidth; counts(last, 0) && last.index * step < to + TAIL_REACH; width *= 2)
    last = last.next = pointAt(last.index + width);

  // The left ends of the stretches that may still hold mass. Halves wait their turn, so the peak is known early.
  const open: Point[] = [];
  for (let point = first; point.next; point = point.next) open.push(point);
  for (let i = 0; i < open.length; i++) {
    const left = open[i];
    const right = left.next as Point;
    const width = right.index - left.index;
    const rise = (sharpness * (width * step) ** 2) / 8;
    if (width === 1 || !(counts(left, rise) || counts(right, rise))) continue;
    const middle = (left.next = pointAt(left.index + width / 2));
    middle.next = right;
    if (width > 2) open.push(left, middle);
  }

  const rule: TrapezoidRule = { points: [], logWeights: [], step };
  const logStep = Math.log(step);
  for (let point: Point | null = first, before = first; point; before = point, point = point.next) {
    if (!counts(point, 0)) continue;
    const { value } = point;
    const neighbour = point === first ? point.next : point === last ? before : null;
    const tail = !neighbour ? 0 : value < neighbour.value ? logTailFactor(value, neighbour.value) : Infinity;
    rule.points.push(point.index * step);
    rule.logWeights.push(value + tail + logStep);
  }
  return rule;
}

/**
 * A rule's own estimate of its relative error. Its even and odd points are two rules of twice the step, and halving
 * the step at least squares the error. The end points, which may hold whole tails, are split between the two.
 */
export function trapezoidError(weights: ArrayLike<number>, isEven: (position: number) => boolean): number {
  const end = weights.length - 1;
  if (end < 3) return 1;
  let gap = 0;
  for (let i = 0; i <= end; i++) {
    const weight =
      i === 0
        ? alternatingTail(weights[0], weights[1])
        : i === end
          ? alternatingTail(weights[i], weights[i - 1])
          : weights[i];
    gap += isEven(i) ? weight : -weight;
  }
  return gap * gap;
}

/** `weights` are the rule's own, or close to them, and add up to 1. */
export function ruleError({ points, step }: TrapezoidRule, weights: ArrayLike<number>): number {
  return trapezoidError(weights, (i) => Math.round(points[i] / step) % 2 === 0);
}

/** What a geometric tail of total `tail`, which follows a point of weight `neighbour`, adds up to with alternating signs. */
function alternatingTail(tail: number, neighbour: number): number {
  return tail > 0 ? (tail * neighbour) / (neighbour + 2 * tail) : 0;
}
