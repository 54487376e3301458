import type { Outlier } from "../classical/checks";
import type { Residuals } from "../classical/residuals";
import type { Request } from "../input/request";
import { normalScore } from "../numeric/normal";
import { indices } from "../numeric/sums";
import type { Figure } from "./figure";
import { thinned } from "./means-figure";

/** Each point is a row of the table beside its figure. The extremes are always among them. */
const MAX_POINTS = 150;

export function residualFigures(
  { design, original }: Request,
  { raw, standardised }: Residuals,
  outlier: Outlier | null,
): Figure[] {
  // Sorting the numbers alone is many times quicker than sorting rows by them.
  const sorted = standardised.filter((residual) => !Number.isNaN(residual)).sort();
  const ranks = thinned(indices(sorted.length), MAX_POINTS);
  const rowsOf = new Map(ranks.map((rank) => [sorted[rank], [] as number[]]));
  standardised.forEach((residual, row) => rowsOf.get(residual)?.push(row));
  const points = ranks.map((rank) => {
    const row = rowsOf.get(sorted[rank])?.pop() as number;
    const label = outlier?.isClear && outlier.rows[0] === row ? original.locate(row).text : "";
    return {
      expected: normalScore(rank, sorted.length),
      fitted: design.response[row] - raw[row],
      residual: standardised[row],
      label,
    };
  });
  const valueLabel = "Standardised residual";
  const part = points.length < sorted.length ? ` (${points.length} of them)` : "";
  return [
    {
      kind: "quantiles",
      title: `Normal Q-Q plot of the residuals${part}`,
      altText: "The residuals against those of a normal sample. If they are normal, they lie near the line.",
      valueLabel,
      points,
    },
    {
      kind: "fitted",
      title: `Residuals against fitted values${part}`,
      altText: "The residuals against the fitted values. If the variances are equal, they form an even band.",
      valueLabel,
      fittedLabel: `Fitted ${design.responseName}`,
      points,
    },
  ];
}
