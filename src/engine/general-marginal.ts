// JZS marginal likelihoods of any design: by quadrature where there is one g, and otherwise by importance sampling.
import type { CodedTerm } from "../design/coding";
import { requireConvergence } from "../design/refusal";
import { MIN_BATCHES, RunningMean } from "../numeric/batches";
import { logGamma } from "../numeric/gamma";
import { lookUp } from "../numeric/look-up";
import { adaptiveTrapezoid } from "../numeric/trapezoid";
import { ImportanceSampler } from "../shrinkage/importance";
import { LARGE_VARIANCES, noVariation, type ErrorTerms } from "./error-terms";
import type { GeneralFitter } from "./general-fitter";
import { jzsModels } from "./jzs-models";
import { logIntegral, logJzsDensity } from "./jzs-prior";
import type { DrawnFit } from "./target";
import type { Effort, JzsPrior, LogMarginal, MarginalLikelihood } from "./types";

/** Relative standard errors. A Bayes factor is the ratio of two such integrals, and must be within 0.5%. */
const AIM = 0.0025;
const TOLERANCE = 0.0035;
/** Draws that cost more multiplications than this come in smaller batches. */
const COSTLY_DRAW = 1e6;
const ROUGH = { aim: AIM, firstSize: 4, maxDraws: 4 * MIN_BATCHES };
/** With its proposals, a model usually takes this many evaluations. */
const EVALUATIONS = 300;
/**
 * Random terms each add a dimension to every proposal and call for more proposals, so their cost grows with the square
 * of their number. This is its factor, in multiplications for one evaluation, from timings of 3 to 63 terms.
 */
const PROPOSAL_COST = 800;

interface Sampling {
  /** A relative standard error. */
  aim: number;
  firstSize: number;
  maxDraws?: number;
}

/** The sampler keeps any proposals that it needed on the way to `aim`. */
export function sampleMarginal(sampler: ImportanceSampler<DrawnFit>, { aim, ...draws }: Sampling): LogMarginal {
  let mean = new RunningMean();
  const error = () => mean.error() / mean.mean;
  const addBatch = (batch: Iterable<{ weight: number }>, size: number) => {
    let total = 0;
    for (const { weight } of batch) total += weight;
    mean.add(total / size, size);
  };
  sampler.run({ reset: () => (mean = new RunningMean()), addBatch, error, aim }, draws);
  return { log: sampler.logScale + Math.log(mean.mean), error: error() };
}

type JzsModels = ReturnType<typeof jzsModels>;

function logMarginal(models: JzsModels, terms: readonly CodedTerm[], effort: Effort): LogMarginal {
  const { system, nullFit, setUp, samplingOf } = models;
  const { random, design } = system.components.model;
  const rowCount = design.response.length;
  const own = setUp(terms);
  const { sets, fit } = own;
  const shape = nullFit.residualDf / 2;
  const logLikelihood = ({ logDeterminant, residualSs }: DrawnFit) =>
    logGamma(shape) - logDeterminant / 2 - shape * Math.log(residualSs / 2);
  if (!sets.length) return { log: logLikelihood(fit([])), error: 0 };
  if (sets.length > 1) {
    const { target, sampler } = samplingOf(own, effort);
    const full = { aim: AIM, firstSize: target.cost > COSTLY_DRAW ? 8 : 32 };
    const marginal = sampleMarginal(sampler, effort === "full" ? full : ROUGH);
    if (effort === "full") requireConvergence(marginal.error, TOLERANCE, "Use a model with fewer terms.");
    return marginal;
  }
  const [{ scale, columns }] = sets;
  const smallestSs = (!random.length && own.free.residualSs) || fit([LARGE_VARIANCES[1]]).residualSs;
  const rule = adaptiveTrapezoid((logG) => logJzsDensity(logG, scale) + logLikelihood(fit([Math.exp(logG)])), {
    from: Math.log(scale ** 2 / (2 * rowCount)),
    to: Math.log(scale ** 2 + (rowCount * nullFit.residualSs) / smallestSs),
    sharpness: columns.length + 1,
    depth: 20,
  });
  return { log: logIntegral(rule), error: 0 };
}

/** Each system leaves a constant of its own out of its log determinants. Any one fit that they share shows the gap. */
function nullLogDeterminant({ setUp }: JzsModels): number {
  const { sets, fit } = setUp([]);
  return fit(sets.map(() => 1)).logDeterminant;
}

export function generalMarginal(
  fitter: GeneralFitter,
  errorTerms: ErrorTerms,
  all: readonly CodedTerm[],
  prior: JzsPrior,
): MarginalLikelihood {
  const models = jzsModels(fitter, all, prior);
  const { system, nullFit, whole } = models;
  const fitAt = (variance: number) => whole.fit(whole.sets.map(() => variance));
  if (fitter.model.random.length && errorTerms.fitsExactly(fitAt, nullFit.residualDf))
    throw noVariation("its Bayes factor is infinite");

  /** Where the largest model's fits are costly, a smaller model repays the work of setting up its own equations. */
  function accurately(terms: readonly CodedTerm[]): LogMarginal {
    const narrowed = system.strategy.cost > COSTLY_DRAW && fitter.narrowedTo(terms, system);
    if (!narrowed) return logMarginal(models, terms, "full");
    const own = jzsModels(narrowed, terms, prior);
    const { log, error } = logMarginal(own, terms, "full");
    return { log: log + (nullLogDeterminant(own) - nullLogDeterminant(models)) / 2, error };
  }

  const known = new Map<string, LogMarginal>();
  const of: MarginalLikelihood["of"] = (terms, effort = "full") =>
    effort === "full"
      ? lookUp(known, terms.map(({ start }) => start).join(), () => accurately(terms))
      : logMarginal(models, terms, effort);
  return { of, cost: EVALUATIONS * (system.strategy.cost + PROPOSAL_COST * fitter.model.random.length ** 2) };
}
