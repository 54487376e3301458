import { cellAddress } from "../input/address";
import type { Area } from "../input/sheet-source";

/** As in `A1:C9`. */
export function areaAddress({ row, column, rowCount, columnCount }: Area): string {
  const first = cellAddress(row, column);
  return rowCount * columnCount === 1 ? first : `${first}:${cellAddress(row + rowCount - 1, column + columnCount - 1)}`;
}

export function sheetPrefix(sheetName: string): string {
  return `'${sheetName.replaceAll("'", "''")}'!`;
}

/** An absolute reference for a formula, as in `'My data'!$A$1:$C$9`. */
export function reference(area: Area, sheetName?: string): string {
  return (sheetName ? sheetPrefix(sheetName) : "") + areaAddress(area).replace(/[A-Z]+|\d+/g, "$$$&");
}
