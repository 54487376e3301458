import { numberToABC, ABCToNumber } from "@univerjs/presets";

export const SHEET_ROWS = 1_048_576;
export const SHEET_COLUMNS = 16_384;

/** A rectangle of cells, counted from 0, ends included: Univer's own shape. */
export interface Box {
  startRow: number;
  startColumn: number;
  endRow: number;
  endColumn: number;
}

export function boxAt(row: number, column: number, rowCount = 1, columnCount = 1): Box {
  return { startRow: row, startColumn: column, endRow: row + rowCount - 1, endColumn: column + columnCount - 1 };
}

export const WHOLE_SHEET = boxAt(0, 0, SHEET_ROWS, SHEET_COLUMNS);

export const heightOf = (box: Box) => box.endRow - box.startRow + 1;
export const widthOf = (box: Box) => box.endColumn - box.startColumn + 1;

export function fitsSheet(box: Box): boolean {
  const { startRow, startColumn, endRow, endColumn } = box;
  const isOrdered = startRow >= 0 && startColumn >= 0 && endRow >= startRow && endColumn >= startColumn;
  return isOrdered && endRow < SHEET_ROWS && endColumn < SHEET_COLUMNS;
}

export function intersection(a: Box, b: Box): Box | null {
  const box = {
    startRow: Math.max(a.startRow, b.startRow),
    startColumn: Math.max(a.startColumn, b.startColumn),
    endRow: Math.min(a.endRow, b.endRow),
    endColumn: Math.min(a.endColumn, b.endColumn),
  };
  return fitsSheet(box) ? box : null;
}

export function boundingBox(a: Box, b: Box): Box {
  return {
    startRow: Math.min(a.startRow, b.startRow),
    startColumn: Math.min(a.startColumn, b.startColumn),
    endRow: Math.max(a.endRow, b.endRow),
    endColumn: Math.max(a.endColumn, b.endColumn),
  };
}

export function mapCells<T>(box: Box, read: (row: number, column: number) => T): T[][] {
  const rows: T[][] = [];
  for (let row = box.startRow; row <= box.endRow; row++) {
    const cells: T[] = [];
    for (let column = box.startColumn; column <= box.endColumn; column++) cells.push(read(row, column));
    rows.push(cells);
  }
  return rows;
}

/** Reads `B2`, `B2:C9`, `B:C` or `2:9`, with or without dollar signs. */
export function parseBox(text: string): Box | null {
  const ends = text.split(":");
  const isCells = ends.length <= 2 && ends.every((end) => /^\$?[A-Z]{1,3}\$?\d+$/i.test(end));
  if (!isCells && !/^(\$?[A-Z]{1,3}:\$?[A-Z]{1,3}|\$?\d+:\$?\d+)$/i.test(text)) return null;
  const box = ends.map(boxOfEnd).reduce(boundingBox);
  return fitsSheet(box) ? box : null;
}

function boxOfEnd(end: string): Box {
  const letters = /[A-Z]+/.exec(end.toUpperCase())?.[0];
  const digits = /\d+/.exec(end)?.[0];
  const [row, rowCount] = digits ? [Number(digits) - 1, 1] : [0, SHEET_ROWS];
  const [column, columnCount] = letters ? [ABCToNumber(letters), 1] : [0, SHEET_COLUMNS];
  return boxAt(row, column, rowCount, columnCount);
}

export function formatBox(box: Box, dollar: "" | "$" = ""): string {
  const [left, right] = [box.startColumn, box.endColumn].map((column) => dollar + numberToABC(column));
  const [top, bottom] = [box.startRow, box.endRow].map((row) => `${dollar}${row + 1}`);
  if (widthOf(box) === SHEET_COLUMNS) return `${top}:${bottom}`;
  if (heightOf(box) === SHEET_ROWS) return `${left}:${right}`;
  return left + top === right + bottom ? left + top : `${left}${top}:${right}${bottom}`;
}

export function formatAddress(sheetName: string, box: Box, dollar: "" | "$" = ""): string {
  const isPlain = /^[\p{L}_][\p{L}\d_.]*$/u.test(sheetName) && !parseBox(sheetName);
  return `${isPlain ? sheetName : `'${sheetName.replaceAll("'", "''")}'`}!${formatBox(box, dollar)}`;
}

export function parseAddress(address: string): { sheetName: string | null; box: Box } | null {
  const [, quoted, plain, cells = address] = /^(?:'((?:[^']|'')+)'|([^'! ]+))!(.*)$/.exec(address) ?? [];
  const box = parseBox(cells);
  return box && { sheetName: quoted?.replaceAll("''", "'") ?? plain ?? null, box };
}
