import type { Balance } from "../design/balance";
import type { CodedTerm } from "../design/coding";
import type { Model } from "../design/model";
import { finerThan, type Units } from "../design/nesting";
import { firstItems } from "../design/partition";
import { Refusal } from "../design/refusal";
import type { MixedFit, MixedModel } from "../linear/system";
import { indices, sum, sumOf } from "../numeric/sums";

/** The relative step of the slopes that split a fit by stratum. Their error is about as large. */
const STEP = 1e-6;

/** A stratum with this much more variance than the one below keeps its DF to itself, as a fixed term would. */
const DISTINCT_STRATA = 1e4;
/** Variances at which any residual that remains is the rows' own. */
export const LARGE_VARIANCES = [1e7, 1e10];

/** Rough variances have settled once none moves by this factor. That takes two rounds unless the design is very uneven. */
const ROUGH = { factor: 1.5, rounds: 10 };

export function noVariation(consequence: string): Refusal {
  const cause = `There is no variation within the groups: the model fits every value exactly, so ${consequence}.`;
  return new Refusal("data", cause, { advice: "Check for copied or heavily rounded values." });
}

/**
 * A model's error terms: the random terms, coarsest first, and last the rows' own error. Each has a stratum, whose
 * variance is the rows' plus class size × variance component for each random term at or below it. All variances here
 * are in units of the rows' own.
 */
export class ErrorTerms {
  /** Empty for the rows' own error, unless a random term has lent it a name. */
  readonly names: string[];
  /** In the planned design where there is one, and otherwise the average. */
  readonly classSizes: number[];
  private readonly below: number[][];
  private readonly reaches = new Map<CodedTerm, number[]>();

  constructor(
    private readonly model: Model,
    private readonly balance: Balance | null,
  ) {
    const { random, design, errorName } = model;
    this.names = [...random.map(({ name }) => name), errorName];
    this.classSizes = balance?.classSizes ?? random.map(({ size }) => design.response.length / size);
    this.below = [...random.map((term) => finerThan(term, random)), []];
  }

  /** The random terms within whose classes a term is constant, and which therefore add to its error. */
  reachOf(term: CodedTerm): number[] {
    const { model, balance, reaches } = this;
    if (!model.random.length) return this.below[0];
    const planned = balance?.spaceOf.get(term)?.random;
    if (!reaches.has(term))
      reaches.set(term, planned ?? indices(model.random.length).filter((i) => this.isConstant(term, model.random[i])));
    return reaches.get(term) as number[];
  }

  /** The error term that a term is judged against; where several crossed ones add up, the first of them. */
  stratumOf(term: CodedTerm): number {
    return this.reachOf(term)[0] ?? this.model.random.length;
  }

  /** The variance of a contrast that some random terms reach. */
  varianceOf(reach: readonly number[], components: ArrayLike<number>): number {
    return 1 + sumOf(reach, (term) => this.classSizes[term] * components[term]);
  }

  /**
   * Writes a variance as a weighted sum of the strata's. It is `total` where all the components are 0, and rises by
   * `loadingOf` a random term for each unit that the term adds to its own stratum.
   */
  strataWeights(total: number, loadingOf: (term: number) => number): number[] {
    const weights = this.classSizes.map((_, term) => loadingOf(term));
    weights.forEach((weight, stratum) => {
      if (weight) for (const term of this.below[stratum]) if (term !== stratum) weights[term] -= weight;
    });
    return [...weights, total - sum(weights)];
  }

  toStrata(components: ArrayLike<number>): number[] {
    return this.below.map((reach) => this.varianceOf(reach, components));
  }

  /** `varianceOf` gives each stratum's variance from what the terms below it add up to. */
  toComponents(varianceOf: (stratum: number, below: number) => number): number[] {
    const components = this.classSizes.map(() => 0);
    for (let term = components.length - 1; term >= 0; term--) {
      const below = this.varianceOf(this.below[term], components);
      components[term] = (varianceOf(term, below) - below) / this.classSizes[term];
    }
    return components;
  }

  /** Each error term's DF and sum of squares, as if it were fitted freely after the model's terms. */
  asFixed(mixed: MixedModel): { df: number; ss: number }[] {
    const errors = this.split(
      mixed,
      this.toComponents((_, below) => below + DISTINCT_STRATA),
    );
    const upper = errors.slice(0, -1).map(({ df, ss }) => ({ df: Math.round(df), ss }));
    return [...upper, { df: Math.max(0, mixed.df - sumOf(upper, ({ df }) => df)), ss: errors[upper.length].ss }];
  }

