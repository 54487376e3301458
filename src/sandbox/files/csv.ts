import Papa from "papaparse";
import type { SheetData } from "../grid/book";
import { cellOf, type Value } from "../grid/cell";

const DELIMITERS = [",", ";", "\t", "|"];
const NUMBER = /^[+-]?((0|[1-9]\d*)(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
/** A comma that cannot be a thousands separator. */
const DECIMAL_COMMA = /^[+-]?(\d+,(\d{1,2}|\d{4,})|(0|\d{4,}),\d+)$/;

export function sheetOfValues(name: string, rows: Value[][]): SheetData {
  const cellData = rows.map((row) => row.map(cellOf));
  return {
    name,
    cellData,
    rowCount: rows.length,
    columnCount: rows.reduce((most, row) => Math.max(most, row.length), 0),
  };
}

/** Plain numbers become numbers. All else stays text, so that `007`, `1-2` and `=1+1` are kept as they are. */
export function readCsv(name: string, text: string): SheetData {
  const [hint = "", hinted] = /^sep=(.)\r?\n/i.exec(text) ?? [];
  const body = text.slice(hint.length);
  const { data, errors } = Papa.parse<string[]>(body, { delimiter: hinted ?? delimiterOf(body) });
  if (errors.length > 0) throw new Error(`Row ${(errors[0].row ?? 0) + 1}: ${errors[0].message}.`);
  const hasDecimalCommas = data.some((row) => row.some((field) => DECIMAL_COMMA.test(field.trim())));
  const valueOf = (field: string): Value => {
    // Beside decimal commas, a point may separate thousands; swapping the two leaves such a field as text.
    const plain = hasDecimalCommas ? field.trim().replace(/[.,]/g, (mark) => (mark === "," ? "." : ",")) : field.trim();
    return NUMBER.test(plain) && Number.isFinite(Number(plain)) ? Number(plain) : field || null;
  };
  return sheetOfValues(
    name,
    data.map((row) => row.map(valueOf)),
  );
}

/** The delimiter that splits the most lines. Papa Parse's own guess is misled by titles and decimal commas. */
function delimiterOf(text: string): string {
  const linesSplitBy = (delimiter: string) =>
    Papa.parse<string[]>(text, { delimiter, preview: 100 }).data.filter((row) => row.length > 1).length;
  return DELIMITERS.reduce((best, delimiter) =>
    linesSplitBy(delimiter) >= Math.max(linesSplitBy(best), 1) ? delimiter : best,
  );
}
