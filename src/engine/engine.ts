import { findBalance, type Balance } from "../design/balance";
import type { CodedTerm, Contrasts } from "../design/coding";
import { isRounding, type Design } from "../design/design";
import { LIMITS } from "../design/limits";
import { crossingSize } from "../design/margin";
import { buildModel, type Model } from "../design/model";
import { formatCount } from "../design/refusal";
import { isSlope } from "../design/terms";
import { tooManyErrorTerms } from "../design/units";
import type { LeastSquares, LeastSquaresOptions } from "../linear/system";
import { lookUp } from "../numeric/look-up";
import { sum, sumOf } from "../numeric/sums";
import { ErrorTerms } from "./error-terms";
import { GeneralFitter } from "./general-fitter";
import { generalMarginal } from "./general-marginal";
import { OrthogonalFitter } from "./orthogonal-fitter";
import { orthogonalMarginal } from "./orthogonal-marginal";
import type { Effect, Engine, Fitter, JzsPrior, MarginalLikelihood, Omission } from "./types";

/** Two fits follow from the cells alone, if those are only treatments: of no terms, and of all that a full crossing has. */
function fitOfCells(
  { design, cells, blocks, random, totalSs }: Model,
  terms: readonly CodedTerm[],
): LeastSquares | null {
  if (blocks.length || random.length || design.covariates.length) return null;
  const rowCount = design.response.length;
  if (!terms.length) return { residualSs: totalSs, residualDf: rowCount - 1 };
  if (cells.size !== crossingSize(design.factors) || sumOf(terms, ({ df }) => df) !== cells.size - 1) return null;
  const residualSs = sum(cells.withinSs);
  return { residualSs: isRounding(residualSs, design) ? 0 : residualSs, residualDf: rowCount - cells.size };
}

/** The terms that add something to the blocks and to the terms before them, and those that do not. */
function findEstimable({ terms, blocks, aliases }: Model, fitter: Fitter) {
  const nullDf = fitter.leastSquares([]).residualDf;
  const rankOf = (fitted: CodedTerm[]) => nullDf - fitter.leastSquares(fitted).residualDf;
  const effects = rankOf(terms) === sumOf(terms, ({ df }) => df) ? terms : fitter.sequential(terms);
  const dfs = new Map<CodedTerm, number>();
  terms.forEach((term, i) => effects[i].df > 0 && dfs.set(term, effects[i].df));
  const estimable = terms.filter((term) => dfs.has(term));
  const omitted = terms
    .filter((term) => !dfs.has(term))
    .map((term): Omission => {
      const isConfounded = blocks.length > 0 && rankOf([term]) === 0;
      const repeats = (other: CodedTerm) => other.start < term.start && rankOf([other]) === rankOf([other, term]);
      const kept = isConfounded ? undefined : estimable.find(repeats);
      return { term, kept: kept ? [kept] : [], isConfounded };
    });
  for (const alias of aliases) omitted.push({ ...alias, isConfounded: false });
  return { terms: estimable, dfs, omitted };
}

/** A covariate must lie in one stratum too: a subject's age does, and a dose that differs by subject and visit does not. */
function hasOrthogonalStrata(engine: ChosenEngine): boolean {
  const { model, errorTerms } = engine;
  if (!model.random.length) return true;
  const { balance } = engine.paths.general;
  if (!balance?.isStratified || balance.short.length) return false;
  return model.terms
    .filter(isSlope)
    .every((term) =>
      errorTerms.names.every(
        (_, stratum) => stratum === errorTerms.stratumOf(term) || !engine.sequential([term], { stratum })[0].df,
      ),
    );
}

const isBalanced = (balance: Balance | null): balance is Balance =>
  balance !== null && balance.isOrthogonal && !balance.short.length;

/** The one place that chooses between exact formulas for an orthogonal design and the general ones. */
function choosePaths(model: Model): Engine["paths"] {
  const balance = findBalance(model);
  const hasStrata = isBalanced(balance) && balance.isStratified;
  if (!hasStrata && model.random.length > LIMITS.unbalancedErrorTerms) {
    const cause = `This unbalanced design has ${formatCount(model.random.length)} random terms, and the limit is ${LIMITS.unbalancedErrorTerms}.`;
    throw tooManyErrorTerms(model.design, cause);
  }
  const isOrthogonal = hasStrata && !model.terms.some(isSlope);
  return {
    orthogonal: isOrthogonal ? new OrthogonalFitter(model, balance) : null,
    general: new GeneralFitter(model, balance),
  };
}

class ChosenEngine implements Engine {
  readonly paths: Engine["paths"];
  private readonly fitter: Fitter;
  readonly errorTerms: ErrorTerms;
  readonly terms: CodedTerm[];
  readonly dfs: Engine["dfs"];
  readonly omitted: Omission[];
  readonly hasOrthogonalStrata: boolean;
  private marginals?: Map<string, MarginalLikelihood>;

  constructor(readonly model: Model) {
    this.paths = choosePaths(model);
    this.fitter = this.paths.orthogonal ?? this.paths.general;
    // A model past the fitter's limits is refused here, before any work is spent on it.
    this.fitter.leastSquares([]);
    const balance = model.random.length ? this.paths.general.balance : null;
    this.errorTerms = new ErrorTerms(model, balance?.isStratified ? balance : null);
    ({ terms: this.terms, dfs: this.dfs, omitted: this.omitted } = findEstimable(model, this));
    this.hasOrthogonalStrata = hasOrthogonalStrata(this);
  }

  get isBalanced(): boolean {
    return isBalanced(this.paths.general.balance);
  }

  get plannedRows(): number | null {
    const { balance } = this.paths.general;
    return balance && this.model.blocks.length + this.model.random.length
      ? balance.cells.size * balance.replicates
      : null;
  }

  leastSquares(terms: readonly CodedTerm[], options?: LeastSquaresOptions): LeastSquares {
    return fitOfCells(this.model, terms) ?? this.fitter.leastSquares(terms, options);
  }

  sequential(...args: Parameters<Fitter["sequential"]>): Effect[] {
    return this.fitter.sequential(...args);
  }

  adjusted(...args: Parameters<Fitter["adjusted"]>): Effect[] {
    return this.fitter.adjusted(...args);
  }

  blockEffects(...args: Parameters<Fitter["blockEffects"]>): Effect[] {
    return this.fitter.blockEffects(...args);
  }

  mixedModel(terms: readonly CodedTerm[], contrasts?: Contrasts): ReturnType<Engine["mixedModel"]> {
    const { general } = this.paths;
    const system = general.system({ contrasts });
    return {
      ...system.mixedModel(general.groupsOf(terms), []),
      contrasts: system.contrasts,
      cost: system.strategy.cost,
    };
  }

  marginalLikelihood(prior: JzsPrior): MarginalLikelihood {
    const { paths, terms, errorTerms } = this;
    const scales = [...terms.map((term) => (isSlope(term) ? prior.covariate : prior.scaleOf(term))), prior.random];
    const create = () =>
      (paths.orthogonal && orthogonalMarginal(paths.orthogonal, prior)) ||
      generalMarginal(paths.general, errorTerms, terms, prior);
    return lookUp((this.marginals ??= new Map()), scales.join(), create);
  }
}

export const engineFor = (model: Model): Engine => new ChosenEngine(model);

export const createEngine = (design: Design): Engine => engineFor(buildModel(design));
