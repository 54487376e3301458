import type { GeneralLayout } from "../design/layout";
import type { StratumFit } from "../design/model-fit";
import { requireConvergence } from "../design/refusal";
import { normalEquations, Regression } from "../design/regression";
import { effectiveShare, RidgeModel } from "../design/ridge";
import { indexSampler, latticeColumn, RunningMean } from "../numeric/quasi-random";
import { seededRandom } from "../numeric/random";
import { atomMoments, shareAtoms } from "../numeric/share";
import { sum, sumOf } from "../numeric/sums";
import { jzsPrior } from "./jzs";

/** The relative standard error aimed at, and the most that is returned. */
const AIM = 0.0025;
const TOLERANCE = 0.005;
const FIRST_BATCH = 32;
const BATCHES_PER_SIZE = 8;
const LARGEST_BATCH = 2048;
/** Flattens the proposal a little, since fixing τ makes it too narrow. */
const TEMPER = 0.85;

/**
 * Quasi-Monte Carlo importance sampling over the terms' g, with τ integrated out exactly. The proposal treats the
 * terms as orthogonal, so the weights vary only as far as the design is unbalanced.
 */
export function unbalancedJzs(
  layout: GeneralLayout,
  scale: number,
): (fit: StratumFit) => { logBf10: number; error: number } {
  const regression = new Regression(normalEquations(layout));
  return ({ terms, explainedSs, modelDf, residualSs, residualDf }) => {
    const ridge = new RidgeModel(
      regression.fit(terms),
      [0],
      terms.map((term) => regression.equations.columns[term]),
    );
    const shape = (modelDf + residualDf) / 2;
    const priors = terms.map((term) => jzsPrior(layout.design, term, scale));
    const ranks = ridge.ranks().map((rank) => Math.max(rank, 1e-6));
    const propose = (shares: number[]) => {
      const { groups, penalisedSs } = ridge.matchEvidence(shares, ranks);
      return groups.map((evidence, i) => {
        const [halfDf, signal] = [TEMPER * evidence.halfDf, (TEMPER * shape * evidence.ss) / penalisedSs];
        const atoms = shareAtoms({ prior: priors[i], halfDf, signal, gain: evidence.gain, tilt: 0 }, "rough");
        const logRatio = (share: number) => atoms.logMass - halfDf * Math.log(share) + signal * share;
        return {
          atoms,
          logRatios: atoms.values.map((share) => logRatio(effectiveShare(evidence, share))),
          pick: indexSampler(atoms.weights),
        };
      });
    };
    const means = (proposals: ReturnType<typeof propose>) => proposals.map(({ atoms }) => atomMoments(atoms).mean);
    const proposals = propose(means(propose(means(propose(priors.map(({ rate }) => 1 / (1 + 2 * rate)))))));

    const random = seededRandom();
    const logWeightOf = (picks: Float64Array[], draw: number) => {
      const fit = ridge.fit(proposals.map(({ atoms }, i) => atoms.values[picks[i][draw]]));
      const logLikelihood = fit.logDeterminant - shape * Math.log(fit.penalisedSs / (explainedSs + residualSs));
      return logLikelihood + sumOf(proposals, ({ logRatios }, i) => logRatios[picks[i][draw]]);
    };
    const logScale = logWeightOf(
      proposals.map(({ pick }) => Float64Array.of(pick(0.5))),
      0,
    );
    const meanWeight = new RunningMean();
    let error = Infinity;
    for (let size = FIRST_BATCH; size <= LARGEST_BATCH && error > AIM; size *= 2) {
      for (let batch = 0; batch < BATCHES_PER_SIZE; batch++) {
        const picks = proposals.map(({ pick }, i) => latticeColumn(size, i, random).map(pick));
        meanWeight.add(sum(picks[0].map((_, draw) => Math.exp(logWeightOf(picks, draw) - logScale))) / size, size);
      }
      error = meanWeight.error() / meanWeight.mean;
    }
    requireConvergence(error, TOLERANCE, "Use the closed form, or a lower order.");
    return { logBf10: logScale + Math.log(meanWeight.mean), error };
  };
}
