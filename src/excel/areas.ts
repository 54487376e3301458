import type { Area } from "../input/sheet-source";

export const SHEET_ROWS = 1_048_576;
export const SHEET_COLUMNS = 16_384;

/** What to load of a range for `areaOf`. */
export const BOUNDS = "rowIndex,columnIndex,rowCount,columnCount";

export function areaOf({ rowIndex, columnIndex, rowCount, columnCount }: Excel.Range): Area {
  return { row: rowIndex, column: columnIndex, rowCount, columnCount };
}

export function rangeAt(sheet: Excel.Worksheet, { row, column, rowCount, columnCount }: Area): Excel.Range {
  return sheet.getRangeByIndexes(row, column, rowCount, columnCount);
}

export function cellArea(row: number, column: number): Area {
  return { row, column, rowCount: 1, columnCount: 1 };
}

/** The row below an area. */
export function endRow(area: Area): number {
  return area.row + area.rowCount;
}

/** Cuts an area off after the last cell of `used`, a loaded range within it, and keeps its top-left corner. */
export function cutAfter(area: Area, used: Excel.Range): Area {
  if (used.isNullObject) return cellArea(area.row, area.column);
  return {
    ...area,
    rowCount: used.rowIndex + used.rowCount - area.row,
    columnCount: used.columnIndex + used.columnCount - area.column,
  };
}

/** Splits `'My data'!A1:B9` into the sheet's name, if there is one, and the cells. */
export function splitAddress(address: string): { sheetName: string | null; cells: string } {
  const bang = address.lastIndexOf("!");
  if (bang < 0) return { sheetName: null, cells: address };
  const sheetName = address
    .slice(0, bang)
    .replace(/^'(.*)'$/s, (_, quoted: string) => quoted.replaceAll("''", "'"))
    .replace(/^\[.*\]/, "");
  return { sheetName, cells: address.slice(bang + 1) };
}
