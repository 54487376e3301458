import { atomMoments, isContinuous, shareAtoms, support } from "../numeric/share";
import { emptySpectrum, over, realDot, times, transform, type Spectrum } from "../numeric/spectrum";
import { indices, maximum, sumOf } from "../numeric/sums";
import type { Conditional } from "./block";
import { saddlePoint, type FixedSum, type SaddlePoint } from "./tilt";
import { windowSampler } from "./window-sampler";

const FEWEST_FREQUENCIES = 32;
/** Bounds frequencies² × shares, which the work grows with. */
const MOST_WORK = 3e7;

/** A period long enough that no other mass of the sum folds onto the total. */
function periodOf({ shares, moments, sd }: SaddlePoint, { sizes, total }: FixedSum): number {
  const ranges = shares.map((share) => {
    const atoms = shareAtoms(share, "rough");
    const ends = isContinuous(share) ? support(atoms).map((end) => atoms.values[end]) : [...atoms.values];
    return [Math.min(...ends), Math.max(...ends)];
  });
  const [least, most] = [0, 1].map((end) => sumOf(ranges, (range, i) => sizes[i] * range[end]));
  const reach = maximum(
    ranges.map(([low, high], i) => sizes[i] * Math.max(high - moments[i].mean, moments[i].mean - low)),
  );
  return Math.min(1.25 * Math.max(total - least, most - total), 7 * sd + 3 * reach);
}

/** The Fourier series of the sum's density at the total, with `count` terms. */
function expand(saddle: SaddlePoint, { sizes, total }: FixedSum, period: number, count: number) {
  const spacing = (2 * Math.PI) / period;
  const atoms = saddle.shares.map((share, i) => shareAtoms(share, "rough", (1.2 * count * sizes[i]) / period));
  const means = atoms.map((rule) => atomMoments(rule).mean);
  const spectrum = (i: number, power: number) => transform(atoms[i], sizes[i], means[i], power, spacing, count);
  const characteristic = atoms.map((_, i) => spectrum(i, 0));
  const gap = total - sumOf(means, (mean, i) => sizes[i] * mean);
  const shift = emptySpectrum(count);
  for (let k = 0; k < count; k++) {
    shift.re[k] = ((k ? 2 : 1) * Math.cos(k * spacing * gap)) / period;
    shift.im[k] = (-2 * Math.sin(k * spacing * gap)) / period;
  }
  const terms = characteristic.reduce(times, shift);
  const moment = (i: number, power: number) => over(spectrum(i, power), characteristic[i]);
  return { means, gap, terms, moment, firstMoments: atoms.map((_, i) => moment(i, 1)) };
}

/**
 * A smooth cut-off, which converges fast away from the density's kinks. On a kink the error falls only as a power of
 * the cut-off, so Aitken's extrapolation from three cut-offs removes its leading term.
 */
function filtered(terms: Spectrum, cutOff: number, extrapolate: boolean): Spectrum {
  const filterAt = (end: number) => terms.re.map((_, k) => Math.exp(-23 * (k / end) ** 10));
  let filter = filterAt(cutOff);
  if (extrapolate) {
    const [half, quarter] = [filterAt(cutOff / 2), filterAt(cutOff / 4)];
    const step = (fine: Float64Array, coarse: Float64Array) =>
      terms.re.reduce((total, re, k) => total + re * (fine[k] - coarse[k]), 0);
    const ratio = step(filter, half) / step(half, quarter);
    if (ratio > 0 && ratio < 0.98) filter = filter.map((value, k) => value + ((value - half[k]) * ratio) / (1 - ratio));
  }
  return { re: terms.re.map((re, k) => re * filter[k]), im: terms.im.map((im, k) => im * filter[k]) };
}

/** Conditions any number of shares on their sum, by Fourier inversion of the tilted densities. */
export function convolve(fixedSum: FixedSum, tolerance: number): Conditional {
  const { sizes } = fixedSum;
  const saddle = saddlePoint(fixedSum);
  const period = periodOf(saddle, fixedSum);
  // Shares that pile up at both ends echo at one cycle a DF, which the series must reach to see.
  const isLogConcave = saddle.shares.every((share) => isContinuous(share) && share.prior.keptPower >= 1);
  let count = isLogConcave ? FEWEST_FREQUENCIES : Math.max(FEWEST_FREQUENCIES, Math.ceil(4 * period));
  for (; ; count *= 2) {
    const series = expand(saddle, fixedSum, period, count);
    const attempt = (extrapolate: boolean) => {
      const [fine, coarse] = [count, count / 2].map((cutOff) => {
        const terms = filtered(series.terms, cutOff, extrapolate);
        const density = terms.re.reduce((total, re) => total + re);
        return { terms, density, shifts: series.firstMoments.map((moment) => realDot(terms, moment) / density) };
      });
      const gaps = fine.shifts.map((shift, i) => Math.abs(shift - coarse.shifts[i]) / sizes[i]);
      return {
        ...fine,
        error: fine.density > 0 ? Math.max(Math.abs(coarse.density / fine.density - 1), maximum(gaps)) : Infinity,
      };
    };
    let best = attempt(false);
    if (best.error > tolerance && count >= 256)
      best = [best, attempt(true)].reduce((a, b) => (b.error < a.error ? b : a));
    if (best.error > tolerance && 4 * count ** 2 * sizes.length < MOST_WORK) continue;

    const { terms, density, shifts, error } = best;
    const sampler = () => windowSampler(saddle, fixedSum);
    if (!(error < 1))
      return {
        logMass: saddle.logMass,
        error: 1,
        means: series.means,
        covariance: () => new Float64Array(sizes.length ** 2),
        sampler,
      };
    // The widest share follows from the others, whose small variances would otherwise drown in its error.
    const spreads = saddle.moments.map(({ variance }, i) => sizes[i] ** 2 * variance);
    const widest = spreads.indexOf(maximum(spreads));
    const others = indices(sizes.length).filter((i) => i !== widest);
    shifts[widest] = series.gap - sumOf(others, (i) => shifts[i]);
    const covariance = () => {
      const size = sizes.length;
      const matrix = new Float64Array(size * size);
      for (const i of others) {
        const weighted = times(terms, series.firstMoments[i]);
        for (const j of others) {
          if (j > i) break;
          const raw = i === j ? realDot(terms, series.moment(i, 2)) : realDot(weighted, series.firstMoments[j]);
          matrix[i * size + j] = matrix[j * size + i] = raw / density - shifts[i] * shifts[j];
        }
      }
      for (const i of [...others, widest])
        matrix[i * size + widest] = matrix[widest * size + i] = -sumOf(others, (j) => matrix[i * size + j]);
      return matrix.map((value, at) => value / (sizes[Math.floor(at / size)] * sizes[at % size]));
    };
    return {
      logMass: saddle.logScale + Math.log(density),
      error,
      means: series.means.map((mean, i) => mean + shifts[i] / sizes[i]),
      covariance,
      sampler,
    };
  }
}
