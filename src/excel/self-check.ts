import type { Cell } from "../input/cell";
import { areaOf, BOUNDS, cellArea, rangeAt } from "./areas";
import { addSheet } from "./new-sheet";
import { loadCells } from "./pieces";
import { readGrid } from "./read-grid";
import { CellWriter, type Entry } from "./write-cells";

export interface Check {
  name: string;
  /** Throws when the assumption does not hold. */
  run: () => Promise<void>;
}

export interface CheckResult {
  name: string;
  /** Null when it passed. */
  failure: string | null;
}

const CALCULATION_TIMEOUT_MS = 20_000;
const POLL_MS = 250;
const ONE_PIXEL_PNG =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const AWKWARD_LABELS = ["=1+1", "1-2", "007", "'x", "a:b", "<b>", "@a", "+1", "TRUE", "#N/A"];

/** Tries on a scratch sheet what the add-in assumes of Excel, then the further checks, and removes the sheet. */
export async function runSelfCheck(further: Check[]): Promise<CheckResult[]> {
  const results: CheckResult[] = [];
  await addSheet("Self-check", async (sheet) => {
    for (const { name, run } of [...sheetChecks(sheet), ...further]) {
      results.push({ name, failure: await run().then(() => null, String) });
    }
    sheet.delete();
    await sheet.context.sync();
  });
  return results;
}

export function expectSame(actual: unknown, expected: unknown): void {
  const show = (value: unknown) =>
    JSON.stringify(value, (_, part) => (typeof part === "number" ? +part.toFixed(3) : part));
  if (show(actual) !== show(expected)) throw new Error(`expected ${show(expected)}, found ${show(actual)}`);
}

/** Each check has columns of its own, so that one's failure does not spoil another. */
function sheetChecks(sheet: Excel.Worksheet): Check[] {
  const { context } = sheet;
  const write = async (column: number, rows: Entry[][]) => {
    await new CellWriter().write(sheet, { row: 0, column }, rows);
    await context.sync();
  };
  const read = async (column: number, rowCount = 1) =>
    (await loadCells(context, [rangeAt(sheet, { ...cellArea(0, column), rowCount })]))[0].flat();
  const calculate = async (column: number, formula: string) => {
    await write(column, [[{ formula }]]);
    for (let waited = 0; ; waited += POLL_MS) {
      const [cell] = await read(column);
      if (!isBusy(cell) || waited >= CALCULATION_TIMEOUT_MS) return cell;
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  };
  // Two groups, (0, 1, 2) and (4, 5, 6), around one more row. Without it, BF10 = Γ(1)Γ(2) / (Γ(1/2)Γ(5/2)) · (28/4)^1.5.
  const writeGroups = (column: number, extra: Entry) =>
    write(
      column,
      [0, 1, 2, extra, 4, 5, 6].map((value, row) => [value, row < 4 ? "a" : "b"]),
    );
  const expected = (4 / (3 * Math.PI)) * 7 ** 1.5;

  const checks: Record<string, Check["run"]> = {
    "Functions answer to their bare names": async () => expectSame(await calculate(0, "=ANOVABF.F(7.16,2,15)"), 7.268),
    "A blank argument is missing, and a zero is not": async () => {
      await writeGroups(1, "");
      expectSame(await calculate(3, "=ANOVABF(B1:B7,C1:C7)"), expected);
    },
    "An error cell reaches the function": async () => {
      await writeGroups(4, { formula: "=NA()" });
      expectSame(await calculate(6, "=ANOVABF(E1:E7,F1:F7)"), expected);
    },
    "Excel's own formulas calculate over arrays": async () => {
      await writeGroups(7, "");
      expectSame(await calculate(9, '=DEVSQ(IF(EXACT(I1:I7,"a")*ISNUMBER(VALUE(TRIM(H1:H7))),VALUE(H1:H7),""))'), 2);
    },
    "Text stays text": async () => {
      await write(
        10,
        AWKWARD_LABELS.map((label) => [label]),
      );
      expectSame(await read(10, AWKWARD_LABELS.length), AWKWARD_LABELS);
    },
    "Dates read as they are shown": async () => {
      rangeAt(sheet, cellArea(0, 11)).numberFormat = [["yyyy-mm-dd"]];
      await write(11, [[45_000]]);
      expectSame((await readGrid(sheet, cellArea(0, 11), {})).dateTexts.get(0)?.get(45_000), "2023-03-15");
    },
    "A table spills": async () => {
      await writeGroups(12, 1);
      expectSame(await calculate(14, "=ANOVATABLE(M1:M7,N1:N7)"), "Term");
      const spill = rangeAt(sheet, cellArea(0, 14)).getSpillingToRangeOrNullObject().load(BOUNDS);
      await context.sync();
      expectSame(!spill.isNullObject && spill.rowCount > 2, true);
    },
    "A picture can be placed": async () => {
      const shape = Object.assign(sheet.shapes.addImage(ONE_PIXEL_PNG), { altTextDescription: "Test", width: 30 }).load(
        "width",
      );
      await context.sync();
      expectSame(Math.round(shape.width), 30);
    },
    "A sheet-scoped name leads back to its cells": async () => {
      const area = { row: 1, column: 2, rowCount: 3, columnCount: 4 };
      sheet.names.add("BayesAnova_Check", rangeAt(sheet, area));
      const range = sheet.names.getItemOrNullObject("BayesAnova_Check").getRangeOrNullObject().load(BOUNDS);
      await context.sync();
      expectSame(areaOf(range), area);
    },
  };
  return Object.entries(checks).map(([name, run]) => ({ name, run }));
}

function isBusy(cell: Cell): boolean {
  return cell === null || /^#(BUSY|GETTING_DATA)/.test(typeof cell === "object" ? cell.error : String(cell));
}
