import type { Factor } from "../design/design";
import { layOut } from "../design/layout";
import { stage, type Progress } from "../design/progress";
import { factorIndices, termOrder } from "../design/terms";
import type { Request } from "../input/request";
import { indices } from "../numeric/sums";
import { fitSanova, type SanovaFit } from "../sanova/fit";
import type { Comparison } from "../sanova/model";
import type { PlannedTerm } from "../sanova/plan";
import { classicalSection } from "./classical-table";
import { priorSensitivity } from "./prior-sensitivity";
import { describeReading } from "./reading";
import { columnsOf, type Figure, type SanovaReport, type Section, type Table } from "./report";
import { contrastFigures, differencesFigure, interactionFigure, residualsFigure } from "./sanova-figures";
import { comparisonTable, contrastsTable, expectedDf, listContrasts, meansTable, smoothedTable } from "./sanova-tables";
import { listed, percent, threeDigits } from "./wording";

const MOST_DEFAULT_COMPARISONS = 3;

/** The first two levels of the factor with fewest, at each level of the others in turn. */
function defaultComparisons(factors: readonly Factor[]): Comparison[] {
  const all = indices(factors.length);
  const factor = all.reduce((best, other) =>
    factors[other].levels.length < factors[best].levels.length ? other : best,
  );
  const others = all.filter((other) => other !== factor).slice(0, MOST_DEFAULT_COMPARISONS);
  return (others.length ? others : [null]).map((by) => ({ factor, first: 0, second: 1, by }));
}

function comparisonTitle({ factor, first, second, by }: Comparison, factors: readonly Factor[]): string {
  const { name, levels } = factors[factor];
  return `${name} = ${levels[first]} minus ${name} = ${levels[second]}${by === null ? "" : `, by ${factors[by].name}`}`;
}

const keptShare = (fit: SanovaFit, term: PlannedTerm) => expectedDf(fit, term) / term.columns.length;

function summarise(fit: SanovaFit, standingOut: string[]): string[] {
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

/** The smoothed table with each term's classical test beside it. */
function besideClassical(smoothed: Table, classical: Table | undefined): Table {
  if (!classical) return smoothed;
  const tests = new Map(classical.rows.map(([name, , , , f, p]) => [name, [f, p]]));
  return {
    columns: [...smoothed.columns, ...columnsOf(["Classical F", "fixed"], ["Classical p", "probability"])],
    rows: smoothed.rows.map((row) => [...row, ...(tests.get(row[0]) ?? ["", ""])]),
  };
}

export function sanovaReport(request: Request, onProgress?: Progress): SanovaReport {
  const { design, interval } = request;
  const { factors, responseName } = design;
  const layout = layOut(design);
  const fit = fitSanova(layout, request.sanova, stage(onProgress, 0, 0.15));

  const all = indices(factors.length);
  const [strongestPair] = fit.plan.terms
    .filter(({ term }) => termOrder(term) === 2)
    .sort((a, b) => keptShare(fit, b) - keptShare(fit, a));
  const pair = strongestPair ? factorIndices(strongestPair.term) : all.slice(0, 2);
  const margins = [
    ...new Map(
      [all, ...all.map((factor) => [factor]), pair, request.by ?? all].map((margin) => [
        [...margin].sort().join(),
        margin,
      ]),
    ).values(),
  ];
  const comparisons = request.comparison ? [request.comparison] : defaultComparisons(factors);
  const contrasts = listContrasts(fit);
  const pending = [
    contrastsTable(fit, contrasts),
    ...margins.map((margin) => meansTable(fit, margin)),
    ...comparisons.map((comparison) => comparisonTable(fit, comparison, interval)),
  ];
  const estimates = fit.posterior.estimate(
    pending.map(({ projection }) => projection),
    interval,
    stage(onProgress, 0.15, 0.55),
  );
  const [contrastTable, ...rest] = pending.map(({ build }, i) => build(estimates[i]));
  const [meanTables, comparisonTables] = [rest.slice(0, margins.length), rest.slice(margins.length)];

  const residuals = residualsFigure(fit, estimates[1]);
  const pairTable =
    meanTables[margins.findIndex((margin) => margin.length === 2 && margin.every((factor) => pair.includes(factor)))];
  const figures: Figure[] = [
    ...contrastFigures(fit, contrasts, estimates[0]),
    ...comparisons.map((comparison, i) =>
      differencesFigure(comparisonTitle(comparison, factors), comparisonTables[i], responseName, interval),
    ),
    ...(pairTable ? [interactionFigure(pairTable, responseName)] : []),
    ...(fit.plan.groups.length ? [residuals.figure] : []),
  ];
  const classical = classicalSection(layout);
  const limits = `Lower and Upper hold ${percent(interval)} of the posterior.`;
  const table = (title: string, note: string, content: Table): Section => ({
    kind: "table",
    title,
    note,
    table: content,
  });
  return {
    title: `Smoothed ANOVA of ${responseName}`,
    summary: [
      describeReading(request, layout).join(" "),
      ...summarise(fit, fit.plan.groups.length ? residuals.standingOut : []),
    ],
    sections: [
      table(
        "Smoothed ANOVA",
        "E(DF|y) is the posterior mean of the DF that a term keeps in the fit; the rest join the error." +
          (fit.posterior.isExact
            ? ""
            : " Its numerical error is a standard error. Each SS is given the unsmoothed terms and those above it."),
        besideClassical(smoothedTable(fit), classical[0]?.table),
      ),
      ...classical,
      ...priorSensitivity(fit, stage(onProgress, 0.55, 1)),
      ...comparisons.map((comparison, i) =>
        table(
          `Comparison: ${comparisonTitle(comparison, factors)}`,
          `${limits} The unsmoothed limits are a t interval.`,
          comparisonTables[i],
        ),
      ),
      ...figures.filter((figure) => figure.table.rows.length).map((figure): Section => ({ kind: "figure", figure })),
      ...margins
        .slice(1)
        .map((margin, i) =>
          table(
            `Marginal means by ${listed(margin.map((factor) => factors[factor].name))}`,
            "Averaged equally over the other factors.",
            meanTables[i + 1],
          ),
        ),
      table("Cell means", limits, meanTables[0]),
      table("Contrasts", `Each contrast is scaled to a mean square of 1 over the cells. ${limits}`, contrastTable),
    ],
    terms: fit.plan.terms.map((term) => ({
      name: term.name,
      df: term.columns.length,
      expectedDf: expectedDf(fit, term),
    })),
  };
}
