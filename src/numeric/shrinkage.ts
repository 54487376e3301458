import { zeros } from "./buffers";
import { tiltedBetaMoments, type Moments } from "./kummer";
import { logTailFactor, trapezoidError, trapezoidStep } from "./trapezoid";
import { indexSampler } from "./quasi-random";
import { normaliseLogs } from "./sums";

/** A prior density of logit(u): u^keptPower · w^smoothedPower · exp(logScale − rate · w/u). */
export interface ContinuousPrior {
  keptPower: number;
  smoothedPower: number;
  rate: number;
  logScale: number;
}

/** Equally likely values of w. */
export interface DiscretePrior {
  values: number[];
}

/** The likelihood of a group of contrasts: v^halfDf · exp(−signal · v), where v = w / (w + gain · u). */
export interface Likelihood {
  halfDf: number;
  signal: number;
  /** The information in each contrast, over what a balanced design would hold. */
  gain: number;
}

/**
 * The unnormalised posterior, given the error precision, of the shrinkage w of a group of contrasts that is smoothed
 * away; u = 1 − w is kept. It is the prior, times the likelihood, times exp(−tilt · w).
 */
export interface Shrinkage<Prior = ContinuousPrior | DiscretePrior> extends Likelihood {
  prior: Prior;
  tilt: number;
}

/** A quadrature rule for a shrinkage: values of w, with weights that add up to 1. */
export interface QuadratureRule {
  values: Float64Array;
  weights: Float64Array;
  logMass: number;
}

export const isContinuous = (shrinkage: Shrinkage): shrinkage is Shrinkage<ContinuousPrior> =>
  "rate" in shrinkage.prior;

/** The prior under which w/u has a gamma distribution, less its constant 1/Γ(shape). */
export function gammaOddsPrior(shape: number, rate: number): ContinuousPrior {
  return { keptPower: -shape, smoothedPower: shape, rate, logScale: shape * Math.log(rate) };
}

function logLikelihood({ halfDf, signal, gain, tilt }: Shrinkage, u: number, w: number, logW: number): number {
  if (gain === 1) return halfDf * logW - (signal + tilt) * w;
  const effective = w / (w + gain * u);
  return halfDf * Math.log(effective) - signal * effective - tilt * w;
}

/** The log density of logit(u). Both u and w are passed, because either may be tiny. */
export function logitDensity(
  shrinkage: Shrinkage<ContinuousPrior>,
  u: number,
  w: number,
  logU: number,
  logW: number,
): number {
  const { keptPower, smoothedPower, rate, logScale } = shrinkage.prior;
  return (
    logScale + keptPower * logU + smoothedPower * logW - (rate && (rate * w) / u) + logLikelihood(shrinkage, u, w, logW)
  );
}

/** How far the terms that are linear in w can push the mass towards either end. */
export function pull({ prior, signal, gain, tilt }: Shrinkage<ContinuousPrior>): number {
  return prior.rate + (gain === 1 ? Math.abs(signal + tilt) : signal * Math.max(gain, 1 / gain) + Math.abs(tilt));
}

/** The total power of u and w in the density, which bounds the curvature of its log at a mode. */
export function powers({ prior, halfDf }: Shrinkage<ContinuousPrior>): number {
  return halfDf + prior.smoothedPower + Math.max(0, prior.keptPower);
}

/** `exact` rules serve to 1e-10; `rough` ones, for drawing and for DF conditions, to about 1e-6. */
const PRECISIONS = { exact: { depth: 23, stride: 1.25 }, rough: { depth: 12, stride: 1.6 } };
/** Bounds the work where a mode is extremely narrow. The rule then estimates whether the wider step sufficed. */
const MAX_POINTS = 20_000;

/** The range of logit(u) that holds every mode and enough of each tail, and a step that resolves the narrowest mode. */
function logitGrid(shrinkage: Shrinkage<ContinuousPrior>, precision: keyof typeof PRECISIONS, evenPoints: number) {
  const { prior, halfDf, signal, gain, tilt } = shrinkage;
  const { depth, stride } = PRECISIONS[precision];
  // A tilt towards w = 1 can hold a narrow mode against terms that push the other way.
  const opposed = Math.max(0, -tilt);
  const tiltCurvature =
    2 * Math.sqrt(Math.min(prior.rate, opposed) * opposed) + Math.min(signal, opposed) * Math.abs(1 - gain);
  const reach = Math.log(1 + pull(shrinkage) + powers(shrinkage) + evenPoints) + Math.abs(Math.log(gain));
  // The slower a tail falls, the more exactly the last two points must show its slope.
  const tailLength = (power: number) => depth / (1 + power) - Math.log(Math.min(1, power));
  const to = reach + tailLength(halfDf + prior.smoothedPower);
  const from = prior.rate
    ? Math.log(prior.rate / (2 * powers(shrinkage) + 2 * tiltCurvature + 30))
    : -reach - tailLength(prior.keptPower);
  return {
    from,
    to,
    step: Math.max(stride * trapezoidStep(powers(shrinkage) + tiltCurvature), (to - from) / MAX_POINTS),
  };
}

