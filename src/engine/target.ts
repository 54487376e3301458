// The posterior of an unbalanced model's variances, and the orthogonal problems that resemble it.
import type { MixedFit, MixedModel } from "../linear/system";
import { indices, sum, sumOf } from "../numeric/sums";
import { effectiveShrinkage, type Member } from "../shrinkage/group-set";
import type { Target } from "../shrinkage/importance";
import type { ShrinkageModel } from "../shrinkage/model";
import { stratumProblem } from "../shrinkage/precision";
import { proposalFrom, type Draw, type Proposal } from "../shrinkage/proposal";

/** A fit at one draw, with the variances that it was given. */
export interface DrawnFit extends MixedFit {
  shrunk: number[];
  random: number[];
}

/** The slopes of a fit's log determinant, and of minus its residual sum of squares, in the log of a variance. */
export interface Slopes {
  df: number;
  ss: number;
}

export interface TargetModel extends ShrinkageModel {
  mixed: MixedModel;
  cost: number;
  rowCount: number;
  /** The strata that draws have ratios for, and each group's. */
  stratumCount: number;
  stratumOf: number[];
  fit(draw: Draw): DrawnFit;
  /** The rest of the prior, as τ^shape · exp(logDensity − rate · τ). */
  priorShape: number;
  priorAt(draw: Draw, fit: DrawnFit): { logDensity: number; rate: number };
  /** Of the first groups, where they follow from the fit itself. The others are found by differences. */
  slopesOf?(fit: DrawnFit): Slopes[];
  /** Every group keeps all its columns' DF as its variance grows. */
  isFullRank: boolean;
  /** The DF that a group is known to have, although others might hide them if all the variances grew together. */
  leastRanks?: number[];
  /** With nothing shrunk and no random terms, the residual sum of squares. */
  errorSs: number | null;
  /** Whether each stratum has any error DF of its own, where the slopes cannot show it. */
  hasError?: boolean[];
}

/** In the log of a variance. The slopes only steer the draws, so four digits are plenty. */
const STEP = 1e-4;
/** Below these shrinkages, rounding would hide the prior on a column that the data say nothing about. */
const SMALLEST = { fullRank: 1e-100, deficient: 1e-11 };
const LARGEST = 1 - 1e-14;
/** With its variance this many times larger a group keeps all the DF that it can, and rounding does not yet show. */
const UNSHRUNK = { factor: 1e4, least: 1e-9 };
/** A proposal that left less than this part of the residual to the error would reach too far towards τ = ∞. */
const MIN_ERROR_PART = 0.02;
/** Far out, a stratum's slopes can show almost no DF. A proposal with so few would have a tail too long to integrate. */
const MIN_STRATUM_DF = 0.5;

/** The shrinkage at which `withWeakGroup` looks. From 0.5 to 0.7 did best in trials on small repeated measures. */
const WEAK = 0.6;
/** Each round can lower the error by `MIN_ERROR_PART` at most, so this many reach any ratio that rounding allows. */
const MAX_ROUNDS = 12;
/** A centre has settled once no variance moves by more than this factor. */
const SETTLED = 5;

const hasSettled = (a: Draw, b: Draw) =>
  (["shrinkages", "ratios"] as const).every((part) =>
    a[part].every((value, i) => !(Math.abs(Math.log(value / b[part][i])) > Math.log(SETTLED))),
  );

/**
 * Returns a function that moves a draw to a centre. Nested variances can all correct the same error and overshoot
 * together, so a shrinkage goes only half as far as before each time that it has to turn a long way back.
 */
function dampedMover(): (from: Draw, to: Draw) => Draw {
  const history: { gap: number; pace: number }[] = [];
  return (from, to) => ({
    ...to,
    shrinkages: to.shrinkages.map((w, group) => {
      const gap = Math.log(w / from.shrinkages[group]);
      const last = history[group] ?? { gap, pace: 1 };
      const pace = gap * last.gap < 0 && Math.abs(gap) > Math.log(SETTLED) ? last.pace / 2 : last.pace;
      history[group] = { gap, pace };
      return pace < 1 ? from.shrinkages[group] * Math.exp(pace * gap) : w;
    }),
  });
}

const scaleOdds = (shrinkage: number, factor: number) => shrinkage / (shrinkage + factor * (1 - shrinkage));

/** Within this part of an SD of the sum of squares, and of the gain. A robust term's cells are not compared. */
const SAME_MATCH = 0.05;

const isSameMatch = (a: Member, b: Member) =>
  !a.alternatives &&
  Math.sqrt(Math.max(1, a.halfDf)) * (Math.abs(Math.log(a.ss / b.ss)) + Math.abs(Math.log(a.gain / b.gain))) <
    SAME_MATCH;

export class UnbalancedTarget implements Target<DrawnFit> {
  readonly shape: number;
  readonly cost: number;

  constructor(private readonly model: TargetModel) {
    this.shape = model.mixed.df / 2 + model.priorShape;
    this.cost = model.cost;
  }

  clamp(draw: Draw): Draw {
    const smallest = this.model.isFullRank ? SMALLEST.fullRank : SMALLEST.deficient;
    const { shrinkages } = draw;
    for (let i = 0; i < shrinkages.length; i++) shrinkages[i] = Math.min(LARGEST, Math.max(smallest, shrinkages[i]));
    for (const outlier of draw.outliers ?? [])
      if (outlier) outlier.shrinkage = Math.min(LARGEST, Math.max(SMALLEST.fullRank, outlier.shrinkage));
    return draw;
  }

  evaluate(draw: Draw) {
    const fit = this.model.fit(draw);
    const prior = this.model.priorAt(draw, fit);
    return { logDensity: prior.logDensity - fit.logDeterminant / 2, rate: prior.rate + fit.residualSs / 2, fit };
  }

