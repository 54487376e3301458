/** An Excel error value, such as `#N/A` or `#DIV/0!`. */
export interface CellError {
  error: string;
}

/** A blank is null or empty text. */
export type Cell = string | number | boolean | CellError | null;
export type Cells = readonly (readonly Cell[])[];
