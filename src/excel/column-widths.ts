import { columnFormats, longestNumbers, MAX_NUMBER_LENGTHS } from "./number-style";
import type { TablePart } from "./sheet-parts";
import { cellWidth, wrappedHeight } from "./text-size";

// All widths are in points. A sheet's tables stand one below the other, and so share its columns.

/** Two figures side by side, which is also what a laptop's screen shows beside the pane. */
export const SCREEN_WIDTH = 704;
/** Labels are wrapped to keep a sheet within this width, which prints at 85%. */
const PREFERRED_WIDTH = 800;
/** The remarks of a live table may widen its sheet to this, which prints at 75%. */
const MAX_LIVE_WIDTH = 905;
const COLUMN = { min: 45, max: 135, maxInFirst: 200 };
/** A wider word in a label may be broken. */
const MAX_WORD_WIDTH = 105;
/** A header is bold, and a label after the first column is indented. */
const LABEL_ALLOWANCE = 4;
/** The least room for a table's remarks, if they need that much. */
const REMARK_WIDTH = 110;
/** Columns are narrowed by about two characters at a time. */
const NARROWING_STEP = 10;
/** A wrapped label in the first table, which stands on the first screen, counts as this many elsewhere. */
const FIRST_TABLE_WEIGHT = 10;
/** Later rows of a long table are taken to look like these. */
export const MEASURED_ROWS = 1000;

export interface ColumnPlan {
  widths: number[];
  /** The tables whose last column holds remarks, which take the cells to their right and so widen no column. */
  withRemarks: Set<TablePart>;
}

interface Need {
  /** The width at which a column's labels wrap between words, and that at which they need not wrap. */
  least: number;
  most: number;
  /** The labels that a narrower column would wrap. */
  labels: string[];
}

export const total = (values: number[]) => values.reduce((sum, value) => sum + value, 0);

export const labelHeight = (label: string, width: number) => wrappedHeight(label, width - LABEL_ALLOWANCE);

const endsInText = ({ columns }: TablePart) => columns.length > 1 && columns[columns.length - 1].format === "label";

/** Fits the columns to the printed tables. The others only get the room without which a number would show as ####. */
export function planColumns(printed: TablePart[], unprinted: TablePart[]): ColumnPlan {
  const withRemarks = new Set([...printed, ...unprinted].filter(endsInText));
  const needs = (table: TablePart) => needsOf(table, withRemarks.has(table));
  const onlyLeast = ({ least }: Need): Need => ({ least, most: least, labels: [] });
  const widths = fitWidths(
    [...printed.map(needs), ...unprinted.map((table) => needs(table).map(onlyLeast))],
    printed.filter(endsInText),
  );
  return { widths, withRemarks };
}

/** Gives each label one line, then narrows whichever column adds the least height, until the sheet is narrow enough. */
function fitWidths(tables: Need[][], withRemarks: TablePart[]): number[] {
  const columns = Array.from({ length: Math.max(0, ...tables.map(({ length }) => length)) }, (_, column) => {
    const needs = tables.map((table) => table[column] ?? { least: 0, most: 0, labels: [] });
    const weights = new Map<string, number>();
    needs.forEach(({ labels }, table) => {
      for (const label of labels) weights.set(label, (weights.get(label) ?? 0) + (table ? 1 : FIRST_TABLE_WEIGHT));
    });
    const heightAt = (width: number) =>
      total([...weights].map(([label, weight]) => weight * labelHeight(label, width)));
    const least = Math.max(COLUMN.min, ...needs.map((need) => need.least));
    return { least, width: Math.max(least, ...needs.map((need) => need.most)), heightAt };
  });
  for (;;) {
    const widths = completed(
      columns.map(({ width }) => width),
      withRemarks,
    );
    const steps = columns
      .filter(({ width, least }) => width > least)
      .map((column) => {
        const width = Math.max(column.least, column.width - NARROWING_STEP);
        return {
          column,
          width,
          cost: (column.heightAt(width) - column.heightAt(column.width)) / (column.width - width),
        };
      });
    if (total(widths) <= PREFERRED_WIDTH || steps.length === 0) return widths;
    const { column, width } = steps.reduce((best, step) => (step.cost <= best.cost ? step : best));
    column.width = width;
  }
}

/** A printed page holds whole columns, so empty ones are added until they end where the figures or the remarks end. */
function completed(ofTables: number[], withRemarks: TablePart[]): number[] {
  const widths = [...ofTables];
  while (total(widths) + 2 * COLUMN.min <= SCREEN_WIDTH) widths.push(COLUMN.min);
  const overhang = Math.max(SCREEN_WIDTH, ...withRemarks.map((table) => reachOf(table, widths))) - total(widths);
  return overhang > 0 ? [...widths, Math.max(overhang, COLUMN.min / 3)] : widths;
}

/** How far to the right a table's remarks must reach. A formula cannot spill into merged cells, so its own cannot wrap. */
function reachOf(table: TablePart, widths: number[]): number {
  const left = total(widths.slice(0, table.columns.length - 1));
  return left + Math.min(remarkWidth(table), Math.max(REMARK_WIDTH, table.spill ? MAX_LIVE_WIDTH - left : 0));
}

function remarkWidth(table: TablePart): number {
  const last = table.columns.length - 1;
  return LABEL_ALLOWANCE + cellWidth([table.columns[last].header, ...textsOf(measuredIn(table, last))]);
}

/** The number of columns that a table covers, with those that its remarks run over. */
export function spanOf(table: TablePart, { widths, withRemarks }: ColumnPlan): number {
  let span = table.columns.length;
  const reach = withRemarks.has(table) ? total(widths.slice(0, span - 1)) + remarkWidth(table) : 0;
  while (span < widths.length && total(widths.slice(0, span)) < reach) span++;
  return span;
}

const measuredIn = ({ rows }: TablePart, column: number) => rows.slice(0, MEASURED_ROWS).map((row) => row[column]);

const textsOf = (values: unknown[]) => values.filter((value) => typeof value === "string");

function needsOf(table: TablePart, hasRemarks: boolean): Need[] {
  const formats = columnFormats(table);
  return table.columns.map(({ header, format }, column) => {
    if (hasRemarks && column === table.columns.length - 1) return { least: 0, most: 0, labels: [] };
    const digits = (count: number) => "0".repeat(count);
    const values = measuredIn(table, column);
    const numbers = longestNumbers(
      values.filter((value) => typeof value === "number"),
      formats[column],
    ).map((text) => text + digits(table.spill ? 1 : 0));
    const hasFormulas = table.spill || values.some((value) => typeof value !== "number" && typeof value !== "string");
    if (hasFormulas) numbers.push(digits(MAX_NUMBER_LENGTHS[format]));
    const texts = textsOf(values);
    const labels = [header, ...texts];
    const word = cellWidth([...new Set(labels)].flatMap((label) => label.split(/\s/)));
    // Every row of a live table is as tall as the tallest, so its labels are kept to about two lines.
    const twoLines = table.spill ? 0.6 * cellWidth(texts) : 0;
    const least = Math.ceil(
      Math.max(cellWidth(numbers), Math.min(MAX_WORD_WIDTH, LABEL_ALLOWANCE + Math.max(word, twoLines))),
    );
    const wanted = LABEL_ALLOWANCE + Math.ceil(Math.max(cellWidth([header]) / 2, cellWidth(texts)));
    const most = Math.max(least, Math.min(column === 0 ? COLUMN.maxInFirst : COLUMN.max, wanted));
    return { least, most, labels };
  });
}
