import { logBeta, logGamma } from "./gamma";

/** A distribution's unnormalised mass, mean and variance. */
export interface Moments {
  logMass: number;
  mean: number;
  variance: number;
}

const RESCALE = 1e250;

/**
 * Moments of w^(p−1) (1−w)^(a−1) exp(−xw) on (0, 1), for p, a > 0. The mass is Kummer's function, and for a = 1 the
 * incomplete gamma function; neither library gives its log where it underflows. Relative error about 1e-12.
 */
export function tiltedBetaMoments(p: number, a: number, x: number): Moments {
  if (x < 0) {
    const { logMass, mean, variance } = tiltedBetaMoments(a, p, -x);
    return { logMass: logMass - x, mean: 1 - mean, variance };
  }
  return x > Math.max(1, a) * (2 * p + 10) + 60 ? asymptoticMoments(p, a, x) : seriesMoments(p, a, x);
}

/** Expanding exp(x(1−w)) makes w a mixture of Beta(p, a + k), with positive weights (DLMF 13.2.39). */
function seriesMoments(p: number, a: number, x: number): Moments {
  let logScale = cachedLogBeta(p, a) - x;
  let mass = 0;
  let first = 0;
  let second = 0;
  let inverse = 1 / (p + a);
  for (let k = 0, term = 1; term > 1e-16 * mass || k + p < x; k++) {
    const nextInverse = 1 / (p + a + k + 1);
    mass += term;
    first += term * inverse;
    second += term * inverse * nextInverse;
    term *= (x * (a + k) * inverse) / (k + 1);
    inverse = nextInverse;
    if (mass > RESCALE) {
      [term, mass, first, second] = [term / RESCALE, mass / RESCALE, first / RESCALE, second / RESCALE];
      logScale += Math.log(RESCALE);
    }
  }
  const mean = (p * first) / mass;
  return {
    logMass: logScale + Math.log(mass),
    mean,
    variance: Math.max(0, (p * (p + 1) * second) / mass - mean * mean),
  };
}

/** Expanding (1−w)^(a−1) instead makes w a mixture of gamma densities (DLMF 13.7.1). */
function asymptoticMoments(p: number, a: number, x: number): Moments {
  let mass = 0;
  let first = 0;
  let second = 0;
  for (let k = 0, term = 1; Math.abs(term) > 1e-16 && k < x / 2; k++) {
    mass += term;
    first += term * (p + k);
    second += term * (p + k) * (p + k + 1);
    term *= ((k + 1 - a) * (p + k)) / ((k + 1) * x);
  }
  const mean = first / mass / x;
  const logMass = logGamma(p) - p * Math.log(x) + Math.log(mass);
  return { logMass, mean, variance: second / mass / x / x - mean * mean };
}

// Thousands of contrasts in a row share their powers.
const lastBeta = { p: NaN, a: NaN, value: NaN };

function cachedLogBeta(p: number, a: number): number {
  if (p !== lastBeta.p || a !== lastBeta.a) {
    Object.assign(lastBeta, { p, a, value: logBeta(p, a) });
  }
  return lastBeta.value;
}
