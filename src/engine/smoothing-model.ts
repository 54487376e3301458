// Smoothed ANOVA of any design, as a function from draws to fits. A term's shrinkage is relative to its own stratum.
import { columnsOf } from "../design/coding";
import { orRefusal, Refusal } from "../design/refusal";
import { chooseStrategy } from "../linear/strategy";
import { LinearSystem } from "../linear/system";
import { zeros } from "../numeric/buffers";
import { rowProduct } from "../numeric/cholesky";
import { indices, sum, sumOf } from "../numeric/sums";
import { gammaPriorOf, type Member } from "../shrinkage/group-set";
import type { Group } from "../shrinkage/model";
import { priorGamma, stratumProblem, type StratumProblem } from "../shrinkage/precision";
import type { Draw } from "../shrinkage/proposal";
import type { ErrorTerms } from "./error-terms";
import { meetConditions, refuseImpossibleDf, type BoundCondition } from "./fixed-df";
import type { GeneralFitter } from "./general-fitter";
import {
  along,
  covariancesWith,
  precisionChange,
  updateScale,
  withOutliers,
  type OutlierPrior,
  type UpdatedCoefficients,
} from "./outlier-updates";
import type { DrawnFit, Slopes, TargetModel } from "./target";
import type { SmoothingPrior } from "./types";

/** Each column's posterior variance. */
export function columnVariances({ means, variances, roots, updates = [] }: UpdatedCoefficients): Float64Array {
  const totals = zeros(means.length);
  if (variances) totals.set(variances);
  for (const { values, width } of roots) {
    for (let column = 0; column < totals.length; column++) totals[column] += rowProduct(values, width, column);
  }
  for (const update of updates)
    update.covariances.forEach((covariance, column) => (totals[column] += updateScale(update) * covariance ** 2));
  return totals;
}

/** An error whose sum of squares is below this part of the whole is left over from the differences that found it. */
const NO_ERROR = 1e-9;

/** A stratum whose variance is this many times that of the terms below it hardly depends on theirs. */
const DOMINANT = 10;

/** To meet a DF condition, a draw takes about this many fits. In a small model most of their time is overhead. */
const CONDITIONED = { fits: 5, overhead: 8000 };

export class SmoothingModel {
  readonly system: LinearSystem;
  /** In a planned balanced design each stratum has a variance of its own. Otherwise no component may be negative. */
  readonly hasFreeStrata: boolean;
  /** The system's groups: the prior's, then one for each free term. */
  readonly shrunk: number[];
  readonly free: number[];
  readonly problems: StratumProblem[];
  readonly rowCount: number;
  private readonly anchors: (number | null)[];

  constructor(
    { model, balance }: GeneralFitter,
    readonly errorTerms: ErrorTerms,
    readonly prior: SmoothingPrior,
  ) {
    const groups = [...prior.groups, ...prior.free.map((term) => ({ term, columns: columnsOf(term) }))];
    const components = { model, groups, contrasts: prior.contrasts, slopesOnContrasts: false };
    const planned = model.random.length > 0 && balance?.isStratified ? balance : null;
    const strategy = planned && orRefusal(() => chooseStrategy(components, planned, { negativeVariances: true }));
    const system = strategy && !(strategy instanceof Refusal) && new LinearSystem(components, strategy);
    const withFreeStrata =
      system && !errorTerms.canExplainStratum(system.mixedModel(indices(groups.length), [])) && system;
    this.hasFreeStrata = Boolean(withFreeStrata);
    this.system =
      withFreeStrata ||
      new LinearSystem(components, chooseStrategy(components, balance, { covariances: prior.groups.length > 0 }));
    this.rowCount = model.design.response.length;
    this.shrunk = indices(prior.groups.length);
    this.free = prior.free.map((_, i) => prior.groups.length + i);
    this.problems = model.random.length ? this.stratumProblems() : [this.singleProblem()];
    this.anchors = model.random.length > 1 && !this.hasFreeStrata ? this.findAnchors() : [];
  }

  /** Each shrunk column's DF in a fit: 1 less its posterior variance over its prior one. */
  columnDfs(coefficients: UpdatedCoefficients, { shrunk }: Pick<DrawnFit, "shrunk">): Float64Array {
    const variances = columnVariances(coefficients);
    const dfs = zeros(variances.length);
    this.prior.groups.forEach(({ columns }, group) => {
      const precision = 1 / shrunk[group];
      for (let i = 0; i < columns.length; i++) dfs[columns[i]] = Math.max(0, 1 - variances[columns[i]] * precision);
    });
    // An outlier's prior precision is not diagonal, so these columns need the whole product of the two matrices.
    for (const update of coefficients.updates ?? []) {
      const covariances = covariancesWith(coefficients, update);
      update.direction.forEach((weight, k) => {
        const column = update.start + k;
        dfs[column] =
          1 - variances[column] / update.restVariance - precisionChange(update) * weight * covariances[column];
      });
    }
    return dfs;
  }