/** The trapezoid rule in y = logit(u)/step + evenPoints · u, whose points crowd at both ends and are even between. */
function logitRule(
  shrinkage: Shrinkage<ContinuousPrior>,
  from: number,
  to: number,
  step: number,
  evenPoints: number,
): QuadratureRule {
  const position = (z: number) => z / step + evenPoints / (1 + Math.exp(-z));
  const start = position(from);
  const count = Math.ceil(position(to) - start) + 1;
  const values = zeros(count);
  const weights = zeros(count);
  const growth = Math.exp(step);
  // A prior on the odds with a gain needs no log of w, which saves a quarter of the work.
  const needsLogW = shrinkage.gain === 1 || shrinkage.prior.keptPower + shrinkage.prior.smoothedPower !== 0;
  for (let i = 0, z = from, odds = 0; i < count; i++) {
    odds = evenPoints || i % 16 === 0 ? Math.exp(z) : odds * growth;
    for (let newton = 0; evenPoints && newton < 6; newton++) {
      const miss = z / step + (evenPoints * odds) / (1 + odds) - start - i;
      if (Math.abs(miss) < 1e-9) break;
      z -= miss / (1 / step + (evenPoints * odds) / (1 + odds) ** 2);
      odds = Math.exp(z);
    }
    const w = 1 / (1 + odds);
    const logW = needsLogW ? Math.log(w) : 0;
    const spacing = 1 / (1 / step + evenPoints * odds * w * w);
    values[i] = w;
    weights[i] = logitDensity(shrinkage, odds * w, w, z + logW, logW) + (evenPoints && Math.log(spacing / step));
    z += spacing;
  }
  weights[0] += logTailFactor(weights[0], weights[1]);
  weights[count - 1] += logTailFactor(weights[count - 1], weights[count - 2]);
  return { values, weights, logMass: normaliseLogs(weights) + Math.log(step) };
}

/** `evenPoints` asks for at least that many points per unit of w, wherever there is mass. */
export function shrinkageRule(
  shrinkage: Shrinkage,
  precision: keyof typeof PRECISIONS,
  evenPoints = 0,
): QuadratureRule {
  if (!isContinuous(shrinkage)) {
    const values = Float64Array.from((shrinkage.prior as DiscretePrior).values);
    const weights = values.map((w) => logLikelihood(shrinkage, 1 - w, w, Math.log(w)));
    return { values, weights, logMass: normaliseLogs(weights) };
  }
  const { from, to, step } = logitGrid(shrinkage, precision, evenPoints);
  const rule = logitRule(shrinkage, from, to, step, 0);
  if (!evenPoints) return rule;
  const [first, last] = support(rule);
  return logitRule(shrinkage, from + first * step, from + last * step, step, evenPoints);
}

/** The first and last positions outside which a rule has no mass to speak of. */
export function support({ weights }: QuadratureRule): [number, number] {
  let first = 0;
  let last = weights.length - 1;
  while (first < last && weights[first] + weights[first + 1] < 1e-9) first++;
  while (last > first && weights[last] + weights[last - 1] < 1e-9) last--;
  return [first, last];
}

export function ruleMoments({ values, weights, logMass }: QuadratureRule): Moments {
  let mean = 0;
  let variance = 0;
  for (let i = 0; i < values.length; i++) mean += weights[i] * values[i];
  for (let i = 0; i < values.length; i++) variance += weights[i] * (values[i] - mean) ** 2;
  return { logMass, mean, variance };
}

/** The moments of w, with the relative error of their quadrature where they need one, and the rough rule if that gave them. */
export function shrinkageMoments(shrinkage: Shrinkage): Moments & { error?: number; rule?: QuadratureRule } {
  if (isContinuous(shrinkage) && !shrinkage.prior.rate && shrinkage.gain === 1) {
    return tiltedBetaMoments(
      shrinkage.halfDf + shrinkage.prior.smoothedPower,
      shrinkage.prior.keptPower,
      shrinkage.signal + shrinkage.tilt,
    );
  }
  // Only an unbalanced design has a gain, and its likelihood only steers draws.
  if (shrinkage.gain !== 1) {
    const rule = shrinkageRule(shrinkage, "rough");
    const { logMass, mean, variance } = ruleMoments(rule);
    return { logMass, mean, variance, rule };
  }
  const rule = shrinkageRule(shrinkage, "exact");
  const error = isContinuous(shrinkage) ? trapezoidError(rule.weights, (i) => i % 2 === 0) ** 2 : 0;
  const { logMass, mean, variance } = ruleMoments(rule);
  return { logMass, mean, variance, error };
}

/** Returns the inverse CDF of w, from the highest w down. */
export function ruleSampler({ values, weights }: QuadratureRule): (uniform: number) => number {
  const pick = indexSampler(weights);
  return (uniform) => values[pick(uniform)];
}
