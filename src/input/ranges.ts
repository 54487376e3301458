import { LIMITS } from "../design/limits";
import { formatCount, quote, Refusal } from "../design/refusal";
import { indices } from "../numeric/sums";
import { columnLetters } from "./address";
import { cellText, isBlank, widthOf, type Cells } from "./cell";
import { COUNTER_NAME, findColumnHeaders, SUBJECT_NAME } from "./headers";
import { longRecords } from "./long-ranges";
import { isNumeric, isWord } from "./numbers";
import { refuseTooManyFactors, refuseTooManyRows } from "./observations";
import type { Options } from "./options";
import { argumentLocator, distinctNames, type Locator, type Records } from "./records";
import { stack, type Heading } from "./stack";
import { endBeforeTotals, isSummaryName, refuseUnlabelledTotals } from "./totals";

const transpose = (cells: Cells): Cells => cells[0].map((_, column) => cells.map((row) => row[column]));

/** A formula's `range` and `groups`, in whichever way they lie. */
export function rangeRecords(range: Cells, groups: Cells | null, options: Options): Records {
  const [height, width] = [range.length, widthOf(range)];
  if (!width) throw new Refusal("data", "The range is empty. Give the cells that hold the values.");
  // One row may be headers.
  refuseTooManyRows(Math.max(height, width) - 1);
  if (!groups || !widthOf(groups) || (groups.length === 1 && groups[0].length === 1 && isBlank(groups[0][0])))
    return wideRecords(range, null, options);

  const [groupHeight, groupWidth] = [groups.length, widthOf(groups)];
  if (width > 1 && height > 1 && groupWidth === width && groupHeight < height)
    return wideRecords(range, groups, options);
  const length = Math.max(height, width);
  const groupsInRows = groupWidth === length && (groupHeight !== length || height === 1);
  if (Math.min(height, width) > 1) {
    throw new Refusal(
      "data",
      `The range has ${formatCount(width)} columns of values. With groups, give one column of values; for a column a group, leave groups out.`,
    );
  }
  if (!groupsInRows && groupHeight !== length) {
    const labelCount = height === 1 && groupWidth > groupHeight ? groupWidth : groupHeight;
    throw new Refusal(
      "data",
      `The range has ${formatCount(length)} cells but the groups have ${formatCount(labelCount)}. Select the same rows for both.`,
    );
  }
  if (groupsInRows) refuseTooManyFactors(groupHeight);
  const locator = (argument: "range" | "groups", cells: Cells, inRows: boolean): Locator => {
    const locate = argumentLocator(argument, cells);
    return inRows ? (row, column) => locate(column, row) : locate;
  };
  return longRecords(width > 1 ? transpose(range) : range, groupsInRows ? transpose(groups) : groups, options, {
    range: locator("range", range, width > 1),
    groups: locator("groups", groups, groupsInRows),
  });
}

/** A column a group, named by a header or by rows of labels given apart. */
function wideRecords(rows: Cells, groups: Cells | null, options: Options): Records {
  if (widthOf(rows) > LIMITS.oneWayGroups) {
    throw new Refusal(
      "limit",
      `The range has more than ${formatCount(LIMITS.oneWayGroups)} columns, which is the limit on groups. Select fewer.`,
    );
  }
  const locate = argumentLocator("range", rows);
  const filled = indices(widthOf(rows)).filter((column) => rows.some((cells) => !isBlank(cells[column])));
  const header =
    groups && !filled.some((column) => isWord(rows[0][column])) ? -1 : findColumnHeaders(rows, filled, options, locate);
  const nameOf = (column: number) => cellText(rows[header]?.[column]);
  const notes = filled
    .filter((column) => isSummaryName(nameOf(column)))
    .map((column) => `The column ${quote(nameOf(column))} is left out as a summary.`);
  const valueColumns = filled.filter((column) => !isSummaryName(nameOf(column)));
  const start = header + 1;
  for (const column of valueColumns) {
    const isLabels =
      rows.slice(start, start + 50).some((cells) => isWord(cells[column])) &&
      !rows.some((cells) => isNumeric(cells[column]));
    if (
      !isLabels &&
      !SUBJECT_NAME.test(nameOf(column)) &&
      !(COUNTER_NAME.test(nameOf(column)) && rows[start]?.[column] === 1)
    )
      continue;
    if (!isLabels && valueColumns.every((other) => SUBJECT_NAME.test(nameOf(other)))) break;
    const { place, text } = locate(start, column);
    throw new Refusal(
      "data",
      `${quote(cellText(rows[start]?.[column]))} in ${text} starts a column of labels, not of values. Give the values as range and the labels as groups.`,
      { place },
    );
  }
  const end = endBeforeTotals(
    valueColumns.map((index) => ({ name: "", rows, index })),
    [],
    start,
    rows.length,
    options,
    notes,
  );
  refuseUnlabelledTotals(rows, valueColumns, start, end, options, locate);

  const headings: Heading[] = groups
    ? groups.map((labels, row) => ({
        name: columnLetters(row),
        labels: valueColumns.map((column) => labels[column]),
        locate: (position) => argumentLocator("groups", groups)(row, valueColumns[position]),
      }))
    : [
        {
          name: "A",
          labels: distinctNames(valueColumns.map((column) => nameOf(column) || `Column ${column + 1}`)),
          locate: (position) => locate(Math.max(header, 0), valueColumns[position]),
        },
      ];
  refuseTooManyFactors(headings.length);
  return stack({ rows, start, end, valueColumns, side: [], headings, locate, notes });
}
