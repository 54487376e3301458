// JZS marginal likelihoods of a balanced design, by quadrature. Given the error precision τ the strata are
// independent, and given its variance v so are a stratum's terms. All models then share each term's integral.
import type { CodedTerm } from "../design/coding";
import { randomLoadings } from "../linear/by-strata";
import { randomComponent } from "../linear/components";
import { lookUp } from "../numeric/look-up";
import { shrinkageMoments } from "../numeric/shrinkage";
import { logSumExp, maximum, minimum, normaliseLogs, sumOf } from "../numeric/sums";
import { adaptiveTrapezoid } from "../numeric/trapezoid";
import { jzsShrinkagePrior, logIntegral, logJzsDensity } from "./jzs-prior";
import type { OrthogonalFitter } from "./orthogonal-fitter";
import type { JzsPrior, MarginalLikelihood, ModelSums } from "./types";

/** Leaves out e^−23 of the mass, which is 1e-10. */
const DEPTH = 23;
/** With strata there are three nested integrals, and 1e-6 is promised. These rules err by less than 1e-7. */
const NESTED = { depth: 18, stride: 1.5 };

/** A function of t, at a point of a rule over t. All those rules take the same step. */
type Factor = (t: number, index: number) => number;

function memoised(compute: Factor): Factor {
  const known = new Map<number, number>();
  return (t, index) => {
    // An integer is quicker to look up than t.
    let value = known.get(index | 0);
    if (value === undefined) known.set(index | 0, (value = compute(t, index)));
    return value;
  };
}

/** For each upper stratum, c in its variance v = 1 + c·g. Null if several random terms add to one. */
function stratumLoadings({ model, balance }: OrthogonalFitter): number[] | null {
  const components = { model, groups: [], contrasts: null, slopesOnContrasts: true };
  const isOwn = balance.spaces.every((space, index) => {
    const isMeanOrBlocks = space.blocks.length > 0 || (index === 0 && space.df === 1);
    const own = randomComponent(components, space.stratum);
    return isMeanOrBlocks || randomLoadings(components, balance, space).every(({ component }) => component === own);
  });
  return isOwn ? balance.classSizes : null;
}

/** ln Σ over sets of the factors, by the size of the set, of their product. */
function logSymmetricSums(logFactors: readonly number[]): number[] {
  return logFactors.reduce(
    (sums, logFactor) =>
      [...sums, -Infinity].map((own, size) => (size ? logSumExp([own, sums[size - 1] + logFactor]) : own)),
    [0],
  );
}

