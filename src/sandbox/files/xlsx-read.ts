import type { ICellData } from "@univerjs/presets";
import ExcelJS from "exceljs";
import { type Box, mapCells, parseBox } from "../grid/address";
import type { Book, SheetData } from "../grid/book";
import { cellOf, type Value } from "../grid/cell";
import { addName, WORKBOOK_SCOPE } from "../grid/names";
import { addPicture } from "../grid/pictures";
import { PIXELS_PER_POINT, type Sheet, type SheetSettings } from "../grid/sheet";
import { addTable } from "../grid/tables";
import { fromStoredFormula } from "./xlsx-formulas";
import { Parts, type StoredPicture } from "./xlsx-parts";
import { fromFileStyle, PIXELS_PER_CHARACTER, POINTS_PER_INCH } from "./xlsx-styles";

/** ExcelJS would spell out these rules cell by cell, even for whole columns, and the sandbox has no use for them. */
const IGNORED = ["dataValidations", "conditionalFormatting"];
const SERIAL_OF_1970 = 25_569;
const MILLISECONDS_PER_DAY = 86_400_000;

/** Reads the whole file first. The function returned puts it in the grid, so a bad file replaces nothing. */
export async function readXlsx(file: ArrayBuffer, addInFunctions: string[]): Promise<(book: Book) => void> {
  const workbook = new ExcelJS.Workbook();
  const parts = await Parts.of(file).catch(() => null);
  if (parts) await workbook.xlsx.load(file, { ignoreNodes: IGNORED });
  if (!parts || workbook.worksheets.length === 0) throw new Error("It is damaged, encrypted or not an .xlsx file.");
  const names = await parts.names();
  const sheets = await Promise.all(
    workbook.worksheets.map(async (worksheet) => ({
      data: sheetData(worksheet, await parts.pageBreaks(worksheet.name), addInFunctions),
      pictures: await parts.pictures(worksheet.name),
      tables: tablesIn(worksheet),
    })),
  );
  return (book) => {
    book.open(sheets.map(({ data }) => data));
    book.sheets.forEach((sheet, index) => {
      for (const picture of sheets[index].pictures) placePicture(sheet, picture);
      for (const table of sheets[index].tables) addTable(sheet, table);
    });
    for (const { name, reference, sheetName } of names) {
      const sheet = sheetName === null ? undefined : book.sheetNamed(sheetName);
      addName(sheet ?? book.activeSheet, { name, formulaOrRefString: reference }, sheet?.id ?? WORKBOOK_SCOPE);
    }
    book.sheets[workbook.views?.[0]?.activeTab ?? 0]?.facade.activate();
  };
}

function sheetData(worksheet: ExcelJS.Worksheet, pageBreaks: number[], addInFunctions: string[]): SheetData {
  const rowData: SheetData["rowData"] = {};
  for (let index = 0; index < worksheet.rowCount; index++) {
    const { height, hidden } = worksheet.findRow(index + 1) ?? {};
    if (height || hidden)
      rowData[index] = { hd: Number(hidden), ...(height && { h: height * PIXELS_PER_POINT, ia: 0 }) };
  }
  const columnData = (worksheet.columns ?? []).map(({ width, hidden, isCustomWidth }) => ({
    hd: Number(hidden),
    ...(isCustomWidth && width && { w: Math.round(width * PIXELS_PER_CHARACTER) }),
  }));
  return {
    name: worksheet.name,
    hidden: Number(worksheet.state !== "visible"),
    showGridlines: Number(worksheet.views?.[0]?.showGridLines !== false),
    rowCount: worksheet.rowCount,
    columnCount: worksheet.columnCount,
    cellData: cellData(worksheet, addInFunctions),
    mergeData: worksheet.model.merges.flatMap((address) => parseBox(address) ?? []),
    rowData,
    columnData: { ...columnData },
    custom: { ...settings(worksheet), pageBreaks },
  };
}

function cellData(worksheet: ExcelJS.Worksheet, addInFunctions: string[]) {
  const cells: Record<number, Record<number, ICellData>> = {};
  const arrays: Box[] = [];
  worksheet.eachRow({ includeEmpty: true }, (row, rowNumber) =>
    row.eachCell({ includeEmpty: true }, (cell, columnNumber) => {
      const style = fromFileStyle(cell.style);
      const isCovered = cell.master !== cell;
      const formula = !isCovered && cell.formula;
      const { shareType, ref = "" } = (formula ? cell.value : {}) as { shareType?: string; ref?: string };
      const array = shareType === "array" && parseBox(ref);
      if (array) arrays.push(array);
      (cells[rowNumber - 1] ??= {})[columnNumber - 1] = {
        ...(formula
          ? { f: fromStoredFormula(formula, addInFunctions) }
          : cellOf(isCovered ? null : valueOf(cell.value))),
        ...(Object.keys(style).length > 0 && { s: style }),
      };
    }),
  );
  // The saved results of an array formula would block its spill.
  for (const box of arrays) mapCells(box, (row, column) => Object.assign(cells[row]?.[column] ?? {}, cellOf(null)));
  return cells;
}

function valueOf(value: ExcelJS.CellValue): Value {
  if (value === undefined || value === null || typeof value !== "object") return value ?? null;
  if (value instanceof Date) return value.getTime() / MILLISECONDS_PER_DAY + SERIAL_OF_1970;
  if ("richText" in value) return value.richText.map(({ text }) => text).join("");
  if ("hyperlink" in value) return valueOf(value.text);
  return "error" in value ? value : null;
}

function settings(worksheet: ExcelJS.Worksheet): SheetSettings {
  const { orientation, fitToPage, fitToWidth, fitToHeight, scale, margins } = worksheet.pageSetup;
  const sides = ["left", "right", "top", "bottom"] as const;
  return {
    isProtected: Boolean((worksheet as { sheetProtection?: { sheet?: boolean } }).sheetProtection?.sheet),
    isLandscape: orientation === "landscape",
    zoom: fitToPage ? { horizontalFitToPages: fitToWidth, verticalFitToPages: fitToHeight } : { scale: scale ?? 100 },
    margins: margins && Object.fromEntries(sides.map((side) => [side, margins[side] * POINTS_PER_INCH])),
  };
}

function tablesIn(worksheet: ExcelJS.Worksheet) {
  const { tables } = worksheet.model as { tables?: { tableRef: string; totalsRow?: boolean }[] };
  return (tables ?? []).flatMap(({ tableRef, totalsRow }) => {
    const box = parseBox(tableRef);
    return box ? { box, showTotals: Boolean(totalsRow) } : [];
  });
}

function placePicture(sheet: Sheet, { from, to, ...picture }: StoredPicture): void {
  const pointOf = ({ row, column, rowOffset, columnOffset }: typeof from) => ({
    left: sheet.leftOf(column) + columnOffset,
    top: sheet.topOf(row) + rowOffset,
  });
  const corner = pointOf(from);
  const size = to && { width: pointOf(to).left - corner.left, height: pointOf(to).top - corner.top };
  addPicture(sheet, { ...picture, ...corner, ...size });
}
