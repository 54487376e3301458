// Restricted maximum likelihood (Patterson and Thompson 1971), with the error variance profiled out.
import type { CodedTerm } from "../design/coding";
import { LIMITS } from "../design/limits";
import { quote, Refusal } from "../design/refusal";
import { noVariation } from "../engine/error-terms";
import type { Engine } from "../engine/types";
import type { MixedModel } from "../linear/system";
import { DIFFERENCE_STEP, minimise, moved } from "../numeric/minimise";
import { dot } from "../numeric/sums";
import type { ErrorEstimate } from "./error-estimate";

export interface RemlFit extends Pick<ErrorEstimate, "components" | "variancesOf"> {
  mixed: MixedModel;
  errorVariance: number;
}

/** A coordinate nearer to 0 than this is a component on its bound. */
const ON_BOUND = 1e-5;
/** Newton's method seldom takes more. */
const USUAL_ROUNDS = 10;

export function fitReml(engine: Engine, terms: readonly CodedTerm[]): RemlFit {
  const { errorTerms } = engine;
  const { classSizes, names } = errorTerms;
  const mixed = engine.mixedModel(terms);
  if (mixed.cost * USUAL_ROUNDS * (classSizes.length + 1) ** 2 > LIMITS.work) {
    throw new Refusal("limit", "Estimating the variances of so large an unbalanced model would take too long.", {
      advice: "Lower the order, or use fewer random terms.",
    });
  }
  const empty = errorTerms.asFixed(mixed).findIndex(({ df }) => df === 0);
  if (empty >= 0) {
    const cause = `No DF are left to estimate the variance of ${names[empty] ? quote(names[empty]) : "the error"}.`;
    throw new Refusal("design", cause, { advice: "Add replicates, or check the options block, random and subject." });
  }
  if (
    errorTerms.fitsExactly(
      (variance) =>
        mixed.fit(
          [],
          classSizes.map(() => variance),
        ),
      mixed.df,
    )
  )
    throw noVariation("its error variance is 0");

  // With component = unit · sinh²(x), no component is negative, and a large one is searched for on a log scale. A unit
  // about doubles the term's stratum, since the likelihood is too flat to search in anything much smaller.
  const units = errorTerms.roughVariances(mixed).map(({ below }, term) => below / classSizes[term]);
  const componentsAt = (point: readonly number[]) => point.map((x, term) => units[term] * Math.sinh(x) ** 2);
  const deviance = (point: number[]) => {
    const { logDeterminant, residualSs } = mixed.fit([], componentsAt(point));
    return logDeterminant + mixed.df * Math.log(residualSs);
  };
  const best = minimise(
    deviance,
    classSizes.map(() => 1),
  );
  if (!best) {
    throw new Refusal("design", "The data cannot tell the variances of the random terms apart.", {
      advice: "Leave one of those terms out.",
    });
  }
  const point = best.point.map((x) => (Math.abs(x) < ON_BOUND ? 0 : x));
  const errorVarianceAt = (at: number[]) => mixed.fit([], componentsAt(at)).residualSs / mixed.df;

  // Satterthwaite (1946), as in lmerTest: DF = 2 / Var(ln variance), by the delta method on the observed information.
  const variancesOf: RemlFit["variancesOf"] = (unitVariancesAt) => {
    const variancesAt = (at: number[]) => {
      const errorVariance = errorVarianceAt(at);
      return Array.from(unitVariancesAt(componentsAt(at)), (unit) => unit * errorVariance);
    };
    const sides = point.map((_, term) =>
      [1, -1].map((side) => variancesAt(moved(point, [term], side * DIFFERENCE_STEP))),
    );
    return variancesAt(point).map((variance, row) => {
      const slopes = best.hessian.forward(
        sides.map(([up, down]) => Math.log(up[row] / down[row]) / (2 * DIFFERENCE_STEP)),
      );
      return { variance, df: 1 / (1 / mixed.df + dot(slopes, slopes)) };
    });
  };
  return { mixed, components: componentsAt(point), errorVariance: errorVarianceAt(point), variancesOf };
}
