import { format as applyFormat } from "numfmt";
import type { ColumnFormat, Table } from "../report/table";

const SCIENTIFIC = "0.000E+00";

const fixed = (decimals: number) => (decimals > 0 ? `0.${"0".repeat(decimals)}` : "0");

/** The sizes that a kind of column shows with fixed decimals, and its format for other sizes. */
const SIZES = {
  fixed: { from: 0, below: 1e5, within: fixed(4), outside: SCIENTIFIC },
  probability: { from: 1e-4, below: 1e5, within: fixed(4), outside: "0.0E+00" },
  wide: { from: 0.01, below: 1e5, within: fixed(3), outside: SCIENTIFIC },
};

/** A column's format follows from this many of its first values. */
const SAMPLE_ROWS = 1000;

/** More decimals than these are harder to read than an exponent. */
const MAX_DECIMALS = 8;

type Columns = { columns: Table["columns"]; rows: readonly unknown[][] };

/** Gives Excel's number format for each value of each column. The pane shows numbers by the same formats. */
export function columnFormats(table: Columns): ((value: number) => string)[] {
  const shared = new Map([...sumsOfSquaresFormats(table), ...intervalFormats(table)]);
  return table.columns.map(({ format }, column) => columnFormat(format, table.rows, column, shared.get(column)));
}

function columnFormat(
  format: ColumnFormat,
  rows: Columns["rows"],
  column: number,
  shared?: string,
): (value: number) => string {
  if (format === "label") return () => "General";
  if (format === "count") return (value) => fixed(Number.isInteger(value) ? 0 : 4);
  if (format === "response") {
    const usual = shared ?? withDecimals(decimalsFor(numbersIn(rows, column)));
    return (value) => (Math.abs(value) < 1e12 ? usual : SCIENTIFIC);
  }
  const { from, below, within, outside } = SIZES[format];
  return (value) => (value === 0 || (Math.abs(value) >= from && Math.abs(value) < below) ? within : outside);
}

/** The most characters that `formulaFormats` needs for a value of another size than at the run, as in -1.234E-100. */
export const MAX_NUMBER_LENGTHS: Record<ColumnFormat, number> = {
  label: 0,
  count: 0,
  probability: 9,
  fixed: 10,
  wide: 11,
  response: 11,
};

/**
 * For each column, one format that suits any value, as its formula may give another tomorrow. Negative numbers share
 * the first section with some positive ones: Excel leaves out the sign in a section that is for them alone, and
 * LibreOffice in any later section. So an interval, which may lie on both sides of 0, keeps the decimals of the run.
 */
export function formulaFormats(table: Columns): string[] {
  const shared = intervalFormats(table);
  return table.columns.map(({ format }, column) => {
    if (format === "label" || format === "count") return "General";
    const ofInterval = shared.get(column);
    if (ofInterval) {
      const digits = Math.max(...[...shared.keys()].map((each) => wholeDigits(numbersIn(table.rows, each))));
      return `[<${10 ** Math.min(12, digits + 1)}]${ofInterval};${SCIENTIFIC}`;
    }
    const { from, below, within, outside } = SIZES[format === "response" ? "wide" : format];
    return `${from > 0 ? `[<${from}]${outside};` : ""}[<${below}]${within};${outside}`;
  });
}

const wholeDigits = (values: number[]) => Math.floor(Math.log10(Math.max(1, ...values.map(Math.abs)))) + 1;

const numbersIn = (rows: Columns["rows"], column: number) =>
  rows
    .slice(0, SAMPLE_ROWS)
    .map((row) => row[column])
    .filter((value) => typeof value === "number");

const withDecimals = (decimals: number) => (decimals > MAX_DECIMALS ? SCIENTIFIC : fixed(decimals));

/**
 * The format of each column that belongs to an interval: its two limits, and the estimates and standard errors that
 * stand just before them. It shows four digits of a typical estimate, and three of a typical interval's width.
 */
function intervalFormats({ columns, rows }: Columns): Map<number, string> {
  const formats = new Map<number, string>();
  let members: number[] = [];
  columns.forEach(({ header, format }, column) => {
    members = format === "response" ? [...members, column] : [];
    if (members.length < 2 || !/\bupper\b/i.test(header)) return;
    const locations = members.filter((each) => !/^S[DE]\b/.test(columns[each].header));
    const widths = rows
      .slice(0, SAMPLE_ROWS)
      .filter((row) => typeof row[column - 1] === "number" && typeof row[column] === "number")
      .map((row) => (row[column] as number) - (row[column - 1] as number));
    const values = locations.flatMap((each) => numbersIn(rows, each));
    const width = typicalSize(widths, values);
    const decimals = Math.max(decimalsFor(values), width ? 2 - Math.floor(Math.log10(width)) : 0);
    for (const each of members) formats.set(each, withDecimals(decimals));
    members = [];
  });
  return formats;
}

/** A sum of squares and its parts are read across their row, and so share a format too. */
function sumsOfSquaresFormats({ columns, rows }: Columns): [number, string][] {
  const members = columns.flatMap(({ header }, column) => (/^SS\b/.test(header) ? column : []));
  return members.map((column) => [column, withDecimals(decimalsFor(numbersIn(rows, members[0])))]);
}

/** The median size of those values that are more than rounding errors beside the `others`. */
function typicalSize(values: number[], others = values): number | undefined {
  const largest = Math.max(0, ...others.map(Math.abs));
  const sizes = new Float64Array(values.map(Math.abs).filter((size) => size > 1e-12 * largest)).sort();
  return sizes[sizes.length >> 1];
}

/** Four digits of a typical value, or of the values' spread where that is smaller, as under a large offset. */
function decimalsFor(values: number[]): number {
  const typical = typicalSize(values);
  if (!typical) return 0;
  const spread = typicalSize([Math.max(...values) - Math.min(...values)], values);
  const scale = Math.min(typical, 10 * (spread ?? Infinity));
  return Math.max(scale < 1e5 ? 2 : 0, 3 - Math.floor(Math.log10(scale)));
}

/** A level keeps all its digits, where Excel's General format would cut a long one to fit its cell. */
export function formatNumber(value: number, format: string): string {
  return format === "General" ? String(value) : applyFormat(format, value);
}

/**
 * A few of the numbers as they are shown, among them the longest. Under a format with fixed digits, that is the least
 * or the greatest of its sign.
 */
export function longestNumbers(values: readonly number[], formatOf: (value: number) => string): string[] {
  const byFormat = new Map<string, number[]>();
  for (const value of values) if (!byFormat.get(formatOf(value))?.push(value)) byFormat.set(formatOf(value), [value]);
  return [...byFormat].flatMap(([format, own]) => {
    const signs = [-1, 0, 1].map((sign) => own.filter((value) => Math.sign(value) === sign));
    const ends = signs.flatMap((alike) => (alike.length ? [Math.min(...alike), Math.max(...alike)] : []));
    return (format === "General" ? [...new Set(own)] : ends).map((value) => formatNumber(value, format));
  });
}