export function orthogonalMarginal(fitter: OrthogonalFitter, prior: JzsPrior): MarginalLikelihood | null {
  const loadings = stratumLoadings(fitter);
  if (!loadings) return null;
  const { model, balance } = fitter;
  const rowCount = model.design.response.length;
  const lowest = loadings.length;
  // t = ln(τ · W_T / 2). One value of W_T for all models keeps their points the same.
  const { residualSs: totalSs, residualDf: totalDf } = fitter.leastSquares([]);
  const shape = totalDf / 2;
  const ssOf = (term: CodedTerm) => fitter.sequential([term])[0].ss;

  /** ln ∫ x^(−d/2) exp(−τS/(2x)) p(g) dg as a function of t, where x = v + g·N/cells. */
  const integrals = new Map<CodedTerm, Map<number, Factor>>();
  const termIntegral = (term: CodedTerm, variance: number) =>
    lookUp(
      lookUp(integrals, term, () => new Map()),
      variance,
      () => {
        const own = jzsShrinkagePrior(prior.scaleOf(term), rowCount / term.cellCount / variance);
        const halfDf = term.df / 2;
        const strength = ssOf(term) / totalSs / variance;
        const logScale = halfDf * Math.log(variance);
        return memoised(
          (t) =>
            shrinkageMoments({ prior: own, halfDf, gain: 1, tilt: 0, signal: Math.exp(t) * strength }).logMass -
            logScale,
        );
      },
    );

  const factors = new Map<string, Factor>();
  const upperFactor = (stratum: number, terms: CodedTerm[]) =>
    lookUp(factors, `${stratum} ${terms.map(({ start }) => start)}`, () => {
      const { residualSs, residualDf } = fitter.leastSquares(terms, { stratum });
      const whole = fitter.leastSquares([], { stratum });
      const sharpness = whole.residualDf / 2 + 1;
      return memoised((t, index) => {
        const signal = Math.exp(t) / totalSs;
        const logDensity = (logG: number) => {
          const variance = 1 + loadings[stratum] * Math.exp(logG);
          const error = -(residualDf / 2) * Math.log(variance) - (signal * residualSs) / variance;
          return (
            logJzsDensity(logG, prior.random) + error + sumOf(terms, (term) => termIntegral(term, variance)(t, index))
          );
        };
        const from = Math.log(prior.random ** 2 / (2 * sharpness));
        const to = Math.log(prior.random ** 2 + (2 * signal * whole.residualSs) / loadings[stratum]);
        return normaliseLogs(adaptiveTrapezoid(logDensity, { from, to, sharpness, ...NESTED }).logWeights);
      });
    });

  const integrate = (logDensity: Factor, terms: readonly CodedTerm[], residualSs: number) => {
    const widest = 1 + rowCount * maximum(terms.map((term) => prior.scaleOf(term))) ** 2;
    const smallestSs = residualSs || minimum(terms.map((term) => ssOf(term) || Infinity)) / widest;
    const range = { from: Math.log(shape), to: Math.log((shape * totalSs) / smallestSs), sharpness: shape };
    return adaptiveTrapezoid((t, index) => shape * t + logDensity(t, index), {
      ...range,
      depth: lowest ? NESTED.depth : DEPTH,
    });
  };

  function logMarginal(terms: readonly CodedTerm[]): number {
    const inStratum = (stratum: number) => terms.filter((term) => balance.spaceOf.get(term)?.stratum === stratum);
    const own = lowest ? inStratum(lowest) : terms;
    const { residualSs } = fitter.leastSquares(own, { stratum: lowest });
    const parts = own.map((term) => termIntegral(term, 1));
    loadings?.forEach((_, stratum) => parts.push(upperFactor(stratum, inStratum(stratum))));
    const logDensity: Factor = (t, index) => {
      let total = 0;
      for (let i = 0; i < parts.length; i++) total += parts[i](t, index);
      return total - (Math.exp(t) * residualSs) / totalSs;
    };
    return logIntegral(integrate(logDensity, own, residualSs));
  }

  function sumOver(
    held: readonly CodedTerm[],
    optional: readonly CodedTerm[],
    logPrior: (count: number) => number,
  ): ModelSums {
    const terms = [...held, ...optional];
    const { residualSs } = fitter.leastSquares(terms);
    // The integral of one side of one term. Its others are summed over every choice, size by size.
    const side = (chosen: CodedTerm, isInside: boolean) => {
      const fitted = isInside ? [...held, chosen] : held;
      const others = optional.filter((term) => term !== chosen);
      const errorSs = residualSs + (isInside ? 0 : ssOf(chosen));
      const logDensity: Factor = (t, index) => {
        const asError = (ss: number) => -(Math.exp(t) * ss) / totalSs;
        const sums = logSymmetricSums(others.map((term) => termIntegral(term, 1)(t, index) - asError(ssOf(term))));
        const base = asError(errorSs + sumOf(others, ssOf)) + sumOf(fitted, (term) => termIntegral(term, 1)(t, index));
        return base + logSumExp(sums.map((own, count) => own + logPrior(count + Number(isInside))));
      };
      return logIntegral(integrate(logDensity, terms, errorSs));
    };
    return optional.map((term) => ({ inside: side(term, true), outside: side(term, false) }));
  }

  return { of: (terms) => ({ log: logMarginal(terms), error: 0 }), cost: 0, sumOver: lowest ? undefined : sumOver };
}
