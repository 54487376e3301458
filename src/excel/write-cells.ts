import { rangeAt } from "./areas";

/** What a cell is given. Text is always text: only `{ formula }` is calculated. */
export type Entry = string | number | boolean | { formula: string };

type Corner = { row: number; column: number };

const PIECE_BYTES = 1_000_000;
const MAX_CELL_TEXT = 32_766;

/** Excel reads a written string as it reads typing, where a leading apostrophe marks text and is not stored. */
function asTyped(entry: Entry): string | number | boolean {
  if (typeof entry === "object") return entry.formula;
  return typeof entry === "string" && entry !== "" ? `'${entry.slice(0, MAX_CELL_TEXT)}` : entry;
}

/** An upper bound that allows for three bytes a character. */
function bytesOf(entry: Entry): number {
  return 25 + 3 * (typeof entry === "object" ? entry.formula.length : typeof entry === "string" ? entry.length : 0);
}

/** Queues writes, and sends them whenever they approach Excel's payload limit. The caller sends the rest. */
export class CellWriter {
  private queuedBytes = 0;

  constructor(private readonly signal?: AbortSignal) {}

  write(sheet: Excel.Worksheet, corner: Corner, rows: readonly Entry[][]): Promise<void> {
    return this.inPieces(
      sheet,
      corner,
      rows,
      (range, piece) => (range.formulas = piece.map((row) => row.map(asTyped))),
    );
  }

  format(sheet: Excel.Worksheet, corner: Corner, rows: readonly Entry[][], formatsOf: (row: Entry[]) => string[]) {
    return this.inPieces(sheet, corner, rows, (range, piece) => (range.numberFormat = piece.map(formatsOf)));
  }

  /** Makes room for something else of this size, such as a picture, that the caller is about to queue. */
  async reserve(context: OfficeExtension.ClientRequestContext, bytes: number): Promise<void> {
    if (this.queuedBytes > 0 && this.queuedBytes + bytes > PIECE_BYTES) await this.send(context);
    this.queuedBytes += bytes;
  }

  async send(context: OfficeExtension.ClientRequestContext): Promise<void> {
    this.queuedBytes = 0;
    await context.sync();
    this.signal?.throwIfAborted();
  }

  private async inPieces(
    sheet: Excel.Worksheet,
    { row, column }: Corner,
    rows: readonly Entry[][],
    queue: (range: Excel.Range, piece: Entry[][]) => void,
  ): Promise<void> {
    for (let start = 0, end = 0; start < rows.length; start = end) {
      while (end < rows.length && this.queuedBytes < PIECE_BYTES) {
        for (const entry of rows[end++]) this.queuedBytes += bytesOf(entry);
      }
      const area = { row: row + start, column, rowCount: end - start, columnCount: rows[0].length };
      queue(rangeAt(sheet, area), rows.slice(start, end));
      if (this.queuedBytes >= PIECE_BYTES) await this.send(sheet.context);
    }
  }
}
