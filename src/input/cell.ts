/** An Excel error value, such as `#N/A` or `#DIV/0!`. */
export interface CellError {
  error: string;
}

/** A blank is null or empty text. */
export type Cell = string | number | boolean | CellError | null;
export type Cells = readonly (readonly Cell[])[];

/** Most labels, which then need no cleaning. */
const TIDY_ASCII = /^[!-~]([ -~]*[!-~])?$/;

/** Zero-width marks, and control characters with any terminal colour code that they start. */
const INVISIBLE = /[\u200b\ufeff]|(?!\s)\p{Cc}(\[[\d;]*m)?/gu;

/** The cell as text, without outer spaces or invisible characters and in one Unicode form. Numbers keep Excel's 15 digits. */
export function cellText(cell: Cell | undefined): string {
  if (cell === null || cell === undefined) return "";
  if (typeof cell === "string" && TIDY_ASCII.test(cell)) return cell;
  if (typeof cell === "string") return cell.replace(INVISIBLE, "").trim().normalize();
  if (typeof cell === "number") return String(Number.isInteger(cell) ? cell : Number(cell.toPrecision(15)));
  if (typeof cell === "boolean") return cell ? "TRUE" : "FALSE";
  return cell.error ?? String(cell);
}

/** Turns full-width letters and digits, and no-break spaces, into their plain forms. It leaves m² apart from m2. */
export function foldWidth(text: string): string {
  return TIDY_ASCII.test(text) ? text : text.replace(/[\u00a0\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"));
}

export function isBlank(cell: Cell | undefined): boolean {
  if (typeof cell === "number") return false;
  // Text that starts with a letter or digit needs no cleaning to show that it is filled.
  const first = typeof cell === "string" ? cell.charCodeAt(0) : 0;
  return !(first > 32 && first < 127) && cellText(cell) === "";
}

/** Excel passes a single cell or a constant as a 1 × 1 range; a program may pass it bare. */
export function asCells(argument: Cells | Cell | undefined): Cells | null {
  if (argument === null || argument === undefined) return null;
  if (!Array.isArray(argument)) return [[argument as Cell]];
  return argument.length && !Array.isArray(argument[0]) ? argument.map((cell) => [cell]) : argument;
}

export function widthOf(cells: Cells): number {
  return cells[0]?.length ?? 0;
}

export const countCells = (cells: Cells | null): number => (cells ? cells.length * widthOf(cells) : 0);
