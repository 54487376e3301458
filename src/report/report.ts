/** Text or a finite number; an empty cell is "". */
export type Value = string | number;

/** `response` suits the scale of the column's own values; `wide` suits numbers of any size, such as Bayes factors. */
export type ColumnFormat = "label" | "count" | "fixed" | "probability" | "response" | "wide";

export interface Table {
  columns: { header: string; format: ColumnFormat }[];
  rows: Value[][];
}

/**
 * A figure is drawn from its table, whose columns are, in order:
 * - `contrasts`: contrast, |unsmoothed|, |smoothed|
 * - `contrast-df`: contrast, E(DF|y)
 * - `differences`: level, mean, lower, upper, unsmoothed, its lower, its upper (the last three may be "")
 * - `interaction`: level along the axis, level of the line, observed (may be ""), smoothed
 * - `residuals`: cell, fitted, residual, "yes" where it stands out
 * - `group-means`: group, n, mean, lower, upper (the limits may be "")
 */
export interface Figure {
  kind: "contrasts" | "contrast-df" | "differences" | "interaction" | "residuals" | "group-means";
  title: string;
  altText: string;
  valueLabel: string;
  table: Table;
  /** For `group-means`: the data behind each row of the table, thinned when there are many. */
  points?: number[][];
}

/** The worksheet function that spills the same table, given the analysis's ranges and options. */
export interface LiveFormula {
  name: string;
}

export type Section =
  | { kind: "table"; title: string; note?: string; table: Table; formula?: LiveFormula }
  | { kind: "figure"; figure: Figure };

/** An analysis as the pane shows it and a result sheet holds it. */
export interface Report {
  title: string;
  /** Paragraphs in plain words. */
  summary: string[];
  sections: Section[];
}

export interface SanovaReport extends Report {
  /** For setting analyses side by side, and for carrying E(DF|y) into a DF condition. */
  terms: { name: string; df: number; expectedDf: number }[];
}

/** Builds a table's columns from pairs of header and format. */
export function columnsOf(...pairs: (readonly [string, ColumnFormat])[]): Table["columns"] {
  return pairs.map(([header, format]) => ({ header, format }));
}

/** Adds a last column of notes, unless there are none. */
export function withNotes({ columns, rows }: Table, notes: readonly string[]): Table {
  if (!notes.some(Boolean)) return { columns, rows };
  return {
    columns: [...columns, { header: "Note", format: "label" }],
    rows: rows.map((row, i) => [...row, notes[i] ?? ""]),
  };
}

export function toCells({ columns, rows }: Table): Value[][] {
  return [columns.map((column) => column.header), ...rows];
}
