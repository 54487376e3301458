import { cellText } from "../cell";
import { BLOCK_NAME, COUNTER_NAME, SUBJECT_NAME } from "../headers";
import { isSummaryName } from "../totals";
import type { SheetColumn, Survey } from "./survey";

const ownName = (column: SheetColumn) => cellText(column.headings.at(-1));

/** A column headed Mouse or Patients may well be a group, so numbers under such a header must look like identifiers. */
export function isSubjectColumn(column: SheetColumn): boolean {
  if (!SUBJECT_NAME.test(ownName(column))) return false;
  const entries = [...(column.counts?.keys() ?? [NaN])];
  const isInOrder = entries.every((entry, i) => i === 0 || Number(entry) > Number(entries[i - 1]));
  const isPlural = /s$/i.test(ownName(column));
  return !column.numeric || (entries.every(Number.isInteger) && (isInOrder || !isPlural));
}

export const hasRepeats = ({ counts, filled }: SheetColumn): boolean => counts !== null && counts.size < filled;

function hasEqualCounts({ counts }: SheetColumn): boolean {
  return counts !== null && new Set(counts.values()).size === 1;
}

/** Named as a block or subject, or dividing the rows into many equal classes. */
export function looksLikeUnits(column: SheetColumn): boolean {
  const size = column.counts?.size ?? 0;
  const isNamed = isSubjectColumn(column) || BLOCK_NAME.test(ownName(column));
  return hasRepeats(column) && size > 1 && (isNamed || (size >= 5 && hasEqualCounts(column)));
}

function countsRows(column: SheetColumn): boolean {
  const entries = [...(column.counts?.keys() ?? [])];
  return !hasRepeats(column) && entries.length > 0 && entries.every((entry, i) => entry === i + 1);
}

export interface ColumnRoles {
  measures: SheetColumn[];
  labels: SheetColumn[];
  subject: SheetColumn | undefined;
}

/** A first guess at each column's part. Identifiers, blocks and summaries get none. */
export function guessRoles({ columns, upper }: Survey): ColumnRoles {
  // Total or Count summarises several columns of values; beside fewer, it is a response itself.
  const roles = rolesAmong(
    columns.filter((column) => !isSummaryName(ownName(column))),
    upper,
  );
  return roles.measures.length > 1 ? roles : rolesAmong(columns, upper);
}

function rolesAmong(columns: SheetColumn[], upper: number): ColumnRoles {
  const subject = columns.filter(isSubjectColumn).length === 1 ? columns.find(isSubjectColumn) : undefined;
  const usable = columns.filter((column, i) => {
    const isCounter =
      i === 0 &&
      columns.length > 2 &&
      countsRows(column) &&
      (COUNTER_NAME.test(ownName(column)) || column.filled > 5 || !ownName(column));
    return column !== subject && !isCounter && column.filled > 0;
  });
  const size = (column: SheetColumn) => column.counts?.size ?? Infinity;
  const numbers = usable.filter((column) => column.numeric);
  const hasFewValues = (column: SheetColumn) => upper < 0 && size(column) > 1 && size(column) <= column.filled / 2;
  const isDesigned = (column: SheetColumn) => hasFewValues(column) && hasEqualCounts(column);
  // Beside a real measurement, a few distinct numbers are codes; with none, they may be ratings.
  const widest = Math.max(...numbers.map(size));
  const isCode = (column: SheetColumn) =>
    isDesigned(column) || (hasFewValues(column) && size(column) * 2 <= widest && size(column) <= 64);
  let measures = numbers.filter((column) => !isCode(column));
  if (!measures.length) measures = numbers.filter((column) => size(column) === widest).slice(-1);
  const others = usable.filter((column) => !measures.includes(column));
  // A factor may well be called "Litter" or "Batch"; it is a block only beside other factors, and then the user is asked.
  const labels = others.filter(
    (column) => !/^(block|blk|rep)/i.test(ownName(column)) || !BLOCK_NAME.test(ownName(column)),
  );
  return { measures, labels: labels.length || measures.length > 1 ? labels : others, subject };
}
