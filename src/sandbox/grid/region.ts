import { type Box, boxAt, intersection, mapCells, WHOLE_SHEET } from "./address";
import type { Sheet } from "./sheet";

/** Excel's "current region": the block around a cell that is bounded by blank rows and columns. */
export function surroundingRegion(sheet: Sheet, row: number, column: number): Box {
  const region = boxAt(row, column);
  const hasEntry = (strip: Partial<Box>) => {
    const { startRow, startColumn, endRow, endColumn } = region;
    const ring = { startRow: startRow - 1, startColumn: startColumn - 1, endRow: endRow + 1, endColumn: endColumn + 1 };
    const box = intersection({ ...ring, ...strip }, WHOLE_SHEET);
    return box && mapCells(box, (...cell) => sheet.isFilled(...cell)).some((cells) => cells.includes(true));
  };
  for (let before = ""; before !== JSON.stringify(region);) {
    before = JSON.stringify(region);
    while (hasEntry({ startRow: region.endRow + 1 })) region.endRow++;
    while (hasEntry({ endRow: region.startRow - 1 })) region.startRow--;
    while (hasEntry({ startColumn: region.endColumn + 1 })) region.endColumn++;
    while (hasEntry({ endColumn: region.startColumn - 1 })) region.startColumn--;
  }
  return region;
}