  /** With `isConditioned` false, the DF conditions do not rescale the variances. */
  target(isConditioned = true): TargetModel {
    const { system, prior, errorTerms, hasFreeStrata, anchors, problems, rowCount } = this;
    const { model } = system.components;
    const conditions = isConditioned ? this.boundConditions() : [];
    const full = system.leastSquares([...this.free, ...this.shrunk]);
    const mixed = system.mixedModel(this.free, this.shrunk);
    const reaches = prior.groups.map(({ term }) => errorTerms.reachOf(term));
    const gammas = new Map(
      problems.flatMap(({ members }) => members.map((member) => [member.group, gammaPriorOf(member)])),
    );
    const groupGammas = prior.groups.map((group) => gammas.get(group) ?? { a: 0, b: 0 });
    const withGamma = this.shrunk.filter((group) => groupGammas[group].a);
    const errorGamma = priorGamma(prior.errorPrior);
    // A random term then adds (1 − w)/w times the variance below it, or times its anchor, and w is drawn as a shrinkage.
    // The flat prior on the log of its stratum's variance v is Beta(1, 0), times anchor/(w·v) where there is an anchor.
    const strataAsGroups = (hasFreeStrata ? [] : model.random).map(({ size }): Group => ({
      columns: indices(size),
      prior: { kind: "beta", a: 1, b: 0 },
    }));
    const slopesOf = (fit: Pick<DrawnFit, "shrunk" | "coefficients">): Slopes[] => {
      if (!prior.groups.length) return [];
      const coefficients: UpdatedCoefficients = fit.coefficients();
      const dfs = this.columnDfs(coefficients, fit);
      const slopes = prior.groups.map(({ columns }, group) => ({
        df: sumOf(columns, (column) => dfs[column]),
        ss: sumOf(columns, (column) => coefficients.means[column] ** 2) / fit.shrunk[group],
      }));
      // An outlier's contrast does not move with its group's variance.
      for (const update of coefficients.updates ?? []) {
        const { group, start, direction, ownVariance, restVariance } = update;
        const mean = along(update, coefficients.means);
        slopes[group].df -= 1 - along(update, covariancesWith(coefficients, update)) / ownVariance;
        slopes[group].ss =
          sum(direction.map((weight, k) => (coefficients.means[start + k] - mean * weight) ** 2)) / restVariance;
      }
      return slopes;
    };
    const fit = ({ shrinkages, ratios, outliers = [] }: Draw): DrawnFit => {
      const random = errorTerms.toComponents((stratum, below) =>
        hasFreeStrata
          ? 1 / ratios[stratum]
          : below + (anchors[stratum] ?? below) * (1 / shrinkages[reaches.length + stratum] - 1),
      );
      const varianceAt = (group: number, w: number) =>
        (errorTerms.varianceOf(reaches[group], random) * (1 - w)) / (rowCount * w);
      const shrunk = reaches.map((_, group) => varianceAt(group, shrinkages[group]));
      const priors = outliers.flatMap((outlier, group): OutlierPrior | [] => {
        const { robust, term } = prior.groups[group];
        const direction = outlier && robust?.directions[outlier.cell];
        if (!direction) return [];
        const ownVariance = varianceAt(group, outlier.shrinkage);
        return { group, start: term.start, direction, restVariance: shrunk[group], ownVariance };
      });
      const fitNow = () => withOutliers(mixed.fit(shrunk, random), priors);
      meetConditions(conditions, shrunk, () => slopesOf({ ...fitNow(), shrunk }).map(({ df }) => df));
      const { logDeterminant, residualSs, coefficients } = fitNow();
      return { logDeterminant, residualSs, coefficients, shrunk, random };
    };
    const { cost, covarianceCost = 0, size, isOrthogonal } = system.strategy;
    const costOfFit = 3 * cost + covarianceCost + (isOrthogonal ? model.columnCount * (size + 1) ** 2 : 0);
    return {
      ...prior,
      groups: [...prior.groups, ...strataAsGroups],
      mixed,
      cost: conditions.length ? CONDITIONED.fits * (costOfFit + CONDITIONED.overhead) : costOfFit,
      rowCount,
      stratumCount: hasFreeStrata ? problems.length : 1,
      stratumOf: [
        ...prior.groups.map(({ term }) => (hasFreeStrata ? errorTerms.stratumOf(term) : 0)),
        ...strataAsGroups.map(() => 0),
      ],
      fit,
      slopesOf,
      priorShape: problems.length * errorGamma.a + sumOf(groupGammas, ({ a }) => a),
      priorAt({ shrinkages }, { random }) {
        const precisions = errorTerms.toStrata(random).map((variance) => 1 / variance);
        let logDensity = errorGamma.a && errorGamma.a * sumOf(precisions, Math.log);
        logDensity += sumOf(anchors, (anchor, i) =>
          anchor ? Math.log((anchor * precisions[i]) / shrinkages[reaches.length + i]) : 0,
        );
        let rate = errorGamma.b * sum(precisions);
        for (const group of withGamma) {
          const precision = 1 / errorTerms.varianceOf(reaches[group], random);
          logDensity += groupGammas[group].a * Math.log(precision);
          rate += (groupGammas[group].b * precision * rowCount * shrinkages[group]) / (1 - shrinkages[group]);
        }
        return { logDensity, rate };
      },
      isFullRank:
        !strataAsGroups.length && mixed.df - full.residualDf === sumOf(prior.groups, ({ columns }) => columns.length),
      leastRanks: [...prior.groups.map(() => 0), ...anchors.map((anchor, i) => (anchor ? problems[i].errorDf : 0))],
      errorSs: model.random.length ? null : full.residualSs,
      hasError: (hasFreeStrata ? problems : problems.slice(-1)).map(({ errorSs }) => errorSs > 0),
    };
  }