  /** Matches at even shrinkages, and then at each centre that this gives, until the match or the centre stays the same. */
  firstProposal(leastRounds: number): Proposal {
    const { groups, stratumCount, errorSs } = this.model;
    let draw: Draw = { shrinkages: groups.map(() => 0.5), ratios: indices(stratumCount).fill(1) };
    let members = this.matchGroups(draw);
    let proposal = this.approximate(draw, members);
    // Where the error is known beforehand, nothing holds the centre back.
    const isMoving = () => errorSs === null && !hasSettled(draw, proposal.centre);
    const move = dampedMover();
    for (let round = 1; round < leastRounds || (round < MAX_ROUNDS && isMoving()); round++) {
      const before = members;
      members = this.matchGroups((draw = move(draw, proposal.centre)));
      if (errorSs && members.every((member, i) => isSameMatch(member, before[i]))) break;
      proposal = this.approximate(draw, members);
    }
    return proposal;
  }

  /** Where the other variances would be if one group's were small. A random term may then take over its effects. */
  withWeakGroup(group: number, centre: Draw): Draw {
    const weakened = (draw: Draw) => ({ ...draw, shrinkages: draw.shrinkages.map((w, i) => (i === group ? WEAK : w)) });
    return weakened(this.approximate(weakened(centre)).centre);
  }

  /** The DF that each group would keep if all their variances grew together. They add up to the groups' joint rank. */
  ranks(draw: Draw): number[] {
    const { groups, isFullRank, leastRanks } = this.model;
    if (isFullRank) return groups.map(({ columns }) => columns.length);
    const shrinkages = draw.shrinkages.map((w) => Math.max(UNSHRUNK.least, scaleOdds(w, UNSHRUNK.factor)));
    return this.slopes({ ...draw, shrinkages }, 100 * STEP).map(({ df }, group) =>
      Math.max(df, leastRanks?.[group] ?? 0, 1e-6),
    );
  }

  /** For each group, the orthogonal likelihood that has the true one's slopes. For a single contrast it is exact. */
  matchGroups(draw: Draw): Member[] {
    const { groups, stratumOf } = this.model;
    const ranks = this.ranks(this.clamp(draw));
    return this.slopes(draw, STEP).map(({ df, ss }, i) => {
      const w = draw.shrinkages[i];
      const kept = Math.min(1 - 1e-9, Math.max(1e-9, df / ranks[i]));
      // Where w is tiny the DF no longer resolve the gain, and the likelihood does not depend on it.
      const gain = w < 1e-6 ? 1 : (w * kept) / ((1 - w) * (1 - kept));
      const effective = effectiveShrinkage({ gain }, w);
      const own = Math.max(0, ss) / (effective * (1 - effective) * draw.ratios[stratumOf[i]]);
      return { group: groups[i], halfDf: ranks[i] / 2, gain, ss: own, integrals: new Map() };
    });
  }

  approximate(draw: Draw, members = this.matchGroups(draw)): Proposal {
    const { model } = this;
    const problems = this.stratumTotals(this.clamp(draw)).map((total, stratum) => {
      const own = indices(members.length).filter((i) => model.stratumOf[i] === stratum);
      const errorDf = total.df - 2 * sumOf(own, (i) => members[i].halfDf);
      const matched = total.ss - sumOf(own, (i) => effectiveShrinkage(members[i], draw.shrinkages[i]) * members[i].ss);
      const hasError = model.hasError?.[stratum] ?? errorDf > 0.5;
      const errorSs =
        model.errorSs === null
          ? Number(hasError) * Math.max(matched, MIN_ERROR_PART * total.ss)
          : Math.min(2 * model.errorSs, Math.max(model.errorSs / 2, matched));
      return stratumProblem(
        model,
        own.map((i) => members[i]),
        { rowCount: model.rowCount, errorSs, errorDf },
      );
    });
    return proposalFrom(problems, model.groups);
  }

  private slopes(draw: Draw, step: number): Slopes[] {
    const fit = this.model.fit(draw);
    const known = this.model.slopesOf?.(fit) ?? [];
    const moved = (group: number) => draw.shrinkages.map((w, i) => (i === group ? scaleOdds(w, Math.exp(step)) : w));
    return draw.shrinkages.map(
      (_, group) => known[group] ?? this.difference(fit, { ...draw, shrinkages: moved(group) }, step),
    );
  }

  private difference(fit: MixedFit, moved: Draw, step: number): Slopes {
    const { logDeterminant, residualSs } = this.model.fit(moved);
    return { df: (logDeterminant - fit.logDeterminant) / step, ss: (fit.residualSs - residualSs) / step };
  }

  /** Each stratum's DF and sum of squares, its groups' included. The last has what the others leave. */
  private stratumTotals(draw: Draw): Slopes[] {
    const fit = this.model.fit(draw);
    const upper = draw.ratios.slice(0, -1).map((_, stratum) => {
      const ratios = draw.ratios.map((ratio, i) => (i === stratum ? ratio * Math.exp(-STEP) : ratio));
      return this.difference(fit, { ...draw, ratios }, STEP);
    });
    const rest = (total: number, part: keyof Slopes) => total - sum(upper.map((slopes) => slopes[part]));
    const lowest = { df: rest(this.model.mixed.df, "df"), ss: rest(fit.residualSs, "ss") };
    return [...upper, lowest].map(({ df, ss }, stratum) => {
      const added = Math.max(0, MIN_STRATUM_DF - df);
      return { df: df + added, ss: (ss + (added * fit.residualSs) / this.model.mixed.df) / draw.ratios[stratum] };
    });
  }
}
