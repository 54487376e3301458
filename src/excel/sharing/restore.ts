import type { Area } from "../../input/sheet-source";
import { areaOf, BOUNDS, rangeAt, splitAddress } from "../areas";
import { checksumOf } from "../checksum";
import { readInPieces } from "../pieces";
import { readCells } from "../read-cells";
import { refuseIfStructureProtected, runExcel, undoOnFailure } from "../run";
import { sheetsWithName } from "../saved-analyses";
import { type Frozen, hasLostItsData, parseRecordRow, RECORD_NAME } from "./formula-record";
import { put, refuseIfSheetProtected, type Target } from "./targets";

/** A formula that stayed as values, and why. */
export type Unrestored = Frozen & { reason: string };

interface RecordSheet {
  sheet: Excel.Worksheet;
  rows: (Frozen & { area: Area })[];
}

async function readRecords(context: Excel.RequestContext): Promise<RecordSheet[]> {
  const records: RecordSheet[] = [];
  for (const sheet of await sheetsWithName(context, RECORD_NAME)) {
    const used = sheet.getUsedRangeOrNullObject(true).load(BOUNDS);
    await context.sync();
    if (used.isNullObject) continue;
    const rows: RecordSheet["rows"] = [];
    await readInPieces(areaOf(used), async (piece) => {
      const range = rangeAt(sheet, piece).load("formulas");
      await context.sync();
      range.formulas.forEach((row, index) => {
        const area = { ...piece, row: piece.row + index, rowCount: 1 };
        if (String(row[0]).startsWith("=")) rows.push({ ...parseRecordRow(row.map(String)), area });
      });
    });
    records.push({ sheet, rows });
  }
  return records;
}

export function countFrozenFormulas(): Promise<number> {
  return runExcel(async (context) => (await readRecords(context)).flatMap(({ rows }) => rows).length);
}

/** Puts the recorded formulas back, except over cells that have been changed since. */
export function restoreFormulas(): Promise<{ restored: number; unrestored: Unrestored[] }> {
  return runExcel(async (context) => {
    await refuseIfStructureProtected(context);
    const outcome = { restored: 0, unrestored: [] as Unrestored[] };
    for (const record of (await readRecords(context)).reverse()) {
      const { targets, done, unrestored } = await sortOut(context, record);
      await refuseIfSheetProtected(context, targets);
      await undoOnFailure(
        async () => {
          await put(context, targets, "formula");
          if (unrestored.length === 0) record.sheet.delete();
          else for (const area of done) rangeAt(record.sheet, area).clear("Contents");
          await context.sync();
        },
        (cleanUp) => put(cleanUp, targets, "values"),
      );
      outcome.restored += targets.length;
      outcome.unrestored.push(...unrestored);
    }
    return outcome;
  });
}

/** A formula whose own cells were deleted is simply forgotten. */
async function sortOut(context: Excel.RequestContext, { rows }: RecordSheet) {
  const standing = rows.flatMap((row) => (row.address ? { ...row, address: row.address } : []));
  const places = standing.map(({ address }) => {
    const { sheetName, cells } = splitAddress(address) as { sheetName: string; cells: string };
    return { sheetName, range: context.workbook.worksheets.getItem(sheetName).getRange(cells).load(BOUNDS) };
  });
  await context.sync();
  const contents = await readCells(standing.map(({ address }) => address));
  const targets: Target[] = [];
  const unrestored: Unrestored[] = [];
  const done = rows.filter(({ address }) => !address).map(({ area }) => area);
  for (const [index, row] of standing.entries()) {
    const values = contents[index];
    const isEmpty = values.flat().every((cell) => cell === null);
    if (hasLostItsData(row)) {
      unrestored.push({ ...row, reason: "its data were deleted" });
    } else if (!isEmpty && (await checksumOf(values)) !== row.checksum) {
      unrestored.push({ ...row, reason: "its cells were changed; empty them to restore it" });
    } else {
      targets.push({
        sheetName: places[index].sheetName,
        area: areaOf(places[index].range),
        formula: row.formula,
        values,
      });
      done.push(row.area);
    }
  }
  return { targets, done, unrestored };
}