  /**
   * For each dominant random term, a fixed estimate of the variance below it; null for the others. If such a term were
   * drawn relative to those below it, its sum of squares would pull on them all, and no proposal would settle.
   */
  private findAnchors(): (number | null)[] {
    const { system, errorTerms, problems, free, shrunk } = this;
    // Without replicates, the smoothed terms must stand in for the error.
    const fitted = problems[problems.length - 1].errorSs ? [...free, ...shrunk] : free;
    return errorTerms
      .roughVariances(system.mixedModel(fitted, []))
      .map(({ variance, below }) => (variance > DOMINANT * below ? below : null));
  }

  private boundConditions(): BoundCondition[] {
    const { system, prior, free } = this;
    return prior.conditions.map(({ groups, ...condition }) => {
      const places = groups.map((group) => prior.groups.indexOf(group));
      const rank = system.leastSquares(free).residualDf - system.leastSquares([...free, ...places]).residualDf;
      refuseImpossibleDf({ ...condition, places, rank });
      return { ...condition, places, rank };
    });
  }

  /** Only the DF count where the error is not 0. Where it is, τ's tail depends on which groups the fit needs. */
  private singleProblem(): StratumProblem {
    const { system, prior, free, shrunk, rowCount } = this;
    const fitOf = (count: number) => system.leastSquares([...free, ...shrunk.slice(0, count)]);
    const { residualSs: errorSs, residualDf: errorDf } = fitOf(shrunk.length);
    let before = fitOf(0);
    const part = (before.residualDf - errorDf) / sumOf(prior.groups, ({ columns }) => columns.length);
    const members = prior.groups.map((group, i): Member => {
      if (errorSs) return { group, halfDf: (part * group.columns.length) / 2, gain: 1, ss: errorSs };
      const after = fitOf(i + 1);
      const ss = before.residualSs - after.residualSs;
      const member = {
        group,
        halfDf: (before.residualDf - after.residualDf) / 2,
        gain: 1,
        ss: ss > NO_ERROR * before.residualSs ? ss : 0,
      };
      before = after;
      return member;
    });
    return stratumProblem(prior, members, { rowCount, errorSs, errorDf });
  }

  private stratumProblems(): StratumProblem[] {
    const { system, prior, errorTerms, rowCount } = this;
    const mixed = system.mixedModel([...this.free, ...this.shrunk], []);
    const errors = errorTerms.asFixed(mixed);
    const fitsExactly = errorTerms.fitsExactly(
      (variance) =>
        mixed.fit(
          [],
          errorTerms.classSizes.map(() => variance),
        ),
      mixed.df,
    );
    const totalSs = system.components.model.totalSs;
    return errors.map(({ df, ss }, stratum) => {
      const members = prior.groups
        .filter(({ term }) => errorTerms.stratumOf(term) === stratum)
        .map((group) => ({ group, halfDf: group.columns.length / 2, gain: 1, ss: totalSs }));
      const isLowest = stratum === errors.length - 1;
      // A stratum that cannot fall below the next is bounded by that one's error, whatever its own.
      const errorSs = isLowest || this.hasFreeStrata ? ss : totalSs;
      const hasError = df > 0 && errorSs > NO_ERROR * totalSs && !(fitsExactly && isLowest);
      return stratumProblem(prior, members, { rowCount, errorDf: df, errorSs: hasError ? errorSs : 0 });
    });
  }
}
