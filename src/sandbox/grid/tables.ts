import { type Box, formatAddress, intersection, mapCells } from "./address";
import { addName, changeName, type DefinedName, namesOf, referenceOf } from "./names";
import type { Sheet } from "./sheet";

/** Univer's free edition has no tables. A hidden name marks each one's cells, so that it moves with them. */
const PREFIX = "_table.";

export interface Table {
  id: string;
  /** Header and totals rows included. */
  box: Box;
  showTotals: boolean;
}

export const marksTable = ({ name }: DefinedName) => name.startsWith(PREFIX);

export function tablesOf(sheet: Sheet): Table[] {
  return namesOf(sheet)
    .filter(marksTable)
    .flatMap((name) => {
      const box = referenceOf(name)?.box;
      return box ? { id: name.id, box, showTotals: name.comment === "totals" } : [];
    });
}

function marker(sheet: Sheet, { box, showTotals }: Omit<Table, "id">) {
  return { formulaOrRefString: formatAddress(sheet.name, box, "$"), comment: showTotals ? "totals" : "", hidden: true };
}

export function addTable(sheet: Sheet, table: Omit<Table, "id">): string {
  return addName(sheet, { name: PREFIX + namesOf(sheet).length, ...marker(sheet, table) }).id;
}

export function changeTable(sheet: Sheet, table: Table): void {
  const name = namesOf(sheet).find(({ id }) => id === table.id);
  if (name) changeName(sheet, { ...name, ...marker(sheet, table) });
}

/** As in Excel, entries just below a table that has no totals row join it. */
export function growTables(sheet: Sheet, edited: Box): void {
  for (const table of tablesOf(sheet)) {
    const below = intersection(edited, { ...table.box, startRow: table.box.endRow + 1, endRow: edited.endRow });
    if (table.showTotals || below?.startRow !== table.box.endRow + 1) continue;
    const hasEntries = mapCells(below, (row, column) => sheet.isFilled(row, column)).some((row) => row.includes(true));
    if (hasEntries) changeTable(sheet, { ...table, box: { ...table.box, endRow: below.endRow } });
  }
}
