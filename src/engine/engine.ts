import { findBalance } from "../design/balance";
import type { Design } from "../design/design";
import { buildModel, type Model } from "../design/model";
import { isSlope } from "../design/terms";
import { GeneralFitter } from "./general-fitter";
import { generalMarginal } from "./general-marginal";
import { LazyEngine } from "./lazy-engine";
import { OrthogonalFitter } from "./orthogonal-fitter";
import { orthogonalMarginal } from "./orthogonal-marginal";
import type { Engine, Paths } from "./types";

/** The one place that chooses between exact formulas for an orthogonal design and the general ones. */
export function choosePaths(model: Model): Paths {
  const balance = findBalance(model);
  const isBalanced = balance !== null && balance.isOrthogonal && !balance.short.length;
  const isOrthogonal = isBalanced && balance.isStratified && !model.terms.some(isSlope);
  const orthogonal = isOrthogonal ? new OrthogonalFitter(model, balance) : null;
  const general = new GeneralFitter(model, balance);
  return {
    isBalanced,
    orthogonal,
    general,
    marginalLikelihood: (errorTerms, terms, prior) =>
      (orthogonal && orthogonalMarginal(orthogonal, prior)) || generalMarginal(general, errorTerms, terms, prior),
  };
}

/** Its fitter is set up at once, so that a model past the limits is refused before any work is spent on it. */
export function engineFor(model: Model): Engine {
  const engine = new LazyEngine(model, choosePaths);
  engine.fitter.leastSquares([]);
  return engine;
}

export const createEngine = (design: Design): Engine => engineFor(buildModel(design));
