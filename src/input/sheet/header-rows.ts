import { indices } from "../../numeric/sums";
import { cellText, isBlank, widthOf, type Cells } from "../cell";
import { findColumnHeaders, headerQuestion, looksLikeValue } from "../headers";
import { isNumeric, isWord } from "../numbers";
import type { Options } from "../options";
import type { Locator } from "../records";

/** Headers are looked for in this many rows, and columns judged from the rows up to `SAMPLE`. */
const TOP = 40;
const SAMPLE = 400;

export interface HeaderRows {
  /** The row that names the columns, or −1. */
  header: number;
  /** A row above it that holds a second factor, or −1. */
  upper: number;
  /** The first row of data. */
  start: number;
}

/** Finds the headers of a block that may have prose above it and labels beside it. */
export function findHeaderRows(allRows: Cells, options: Options, locate: Locator): HeaderRows {
  const rows = allRows.slice(0, SAMPLE);
  const all = indices(widthOf(rows));
  const filledIn = (row: number) => all.filter((column) => !isBlank(rows[row][column]));
  const count = (column: number, test: typeof isWord) => rows.filter((cells) => test(cells[column])).length;
  const numeric = all.filter((column) => count(column, isNumeric) > Math.max(1, count(column, isWord) / 2));
  const recurs = (row: number, column: number) =>
    rows.some((cells, i) => i > row && cellText(cells[column]) === cellText(rows[row][column]));
  const isName = (row: number, column: number) => isWord(rows[row][column]) && !looksLikeValue(rows[row][column]);
  const isData = (row: number) =>
    numeric.some((column) => isNumeric(rows[row][column])) &&
    all.some((column) => !numeric.includes(column) && isWord(rows[row][column]) && recurs(row, column));

  const top = indices(Math.min(TOP, rows.length));
  const widest = Math.max(...top.map((row) => filledIn(row).length));
  const isWide = (row: number) => filledIn(row).length >= Math.max(Math.min(2, widest), 0.6 * widest);
  const firstData = top.find(isData) ?? top.length;
  const named = top.slice(0, firstData).filter((row) => {
    const names = numeric.filter((column) => isName(row, column)).length;
    return isWide(row) && names > 0 && names >= numeric.length / 2;
  });
  const first = top.find((row) => isWide(row) && numeric.some((column) => isNumeric(rows[row][column]))) ?? 0;

  let header = named.at(-1) ?? -1;
  if (header < 0) {
    const chosen = options.yesOrNo("headers");
    const sides = all.filter((column) => !numeric.includes(column) && count(column, isWord) > 1);
    const isOwnName = (column: number) =>
      isName(first, column) &&
      (numeric.includes(column) ||
        (!recurs(first, column) &&
          first + 1 < rows.length &&
          !isBlank(rows[first + 1][column]) &&
          recurs(first + 1, column)));
    if (chosen !== undefined) header = chosen ? first : -1;
    else if (isData(first)) header = -1;
    else if (all.some(isOwnName) || isTiered(rows, first - 1, first, numeric)) header = first;
    else if (numeric.length > 1 && filledIn(first)[0] > Math.min(...sides, numeric[0])) header = first;
    else if (sides.length && numeric.length > 1)
      throw headerQuestion(rows[first][numeric[0]], locate(first, numeric[0]));
    else if (
      !sides.length &&
      findColumnHeaders(rows.slice(first), numeric, options, (row, column) => locate(row + first, column)) === 0
    )
      header = first;
  }
  if (header < 0) return { header, upper: -1, start: Math.min(first, top.find(isWide) ?? 0) };
  if (!isData(header + 1 < rows.length ? header + 1 : header) && isTiered(rows, header, header + 1, numeric)) header++;
  return { header, upper: isTiered(rows, header - 1, header, numeric) ? header - 1 : -1, start: header + 1 };
}

/** Whether the lower row repeats one run of labels under each of several labels in the upper row. */
function isTiered(rows: Cells, upper: number, lower: number, numeric: number[]): boolean {
  if (upper < 0 || lower >= rows.length) return false;
  const runs = new Map<string, string[]>();
  let label = "";
  for (const column of numeric) {
    label = cellText(rows[upper][column]) || label;
    if (label) runs.set(label, [...(runs.get(label) ?? []), cellText(rows[lower][column])]);
  }
  const [firstRun, ...otherRuns] = [...runs.values()].filter((run) => run.length > 1);
  const isRepeated = otherRuns.length > 0 && otherRuns.every((run) => run.every((text) => firstRun.includes(text)));
  return isRepeated && new Set(firstRun).size > 1 && !firstRun.includes("");
}
