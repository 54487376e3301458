import { Refusal } from "../design/refusal";
import type { Area, Grid } from "../input/sheet-source";
import { areaOf, BOUNDS, cellArea, cutAfter, endRow, rangeAt, SHEET_ROWS } from "./areas";
import { readFormulaCells } from "./formula-cells";
import { boundingArea, keepColumns, pickedColumns } from "./picked-columns";
import { readGrid, type Watch } from "./read-grid";
import { regionAround } from "./region";
import { runExcel, synced } from "./run";

/** Where an analysis's data are. */
export interface DataRange {
  sheetId: string;
  area: Area;
  /** The area reaches the end of its table, so rows added below belong to it. */
  grows: boolean;
  /** The columns that were picked with Ctrl, if any. The rest of the area reads as blank. */
  picked?: Area[];
}

export interface SheetData {
  range: DataRange;
  sheetName: string;
  /** The part of the range that the grid holds. */
  area: Area;
  grid: Grid;
  /** The same columns in full, when an empty row cut off the block around the selected cell. */
  wholeColumns?: DataRange;
}

/** Cells this far above a block are taken for its title. */
const TITLE_ROWS = 4;

/** The selected cells, the columns picked with Ctrl, or the table or block around a single selected cell. */
export function readSelection(watch: Watch = {}): Promise<SheetData> {
  return runExcel(async (context) => {
    const selection = context.workbook.getSelectedRanges();
    const areas = selection.areas.load("items/rowIndex,items/columnIndex,items/rowCount,items/columnCount");
    const { id: sheetId } = await synced(selection.worksheet.load("id"));
    const sheet = context.workbook.worksheets.getItem(sheetId);
    const parts = areas.items.map(areaOf);
    const selected = boundingArea(parts);
    const picked = parts.length > 1 ? await pickedColumns(sheet, parts) : undefined;
    const table = await tableAt(sheet, selected);
    if (selected.rowCount * selected.columnCount === 1) {
      const area = table?.area ?? (await regionAround(sheet, selected));
      const data = await read(sheet, { sheetId, area, grows: true }, watch);
      return table ? data : { ...data, wholeColumns: await wholeColumnsIfFuller(sheet, data.range) };
    }
    const area = withTableHeader(selected, table);
    const grows = endRow(await grow(sheet, area, table)) === endRow(area);
    return read(sheet, { sheetId, area, grows, picked }, watch);
  });
}

/** A range's cells as they are now, with any rows added to it. */
export function readData(range: DataRange, watch: Watch = {}): Promise<SheetData> {
  return runExcel(async (context) => {
    const sheet = context.workbook.worksheets.getItem(range.sheetId);
    const area = range.grows ? await grow(sheet, range.area, await tableAt(sheet, range.area)) : range.area;
    return read(sheet, { ...range, area }, watch);
  });
}

export function selectCells(sheetId: string, area: Area): Promise<void> {
  return runExcel(async (context) => {
    const sheet = context.workbook.worksheets.getItem(sheetId);
    sheet.activate();
    rangeAt(sheet, area).select();
    await context.sync();
  });
}

async function read(sheet: Excel.Worksheet, range: DataRange, watch: Watch): Promise<SheetData> {
  sheet.load("name");
  const used = rangeAt(sheet, range.area).getUsedRangeOrNullObject(true).load(BOUNDS);
  const table = await tableAt(sheet, range.area);
  if (used.isNullObject)
    throw new Refusal("data", "Those cells are empty.", { advice: "Select the data, or one cell inside them." });
  const area = cutAfter(range.area, used);
  const hasTotalsRow = table !== null && table.showTotals && endRow(table.area) === endRow(area);
  const grid = await readGrid(sheet, area, watch);
  if (range.picked) keepColumns(grid, range.picked);
  const formulaCells = await readFormulaCells(sheet, area, grid);
  return { range, sheetName: sheet.name, area, grid: { ...grid, hasTotalsRow, formulaCells } };
}

interface TableShape {
  area: Area;
  showHeaders: boolean;
  showTotals: boolean;
}

/** The one table that an area touches, if there is one. Whatever else is queued is loaded with it. */
async function tableAt(sheet: Excel.Worksheet, area: Area): Promise<TableShape | null> {
  const { items } = await synced(rangeAt(sheet, area).getTables(false).load("items/showHeaders,items/showTotals"));
  if (items.length !== 1) return null;
  const [{ showHeaders, showTotals }] = items;
  return { area: areaOf(await synced(items[0].getRange().load(BOUNDS))), showHeaders, showTotals };
}

/** A click above a table's columns selects their body alone, which would leave the factors without names. */
function withTableHeader(selected: Area, table: TableShape | null): Area {
  if (!table) return selected;
  const startsWithTable = [table.area.row, table.area.row + Number(table.showHeaders)].includes(selected.row);
  const endsWithBody = [endRow(table.area), endRow(table.area) - Number(table.showTotals)].includes(endRow(selected));
  return startsWithTable && endsWithBody
    ? { ...selected, row: table.area.row, rowCount: table.area.rowCount }
    : selected;
}

/** Extends an area down to the end of its Excel table, or else over the filled rows that follow without a gap. */
async function grow(sheet: Excel.Worksheet, area: Area, table: TableShape | null): Promise<Area> {
  const end = table ? endRow(table.area) : await endOfFilledRows(sheet, area);
  return { ...area, rowCount: Math.max(area.rowCount, end - area.row) };
}

async function endOfFilledRows(sheet: Excel.Worksheet, area: Area): Promise<number> {
  const usedPart = (row: number, rowCount: number) =>
    synced(
      rangeAt(sheet, { ...area, row, rowCount })
        .getUsedRangeOrNullObject(true)
        .load(BOUNDS),
    );
  const below = endRow(area);
  if (below === SHEET_ROWS) return below;
  const nextRow = await usedPart(below, 1);
  if (nextRow.isNullObject) return below;
  const region = await regionAround(sheet, cellArea(below, nextRow.columnIndex));
  return endRow(areaOf(await usedPart(below, endRow(region) - below)));
}

async function wholeColumnsIfFuller(sheet: Excel.Worksheet, range: DataRange): Promise<DataRange | undefined> {
  const area = { ...range.area, row: 0, rowCount: SHEET_ROWS };
  const used = areaOf(await synced(rangeAt(sheet, area).getUsedRangeOrNullObject(true).load(BOUNDS)));
  const isFuller = endRow(used) > endRow(range.area) || used.row < range.area.row - TITLE_ROWS;
  return isFuller ? { ...range, area } : undefined;
}

export function showSheet(sheetId: string): Promise<void> {
  return selectCells(sheetId, cellArea(0, 0));
}