  /**
   * For each random term, rough estimates of its stratum's variance and of the part that the terms below it give.
   * Each round takes the mean squares at the last round's variances, which tends to REML.
   */
  roughVariances(mixed: MixedModel): { variance: number; below: number }[] {
    const found = this.classSizes.map(() => ({ variance: Infinity, below: 1 }));
    let errors = this.asFixed(mixed);
    const hasDf = errors.map(({ df }) => df > 0);
    for (let round = 1; ; round++) {
      const meanSquares = errors.map(({ df, ss }, stratum) => (hasDf[stratum] ? ss / df : NaN));
      let hasMoved = false;
      const components = this.toComponents((stratum, below) => {
        const ratio = meanSquares[stratum] / meanSquares[found.length];
        const variance = Number.isFinite(ratio) ? Math.max(below, ratio) : below;
        hasMoved ||= Math.abs(Math.log(variance / found[stratum].variance)) > Math.log(ROUGH.factor);
        found[stratum] = { variance, below };
        return variance;
      });
      if (!hasMoved || round === ROUGH.rounds) return found;
      errors = this.split(mixed, components);
    }
  }

  /**
   * Whether lost values or covariates could account for all of an upper stratum's error. The likelihood then does not
   * fall as that stratum's variance goes to 0, so only a bound on the variance gives a proper posterior.
   */
  canExplainStratum(mixed: MixedModel): boolean {
    const dfWhenSmall = (stratum: number) =>
      this.split(
        mixed,
        this.toComponents((other) => (other === stratum ? 1 / DISTINCT_STRATA : 1)),
      )[stratum].df;
    return this.asFixed(mixed)
      .slice(0, -1)
      .some(({ df }, stratum) => df > 0 && dfWhenSmall(stratum) < 0.5);
  }

  /** Whether the terms leave DF but no variation. The residual then falls in proportion as their variances grow. */
  fitsExactly(fitAt: (variance: number) => MixedFit, df: number): boolean {
    const [first, second] = LARGE_VARIANCES.map(fitAt);
    const fittedDf = (second.logDeterminant - first.logDeterminant) / Math.log(LARGE_VARIANCES[1] / LARGE_VARIANCES[0]);
    return second.residualSs <= first.residualSs / 100 && fittedDf < df - 0.5;
  }

  /**
   * Each stratum's error DF and sum of squares. They are the slopes of the likelihood's two parts in the log of its
   * variance, which gives the usual values in a balanced design, and moves smoothly away from them as values are lost.
   */
  private split(mixed: MixedModel, components: readonly number[]): { df: number; ss: number }[] {
    const strata = this.toStrata(components);
    const { logDeterminant, residualSs } = mixed.fit([], components);
    const slopes = components.map((variance, term) => {
      const step = (STEP * strata[term]) / this.classSizes[term];
      const moved = mixed.fit([], Object.assign([...components], { [term]: variance + step }));
      return { df: (moved.logDeterminant - logDeterminant) / step, ss: (residualSs - moved.residualSs) / step };
    });
    const upper = components.map((_, stratum) => {
      const changes = this.toComponents((other) => 1 + (other === stratum ? strata[stratum] : 0));
      const along = (part: "df" | "ss") =>
        Math.max(
          0,
          sumOf(slopes, (slope, term) => slope[part] * changes[term]),
        );
      return { df: along("df"), weightedSs: along("ss") };
    });
    const lowest = {
      df: Math.max(0, mixed.df - sum(upper.map(({ df }) => df))),
      weightedSs: Math.max(0, residualSs - sum(upper.map(({ weightedSs }) => weightedSs))),
    };
    return [...upper, lowest].map(({ df, weightedSs }, stratum) => ({ df, ss: weightedSs * strata[stratum] }));
  }

  private isConstant({ factors, covariate }: CodedTerm, classes: Units): boolean {
    const { cells, design } = this.model;
    if (!factors.every((factor) => classes.constant.has(design.factors[factor]))) return false;
    if (covariate === null) return true;
    const { values } = design.covariates[covariate];
    const codes = cells.rows.codes.map((cell) => classes.codes[cell]);
    const examples = firstItems({ codes, size: classes.size });
    return values.every((value, row) => value === values[examples[codes[row]]]);
  }
}
