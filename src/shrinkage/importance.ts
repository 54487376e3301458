// Importance sampling from a mixture of proposals, with an equal number of draws from each (Owen and Zhou 2000).
import type { Progress } from "../design/progress";
import { LIMITS } from "../design/limits";
import { MIN_BATCHES, sampleUntilAccurate } from "../numeric/batches";
import { calibrate } from "../numeric/calibration";
import { seededRandom, type Random } from "../numeric/random";
import { logGamma } from "../numeric/gamma";
import { logSumExp } from "../numeric/sums";
import type { Draw, Proposal } from "./proposal";

/** Given a draw, the error precision τ has the posterior Gamma(shape, rate). */
export interface Evaluation<Fit> {
  /** Of the terms that do not hold τ, less the part of the prior that the proposals have too. */
  logDensity: number;
  rate: number;
  /** Valid until the next draw. */
  fit: Fit;
}

/** The true posterior of the variances. */
export interface Target<Fit> {
  shape: number;
  /** Multiplications for one draw. */
  cost: number;
  /** Keeps a draw, in place, where the arithmetic holds its digits. */
  clamp(draw: Draw): Draw;
  evaluate(draw: Draw): Evaluation<Fit>;
  /** A proposal that has the same slopes as the target at a draw. */
  approximate(draw: Draw): Proposal;
}

export interface WeightedDraw<Fit> extends Evaluation<Fit> {
  draw: Draw;
  /** Near 1 where the proposals are good. */
  weight: number;
}

export interface Estimator<Fit> {
  reset(): void;
  addBatch(draws: Iterable<WeightedDraw<Fit>>, size: number): void;
  error(): number;
  aim: number;
  /** Takes weights that are corrected by the proposals' controls. They give less error, but can be negative. */
  isCalibrated?: boolean;
}

/** Once the weights' SD is this part of their mean, the heaviest draw marks a region that needs its own proposal. */
const UNEVEN_WEIGHTS = 0.5;
/** A weight above this marks a place that the proposals miss. It may stay missed with less than this part of the mass. */
const HEAVY = 3;
const NEGLIGIBLE_MASS = 1e-4;
/** Every draw is weighed under every proposal, so more would cost more than they save. */
const MAX_PROPOSALS = 8;
/** Enough to reach an error of 0.25% while the weights have an SD near their mean. */
const MAX_DRAWS = 2 ** 17;

/** Batches seem to agree when one draw outweighs the rest, so their error counts only past this effective number. */
const MIN_EFFECTIVE_DRAWS = 16;

/** With fewer draws than this for each control, fitting them adds more noise than it takes out. */
const DRAWS_PER_CONTROL = 2;
/** Fitting them costs half the square of their number in each draw. */
const MAX_CONTROLS = 32;

function calibrationOf(proposal: Proposal, draws: readonly Draw[]): Float64Array {
  const controls = proposal.controls(Math.min(MAX_CONTROLS, draws.length / DRAWS_PER_CONTROL));
  return calibrate(
    controls.map((control) => draws.map(control)),
    draws.length,
  );
}

export class ImportanceSampler<Fit> {
  readonly proposals: Proposal[];
  /** Weights are divided by exp(logScale). */
  readonly logScale: number;
  private readonly logGammaShape: number;

  constructor(
    readonly target: Target<Fit>,
    proposals: readonly Proposal[],
  ) {
    this.proposals = [...proposals];
    this.logGammaShape = logGamma(target.shape);
    const centre = target.clamp(proposals[0].centre);
    this.logScale = this.logWeight(centre, target.evaluate(centre));
  }

  /** The first proposal's centre, which is the whole posterior where no variance is free. */
  centre(): WeightedDraw<Fit> {
    const draw = this.proposals[0].centre;
    return { ...this.target.evaluate(draw), draw, weight: 1 };
  }

