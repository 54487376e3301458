import type { Cell } from "../input/cell";
import type { Area } from "../input/sheet-source";
import { areaOf, BOUNDS, cutAfter, rangeAt, SHEET_COLUMNS, SHEET_ROWS, splitAddress } from "./areas";
import { hasCode, loadCells, PIECE_CELLS, readInPieces } from "./pieces";

interface Block {
  sheet: Excel.Worksheet;
  area: Area;
}

/** The cells at each sheet-qualified address. Whole columns and rows end at their last used cell. */
export function readCells(addresses: string[]): Promise<Cell[][][]> {
  // A recalculation often starts while the user is already typing in the next cell.
  return Excel.run({ delayForCellEdit: true }, async (context) => {
    const results: Cell[][][] = [];
    for (const batch of inBatches(await locate(context, addresses))) {
      for (const cells of await readBatch(context, batch)) results.push(cells);
    }
    return results;
  });
}

async function locate(context: Excel.RequestContext, addresses: string[]): Promise<Block[]> {
  const { worksheets } = context.workbook;
  const ranges = addresses.map(splitAddress).map(({ sheetName, cells }) => {
    const sheet = sheetName === null ? worksheets.getActiveWorksheet() : worksheets.getItem(sheetName);
    return { sheet, range: sheet.getRange(cells).load(BOUNDS) };
  });
  await context.sync();
  const usedParts = ranges.map(({ range }) =>
    range.rowCount === SHEET_ROWS || range.columnCount === SHEET_COLUMNS
      ? range.getUsedRangeOrNullObject(true).load(BOUNDS)
      : null,
  );
  if (usedParts.some(Boolean)) await context.sync();
  return ranges.map(({ sheet, range }, index) => {
    const used = usedParts[index];
    return { sheet, area: used ? cutAfter(areaOf(range), used) : areaOf(range) };
  });
}

const sizeOf = ({ area }: Block) => area.rowCount * area.columnCount;

/** Small blocks share a round trip; a large one stands alone. */
function inBatches(blocks: Block[]): Block[][] {
  const batches: Block[][] = [];
  let size = Infinity;
  for (const block of blocks) {
    size += sizeOf(block);
    if (size > PIECE_CELLS) {
      batches.push([]);
      size = sizeOf(block);
    }
    batches[batches.length - 1].push(block);
  }
  return batches;
}

async function readBatch(context: Excel.RequestContext, batch: Block[]): Promise<Cell[][][]> {
  if (batch.length > 1) {
    try {
      const ranges = batch.map(({ sheet, area }) => rangeAt(sheet, area));
      return await loadCells(context, ranges);
    } catch (error) {
      if (!hasCode(error, "ResponsePayloadSizeLimitExceeded")) throw error;
    }
  }
  const results: Cell[][][] = [];
  for (const { sheet, area } of batch) {
    const rows: Cell[][] = [];
    await readInPieces(area, async (piece) => {
      const [cells] = await loadCells(context, [rangeAt(sheet, piece)]);
      for (const row of cells) rows.push(row);
    });
    results.push(rows);
  }
  return results;
}
