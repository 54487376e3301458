import { quote, Refusal } from "../design/refusal";
import { zeros } from "../numeric/buffers";
import { maximum } from "../numeric/sums";
import { isListed } from "./answers";
import { cellText, type Cell } from "./cell";
import { looksLikeCode, settleMissingCodes } from "./missing-codes";
import { isMissing, isNumeric, parseNumber, type DecimalMark } from "./numbers";
import type { Options } from "./options/options";
import { sampleOf, type Column, type Records } from "./records";

/** Sums of squares of larger numbers would overflow. */
const LARGEST = 1e100;

export const noNumbers = (): Refusal =>
  new Refusal("data", "The range holds no numbers.", { advice: "Give the values first, then their group labels." });

/** Copies the cells that hold usable numbers. The others become NaN, and their records are listed. */
function copyNumbers({ rows, index }: Column, start: number, values: Float64Array) {
  const found = { others: [] as number[], min: Infinity, max: -Infinity };
  for (let at = 0; at < values.length; at++) {
    const cell = rows[start + at][index];
    if (typeof cell === "number" && cell >= found.min && cell <= found.max) values[at] = cell;
    else if (typeof cell === "number" && Math.abs(cell) < LARGEST) {
      values[at] = cell;
      found.min = Math.min(found.min, cell);
      found.max = Math.max(found.max, cell);
    } else {
      values[at] = NaN;
      found.others.push(start + at);
    }
  }
  return found;
}

/** Each record's number in a column, or NaN where it is missing. */
export function readValues(records: Records, column: Column, options: Options): Float64Array {
  const { start, end } = records;
  const { rows, index } = column;
  const values = zeros(end - start);
  const { others, min, max } = copyNumbers(column, start, values);
  const isText = (cell: Cell) => !isMissing(cell) && !isListed(options, "missing", cell);
  const texts = others.filter((record) => isText(rows[record][index]));
  if (texts.length) readTexts(records, column, texts, values, options);
  if (texts.length || options.has("missing") || looksLikeCode(min) || looksLikeCode(max))
    settleMissingCodes(values, (i) => records.locate(column, start + i), options);
  return values;
}

/** Fills in the values that are stored as text, and refuses any other text. */
function readTexts(records: Records, column: Column, texts: number[], values: Float64Array, options: Options): void {
  const { start } = records;
  const { rows, index } = column;
  const isAllText = texts.length === values.length && !texts.some((record) => isNumeric(rows[record][index]));
  if (isAllText && column === records.values) throw noNumbers();
  const textAt = (record: number) => cellText(rows[record][index]);
  const mark = options.get("decimal") ?? inferMark(records, column, texts, textAt);
  for (const record of texts) {
    const value = (values[record - start] = parseNumber(textAt(record), mark));
    if (Math.abs(value) < LARGEST) continue;
    const { place, text } = records.locate(column, record);
    const [problem, advice] = Number.isNaN(value)
      ? ["is not a number", "Correct it, or clear the cell if it is missing."]
      : ["is beyond 1E+100", "Use smaller units."];
    throw new Refusal("data", `The value ${quote(textAt(record))} in ${text} ${problem}.`, { advice, place });
  }
}

/**
 * Text such as 4,17 or 4.17 shows which mark its column uses. 1,234 alone does not, and nor does 1.116 beside values
 * such as 834.
 */
function inferMark(records: Records, column: Column, texts: number[], textAt: (record: number) => string): DecimalMark {
  let doubtful: number | undefined;
  const largest = maximum(sampleOf(column, records.start, records.end).map(Math.abs));
  for (const record of texts) {
    const text = textAt(record);
    const point = parseNumber(text, "point");
    const comma = parseNumber(text, "comma");
    if (Number.isNaN(point) !== Number.isNaN(comma)) return Number.isNaN(point) ? "comma" : "point";
    // √1000 is halfway between the two readings, on a log scale.
    const mayBeThousands = comma !== point && largest > Math.sqrt(1000) * Math.abs(point);
    if (!Number.isNaN(point) && (text.includes(",") || mayBeThousands)) doubtful ??= record;
  }
  if (doubtful === undefined) return "point";
  const { place, text } = records.locate(column, doubtful);
  const spelling = textAt(doubtful);
  const sign = spelling.includes(",") ? "comma" : "point";
  throw new Refusal("ambiguous", `The ${sign} of ${quote(spelling)} in ${text} may mark decimals or thousands.`, {
    advice: "Add the option decimal=comma or decimal=point.",
    place,
    remedies: (["comma", "point"] as const).map((mark) => ({
      label: `It is ${parseNumber(spelling, mark)}`,
      options: [["decimal", mark]],
    })),
  });
}
