// The checks, each as a statistic and a finding in words.
import { runChecks, type Checks } from "../classical/checks";
import type { ClassicalFit } from "../classical/fit";
import { TRANSFORMS } from "../design/transforms";
import { quoteName } from "../design/terms";
import { listed } from "../design/wording";
import type { Request } from "../input/request";
import { levelsText } from "./comparison-sections";
import type { Suggestion } from "./report";
import { tableOf, type Table } from "./table";
import { threeDigits } from "./wording";

export interface CheckResult {
  check: "Equal variances" | "Welch" | "Normality" | "Sphericity" | "Transform" | "Outlier";
  /** Both are null where the check cannot be made. */
  statistic: number | null;
  p: number | null;
  isFailed: boolean;
  finding: string;
  remedy?: Suggestion;
}

export const pText = (p: number): string => (p < 0.001 ? "p < 0.001" : `p = ${p.toPrecision(2)}`);
export const dfText = (df: number): string => String(Number(df.toFixed(1)));

const unmade = (check: CheckResult["check"], finding: string): CheckResult => ({
  check,
  statistic: null,
  p: null,
  isFailed: false,
  finding,
});
const TOO_FEW = "There are too few residual DF to check this.";

const NO_SPREADS =
  "It takes groups of three or more values to check this, and residuals that do not just mirror each other.";

function describeSpread({ spread, welch }: Checks): CheckResult[] {
  if (!spread) return [unmade("Equal variances", NO_SPREADS)];
  const { test, extremes, clearlyDiffers } = spread;
  const [least, most] = extremes.map(
    ({ levels, sd }) => `${threeDigits(sd)} for ${levelsText(spread.factors, levels)}`,
  );
  const verdict = clearlyDiffers ? "The groups clearly differ in spread" : "The groups do not clearly differ in spread";
  const finding = `${verdict}: their SDs run from ${least} to ${most} (Brown-Forsythe, ${pText(test.p)}).`;
  const own: CheckResult = {
    check: "Equal variances",
    statistic: test.f,
    p: test.p,
    isFailed: clearlyDiffers,
    finding,
  };
  if (!welch) return [own];
  const dfs = `F on ${welch.df} and ${dfText(welch.errorDf)} DF`;
  const words = `Without assuming equal variances, the means ${welch.p < 0.05 ? "differ" : "do not clearly differ"} (${dfs}).`;
  return [own, { check: "Welch", statistic: welch.f, p: welch.p, isFailed: false, finding: words }];
}

function describeNormality({ normality }: Checks): CheckResult {
  if (!normality) return unmade("Normality", TOO_FEW);
  const { w, p, isFailed } = normality;
  const verdict = isFailed
    ? "are clearly not normal"
    : p < 0.05
      ? "are not quite normal, but close enough for means"
      : "look normal";
  return {
    check: "Normality",
    statistic: w,
    p,
    isFailed,
    finding: `The residuals ${verdict} (Shapiro-Wilk, ${pText(p)}).`,
  };
}

function describeSphericity({ sphericity }: Checks, { design }: Request): CheckResult[] {
  return sphericity.map(({ factors, epsilon, mauchly, isFailed }) => {
    const name = factors.map((factor) => quoteName(design.factors[factor].name)).join(":");
    const size = `ε = ${epsilon.toFixed(2)}`;
    if (!mauchly) return unmade("Sphericity", `There are too few complete subjects to test it for ${name} (${size}).`);
    const verdict = isFailed
      ? "some differences vary more than others between subjects"
      : "the differences vary about alike between subjects";
    return {
      check: "Sphericity",
      statistic: mauchly.w,
      p: mauchly.p,
      isFailed,
      finding: `For ${name}, ${verdict} (Mauchly, ${pText(mauchly.p)}; ${size}).`,
    };
  });
}

function describeTransform({ transform, normality }: Checks, { original }: Request): CheckResult {
  if (!transform)
    return unmade("Transform", normality ? "A power or log transform needs values that are not negative." : TOO_FEW);
  const { power, p, suggested } = transform;
  const result = { check: "Transform" as const, statistic: power, p, isFailed: suggested !== null };
  const source = `(Box-Cox power ${power.toFixed(1).replace("-0.0", "0.0")})`;
  if (!suggested)
    return {
      ...result,
      finding: `No usual transform fits clearly better than ${TRANSFORMS[original.transform].name} ${source}.`,
    };
  const { name } = TRANSFORMS[suggested];
  const remedy: Suggestion = { label: `Analyse on ${name}`, options: [["transform", suggested]] };
  return { ...result, finding: `The model fits clearly better on ${name} ${source}.`, remedy };
}

/** All the others of a subject in a 2 × 2 design. */
const MAX_TIED_NAMED = 3;

function describeOutlier({ outlier }: Checks, { original }: Request): CheckResult {
  if (!outlier) return unmade("Outlier", TOO_FEW);
  const { rows, t, p, isClear } = outlier;
  const [row, ...tied] = rows;
  const { text, place } = original.locate(row);
  const value = `${Number(original.values[row].toPrecision(10))}, in ${text}`;
  const result = { check: "Outlier" as const, statistic: t, p, isFailed: isClear };
  if (!isClear) return { ...result, finding: `No value stands out. The furthest from its fit is ${value}.` };
  const others = listed(
    tied.map((own) => original.locate(own).text),
    MAX_TIED_NAMED,
  );
  const doubt = others && ` The design cannot rule out a mistake in ${others} instead.`;
  const finding = `The value ${value}, is far from its fit (${pText(p)}); check it for a mistake.${doubt}`;
  return { ...result, finding, remedy: { label: `Look at ${text}`, place } };
}

export const checksOf = ({ original }: Request, fit: ClassicalFit): Checks =>
  runChecks(fit, original.values, original.transform);

export function describeChecks(request: Request, checks: Checks): CheckResult[] {
  return [
    ...describeSpread(checks),
    describeNormality(checks),
    ...describeSphericity(checks, request),
    describeTransform(checks, request),
    describeOutlier(checks, request),
  ];
}

export function checksTable(results: readonly CheckResult[]): Table {
  return tableOf(results, [
    ["Check", "label", ({ check }) => check],
    ["Statistic", "fixed", ({ statistic }) => statistic],
    ["p", "probability", ({ p }) => p],
    ["Finding", "label", ({ finding }) => finding],
  ]);
}
