import { type OptionRow, Refusal } from "../../design/refusal";
import type { NewSheet } from "../../excel/new-sheet";
import { type Illustrated, writeAnalysis } from "../../excel/report-sheet";
import { optionsToSave } from "../../excel/saved-options";
import type { Grid } from "../../input/sheet-source";
import type { Preview, Reading } from "../../report/preview";
import type { Report, SanovaReport } from "../../report/report";
import { calculateReport, type MainResult } from "./main-result";
import { type NextStep, nextSteps } from "./next-steps";
import { optionsForRun } from "./options";
import { type Setup, unusedColumns } from "./setup";
import type { Stage } from "./use-task";

export interface Run<Result extends Report = Report | SanovaReport> {
  sheet: NewSheet;
  fingerprint: string;
  /** Those that the user gave. */
  options: OptionRow[];
  report: Result;
  nextSteps: NextStep[];
}

export function isSanovaRun(run: Run): run is Run<SanovaReport> {
  return "terms" in run.report;
}

export function settledReading({ problem, reading }: Preview): Reading {
  if (problem || !reading)
    throw new Refusal("data", "The data need your attention first: see the message under “Data”.");
  return reading;
}

/** A report whose sheet Excel has not yet taken. Trying again then need not repeat a long calculation. */
let unwritten: { grid: Grid; settings: string; illustrated: Illustrated } | null = null;

async function calculate(...[kind, source, stage, showMain]: Parameters<typeof calculateReport>): Promise<Illustrated> {
  const { grid, arrangement, options } = source;
  const settings = JSON.stringify([kind, arrangement, options]);
  if (unwritten?.settings === settings && isSameGrid(unwritten.grid, grid)) return unwritten.illustrated;
  const { illustrated, isWhole } = await calculateReport(kind, source, stage, showMain);
  unwritten = isWhole ? { grid, settings, illustrated } : null;
  return illustrated;
}

/** Fits the analysis in the worker and writes its sheet. */
export async function runAnalysis(
  setup: Setup,
  preview: Preview,
  stage: Stage,
  showMain: (main: MainResult) => void,
): Promise<Run> {
  const { data, kind, live } = setup;
  const { fingerprint, formulaAreas, options: implied } = settledReading(preview);
  const { arrangement } = preview;
  const options = optionsForRun(kind, setup.options);
  const illustrated = await calculate(kind, { grid: data.grid, arrangement, options }, stage, showMain);
  // This can fail, so it comes before the workbook is changed.
  const steps = await nextSteps(illustrated.report.suggestions ?? [], setup);
  const sheet = await writeAnalysis(
    illustrated,
    {
      analysis: {
        kind,
        arrangement,
        fingerprint,
        unusedColumns: unusedColumns(preview).map(({ name }) => name),
        ...(await optionsToSave(kind, options, implied)),
      },
      data,
      liveAreas: live && kind === "bayesFactor" ? formulaAreas : null,
    },
    stage("Writing the sheet"),
  );
  unwritten = null;
  return { sheet, fingerprint, options, report: illustrated.report, nextSteps: steps };
}

export function isSameGrid(a: Grid, b: Grid): boolean {
  const shapeOf = ({ cells, dateTexts, ...rest }: Grid) =>
    JSON.stringify([cells.length, cells[0].length, [...dateTexts].map(([column, texts]) => [column, ...texts]), rest]);
  return (
    shapeOf(a) === shapeOf(b) &&
    a.cells.every((cells, row) =>
      cells.every(
        (cell, column) =>
          cell === b.cells[row][column] || JSON.stringify(cell) === JSON.stringify(b.cells[row][column]),
      ),
    )
  );
}