  /** Adds a proposal around a draw, if the others seldom go there and the posterior has some mass there. */
  cover(draw: Draw): void {
    const { target, proposals } = this;
    const evaluation = target.evaluate(target.clamp(draw));
    if (this.logWeight(draw, evaluation) - this.logScale < Math.log(HEAVY) || proposals.length >= MAX_PROPOSALS) return;
    const proposal = target.approximate(draw);
    if (this.logWeight(draw, evaluation, [proposal]) - this.logScale > Math.log(NEGLIGIBLE_MASS))
      proposals.push(proposal);
  }

  /**
   * `firstSize` and `maxDraws` count the draws from each proposal. The same call always gives the same draws. Returns
   * whether the weights are even enough for the estimator's error to be believed.
   */
  run(estimator: Estimator<Fit>, effort: { firstSize: number; maxDraws?: number }, onProgress?: Progress): boolean {
    const { target, proposals } = this;
    const random = seededRandom();
    const allowed = Math.min(effort.maxDraws ?? Infinity, MAX_DRAWS, LIMITS.work / target.cost);
    const seen = { heaviest: 0, draw: proposals[0].centre, total: 0, squares: 0 };
    const isSound = () => seen.total ** 2 / seen.squares >= MIN_EFFECTIVE_DRAWS;
    const sampling = {
      ...effort,
      aim: estimator.aim,
      maxDraws: allowed / proposals.length,
      checkEvery: MIN_BATCHES / 2,
      onProgress,
      error: () => (isSound() ? estimator.error() : Infinity),
      addBatch: (size: number) =>
        estimator.addBatch(this.batch(size, random, seen, estimator.isCalibrated), size * proposals.length),
      startAgain: (draws: number) => {
        const isUncovered = (draws * proposals.length * seen.squares) / seen.total ** 2 > 1 + UNEVEN_WEIGHTS ** 2;
        if (!isUncovered || draws > sampling.maxDraws / 4 || proposals.length >= MAX_PROPOSALS) return false;
        // A small miss costs less to sample away than to start again.
        if (sampling.error() < 2 * estimator.aim) return false;
        proposals.push(target.approximate(seen.draw));
        sampling.maxDraws = allowed / proposals.length;
        seen.heaviest = seen.total = seen.squares = 0;
        estimator.reset();
        return true;
      },
    };
    sampleUntilAccurate(sampling);
    return isSound();
  }

  /** A fixed number of batches, with `size` draws from each proposal. */
  *batches(count: number, size: number): Generator<{ draws: Iterable<WeightedDraw<Fit>>; size: number }> {
    const random = seededRandom();
    const seen = { heaviest: 0, draw: this.proposals[0].centre, total: 0, squares: 0 };
    for (let batch = 0; batch < count; batch++)
      yield { draws: this.batch(size, random, seen), size: size * this.proposals.length };
  }

  private *batch(
    size: number,
    random: Random,
    seen: { heaviest: number; draw: Draw; total: number; squares: number },
    isCalibrated = false,
  ) {
    for (const proposal of this.proposals) {
      const draws = proposal.draw(size, random);
      const factors = isCalibrated ? calibrationOf(proposal, draws) : null;
      for (const [i, draw] of draws.entries()) {
        const evaluation = this.target.evaluate(this.target.clamp(draw));
        const weight = Math.exp(this.logWeight(draw, evaluation) - this.logScale);
        if (weight > seen.heaviest) Object.assign(seen, { heaviest: weight, draw });
        seen.total += weight;
        seen.squares += weight ** 2;
        yield {
          logDensity: evaluation.logDensity,
          rate: evaluation.rate,
          fit: evaluation.fit,
          draw,
          weight: weight * (factors?.[i] ?? 1),
        };
      }
    }
  }

  private logWeight(draw: Draw, { logDensity, rate }: Evaluation<Fit>, proposals = this.proposals): number {
    const logProposed = logSumExp(proposals.map((proposal) => proposal.logDensity(draw))) - Math.log(proposals.length);
    return logDensity + this.logGammaShape - this.target.shape * Math.log(rate) - logProposed;
  }
}
