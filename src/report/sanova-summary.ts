import type { SanovaFit } from "../sanova/fit";
import type { PlannedTerm } from "../sanova/plan";
import { expectedDf } from "./sanova-tables";
import { listed, threeDigits } from "./wording";

export const keptShare = (fit: SanovaFit, term: PlannedTerm) => expectedDf(fit, term) / term.columns.length;

/** The fit in plain words. */
export function summarise(fit: SanovaFit, standingOut: string[]): string[] {
  const { plan, posterior, layout } = fit;
  const smoothed = plan.terms
    .filter((term) => term.groups.length)
    .sort((a, b) => keptShare(fit, b) - keptShare(fit, a));
  const kept = (term: PlannedTerm) =>
    `${term.name} keeps ${expectedDf(fit, term).toFixed(1)} of its ${term.columns.length} DF`;
  const errorSds = posterior.strata.map(({ name, sd }) => threeDigits(sd()) + (name && ` for ${name}`));
  const cellNames = layout.design.factors.map(({ name }) => name).join(" / ");
  return [
    smoothed.length
      ? `Smoothing shrinks each term as far as the data allow, instead of keeping or dropping it by a test: ${listed(smoothed.map(kept), 6)}. ` +
        "A term that keeps nearly all its DF is clearly present; one that keeps half or less is mostly treated as error."
      : "No term is smoothed, so the posterior means are the least-squares ones.",
    [
      ...plan.conditions.map(
        ({ name, relation, df }) =>
          `The total DF of ${name} are ${relation === "=" ? "fixed" : "capped"} at ${Number(df.toPrecision(6))}.`,
      ),
      `The error SD is about ${listed(errorSds)}.`,
      ...(standingOut.length
        ? [`Cells of ${cellNames} that stand out from the smoothed fit: ${listed(standingOut)}.`]
        : []),
    ].join(" "),
  ];
}
