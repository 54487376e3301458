// Whether the model's assumptions hold for these data.
import type { Transform } from "../design/transforms";
import { fUpperTail } from "../numeric/distributions";
import { shapiroWilk, SHAPIRO_WILK_SIZES } from "../numeric/shapiro-wilk";
import { boxCox, type BoxCox } from "./box-cox";
import type { ClassicalFit } from "./fit";
import type { Residuals } from "./residuals";
import type { Sphericity } from "./sphericity";
import { welchTest, type FRatio, type Spread } from "./spread";
import { tiedRows, withoutCopies } from "./twins";

export interface Outlier {
  /** More than one where the design ties their residuals together. The most extreme value comes first. */
  rows: number[];
  /** Its residual over the standard error that the other rows give. */
  t: number;
  /** Bonferroni's, as the most extreme of all the rows. */
  p: number;
  isClear: boolean;
}

/** Each is null where the design or the data do not allow it. */
export interface Checks {
  spread: Spread | null;
  welch: FRatio | null;
  normality: { w: number; p: number; isFailed: boolean } | null;
  /** For each set of within-subject factors with more than one DF. */
  sphericity: (Sphericity & { isFailed: boolean })[];
  transform: BoxCox | null;
  outlier: Outlier | null;
  /** The row with the largest of Cook's (1977) distances. */
  influentialRow: number | null;
}

/** Means stand mild departures well, and a large sample detects any, so W must be low too. */
const NOT_NORMAL = { p: 0.01, w: 0.98 };
const USUAL_LEVEL = 0.05;
/** With fewer, the residuals' pattern is set by the design. */
const MIN_RESIDUAL_DF = 3;

function checkNormality({ standardised, twins }: Residuals): Checks["normality"] {
  const known = withoutCopies(standardised, twins).filter((value) => !Number.isNaN(value));
  const count = Math.min(known.length, SHAPIRO_WILK_SIZES.max);
  if (count < SHAPIRO_WILK_SIZES.min) return null;
  // Past the test's limit it takes evenly spaced rows. Evenly spaced ranks would be smoother than any real sample.
  const { w, p } = shapiroWilk(new Float64Array(count).map((_, i) => known[Math.floor((i * known.length) / count)]));
  return { w, p, isFailed: p < NOT_NORMAL.p && w < NOT_NORMAL.w };
}

function largestAt(count: number, size: (row: number) => number): number {
  let best = -1;
  for (let row = 0, largest = -1; row < count; row++) if (size(row) > largest) largest = size((best = row));
  return best;
}

function findOutlier({ standardised, df, twins }: Residuals, response: Float64Array): Outlier {
  const row = largestAt(standardised.length, (own) => Math.abs(standardised[own]));
  const residual = standardised[row];
  // Where the other rows fit exactly, rounding stands in for their error.
  const t = Math.abs(residual) * Math.sqrt((df - 1) / Math.max(df - residual ** 2, df * Number.EPSILON));
  const p = Math.min(1, standardised.length * fUpperTail(t * t, 1, df - 1));
  const rows = tiedRows(row, twins, response);
  return { rows, t: t * Math.sign(standardised[rows[0]]), p, isClear: p < USUAL_LEVEL };
}

function findInfluential({ standardised, leverages, twins }: Residuals, response: Float64Array): number {
  const cook = (row: number) => (standardised[row] ** 2 * leverages[row]) / (1 - leverages[row]);
  return tiedRows(largestAt(response.length, cook), twins, response)[0];
}

/** `untransformed` is the response before `transform`. */
export function runChecks(fit: ClassicalFit, untransformed: Float64Array, transform: Transform): Checks {
  const found = fit.residuals();
  const residuals = found && found.df >= MIN_RESIDUAL_DF ? found : null;
  const spread = fit.spread();
  const { response } = fit.engine.model.design;
  return {
    spread,
    welch: spread?.cellErrors ? welchTest(fit.engine.model, spread.cellErrors) : null,
    normality: residuals && checkNormality(residuals),
    sphericity: [...new Set(fit.sphericity().values())]
      .filter(({ df }) => df > 1)
      .map((own) => ({ ...own, isFailed: own.mauchly !== null && own.mauchly.p < USUAL_LEVEL })),
    transform: residuals && boxCox(residuals, untransformed, transform),
    outlier: residuals && findOutlier(residuals, response),
    influentialRow: residuals && findInfluential(residuals, response),
  };
}
