import { effectiveShare, type RidgeFit, type RidgeModel } from "../design/ridge";
import { seededRandom } from "../numeric/random";
import { sumOf } from "../numeric/sums";
import { gammaPriorOf, type Member } from "./block";
import { batchDrawer } from "./draws";
import type { Plan } from "./plan";
import {
  integratePrecision,
  meanShares,
  priorGamma,
  shapeOf,
  stratumProblem,
  type PrecisionPosterior,
} from "./precision";

export interface WeightedDraw {
  /** In the order of the plan's groups. */
  shares: number[];
  /** Valid until the next draw. */
  fit: RidgeFit;
  /** Near 1 where the proposal is good. */
  weight: number;
  /** Given the shares, τ is Gamma(`shape`, rate). */
  rate: number;
}

const MATCHING_ROUNDS = 3;
export const BATCHES_PER_SIZE = 8;

/**
 * Draws the shares from the exact posterior of a nearby orthogonal problem, and weights them to the true one. Priors
 * and DF conditions are the same in both, so they cancel from the weights, and τ is integrated out exactly.
 */
export class ImportanceSampler {
  readonly shape: number;
  /** The proposal's exact mean shares, in the order of the plan's groups. */
  readonly proposedShares: number[];
  readonly columnCount: number;
  private readonly proposal: PrecisionPosterior;
  /** Each group's place among the proposal's members. */
  private readonly places: number[];
  private readonly drawBatch: ReturnType<typeof batchDrawer>;
  private readonly logScale: number;

  constructor(
    plan: Plan,
    readonly ridge: RidgeModel,
    ranks: number[],
    error: { rowCount: number; errorSs: number; errorDf: number },
  ) {
    const propose = (shares: number[]) => {
      const { groups, penalisedSs } = ridge.matchEvidence(shares, ranks);
      const members = groups.map((evidence, i): Member => ({ ...evidence, group: plan.groups[i] }));
      const matchedSs =
        penalisedSs - sumOf(members, (member, i) => member.ss * effectiveShare(member, ridge.clamp(shares[i])));
      const errorSs = Math.min(2 * error.errorSs, Math.max(error.errorSs / 2, matchedSs));
      const posterior = integratePrecision(stratumProblem(plan, members, { ...error, errorSs }), "rough");
      const placeOf = new Map(posterior.members.map(({ group }, place) => [group, place]));
      const [places, means] = [plan.groups.map((group) => placeOf.get(group) as number), meanShares(posterior)];
      return { posterior, places, shares: places.map((place) => means[place]) };
    };
    let matched = propose(plan.groups.map(() => 0.5));
    for (let round = 1; round < MATCHING_ROUNDS; round++) matched = propose(matched.shares);
    this.proposal = matched.posterior;
    this.places = matched.places;
    this.proposedShares = matched.shares;
    this.shape = shapeOf(this.proposal) + sumOf(this.proposal.members, (member) => gammaPriorOf(member)?.a ?? 0);
    this.drawBatch = batchDrawer([this.proposal]);
    this.columnCount = plan.bases.reduce((count, basis) => count * basis.size, 1);
    this.logScale = this.evaluate(matched.shares).logWeight;
  }

  /** Batches double in size after every few. */
  batchSize(batch: number): number {
    return (this.columnCount > 128 ? 16 : 32) * 2 ** Math.floor(batch / BATCHES_PER_SIZE);
  }

  /** The same batch always holds the same draws. */
  *batch(batch: number): Generator<WeightedDraw> {
    const size = this.batchSize(batch);
    const [drawn] = this.drawBatch(size, seededRandom(batch + 1));
    for (let draw = 0; draw < size; draw++) {
      const shares = this.places.map((place) => drawn.shares[place][draw]);
      const { fit, rate, logWeight } = this.evaluate(shares);
      yield { shares, fit, rate, weight: Math.exp(logWeight - this.logScale) };
    }
  }

  private evaluate(shares: number[]) {
    const { members, errorSs, errorPrior } = this.proposal;
    const fit = this.ridge.fit(shares);
    let [priorRate, proposedSs, proposedLogDeterminant] = [priorGamma(errorPrior).b, errorSs, 0];
    this.places.forEach((place, group) => {
      const member = members[place];
      const share = effectiveShare(member, this.ridge.clamp(shares[group]));
      priorRate += (gammaPriorOf(member)?.b ?? 0) * fit.ridges[group];
      proposedSs += share * member.ss;
      proposedLogDeterminant += member.halfDf * Math.log(share);
    });
    const rate = priorRate + fit.penalisedSs / 2;
    return {
      fit,
      rate,
      logWeight:
        fit.logDeterminant - proposedLogDeterminant - this.shape * Math.log(rate / (priorRate + proposedSs / 2)),
    };
  }
}
