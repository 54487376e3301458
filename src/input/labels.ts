import type { Factor, Level } from "../design/design";
import { LIMITS } from "../design/limits";
import { countCodes } from "../design/partition";
import { formatCount, quote, Refusal } from "../design/refusal";
import { isListed } from "./answers";
import { cellText, foldWidth, isBlank, type Cell } from "./cell";
import { refuseDoubtfulLabels } from "./doubtful-labels";
import { naturalKey, sortLevels } from "./level-order";
import { refuseLongLabel } from "./limits";
import type { Options } from "./options/options";
import { splitOutsideQuotes, unquote } from "./options/text";
import type { Column, Records } from "./records";

/** A column's labels as they were typed, before spellings of one level are joined. */
export interface RawLabels {
  column: Column;
  /** For each record that has a value, an index into `cells`. */
  codes: Int32Array;
  cells: Cell[];
  firstRecords: number[];
}

function tooManyLevels({ name }: Column): Refusal {
  return new Refusal(
    "limit",
    `${quote(name)} has more than ${formatCount(LIMITS.oneWayGroups)} different labels, which is the limit.`,
    { advice: "A column of measurements or identifiers is not a factor." },
  );
}

/** Codes records from `from` on for as long as their labels are known, and returns the first whose label is not. */
function codeKnown({ rows, index }: Column, known: Map<Cell, number>, codes: Int32Array, start: number, from: number) {
  const end = start + codes.length;
  for (let record = from; record < end; record++) {
    const code = known.get(rows[record][index]);
    if (code === undefined) return record;
    codes[record - start] = code;
  }
  return end;
}

/** Codes a column of labels. Where a blank label is to be skipped, the record's value becomes NaN. */
export function codeLabels(records: Records, column: Column, values: Float64Array, options: Options): RawLabels {
  const { start, end } = records;
  const { rows, index } = column;
  const blanks = options.get("blank labels");
  const hasMissing = options.has("missing");
  const labels: RawLabels = { column, codes: new Int32Array(end - start), cells: [], firstRecords: [] };
  const { codes } = labels;
  const known = new Map<Cell, number>();
  const learn = (cell: Cell, record: number) => {
    if (known.size > 2 * LIMITS.oneWayGroups) throw tooManyLevels(column);
    known.set(cell, labels.cells.length);
    labels.firstRecords.push(record);
    return labels.cells.push(cell) - 1;
  };
  let above: Cell = null;
  for (let from = start, record; (record = codeKnown(column, known, codes, start, from)) < end; from = record + 1) {
    if (record > from) above = rows[record - 1][index];
    let cell = rows[record][index];
    const wasBlank = isBlank(cell);
    const isUnknown = wasBlank || (typeof cell === "object" && cell?.error === "#N/A");
    if (wasBlank && blanks === "fill") cell = above;
    above = cell;
    if ((isUnknown && blanks === "skip") || (hasMissing && isListed(options, "missing", cell)))
      values[record - start] = NaN;
    if (Number.isNaN(values[record - start])) continue;
    if (typeof cell === "object" || (wasBlank && isBlank(cell)))
      throw unusableLabel(records, column, record, cell, blanks);
    codes[record - start] = (wasBlank ? known.get(cell) : undefined) ?? learn(cell, record);
  }
  return labels;
}

function unusableLabel(records: Records, column: Column, record: number, cell: Cell, blanks?: string): Refusal {
  const { place, text } = records.locate(column, record);
  if (!isBlank(cell))
    return new Refusal("data", `The label in ${text} is the error ${quote(cellText(cell))}.`, {
      advice: "Correct it.",
      place,
    });
  const skip = { label: "Skip rows without a label", options: [["blank labels", "skip"] as const] };
  if (blanks)
    return new Refusal("data", `The label in ${text} is blank, with none before it to fill from.`, {
      advice: "Type it, or use blank labels=skip.",
      place,
      remedies: [skip],
    });
  return new Refusal("ambiguous", `A value has no label in ${text}.`, {
    advice:
      "If it takes the one before it, as in merged cells, add the option blank labels=fill; to leave it out, blank labels=skip.",
    place,
    remedies: [{ label: "Use the label above", options: [["blank labels", "fill"]] }, skip],
  });
}

/** Text is a number only when it is that number's own spelling, so that 007 stays 007. */
export function toLevel(cell: Cell): Level {
  if (Number.isInteger(cell)) return (cell as number) + 0;
  const text = cellText(cell);
  const value = Number(text);
  return Number.isFinite(value) && String(value) === text ? value : text;
}

/** Labels that are the same but for case, inner spaces or a closing full stop may be one level typed two ways. */
function looseSpelling(text: string): string {
  const lower = text.toLowerCase();
  return /\s\s|[^\S ]|[.,;]$/.test(lower) ? lower.replace(/\s+/g, " ").replace(/(\p{L})[.,;]$/u, "$1") : lower;
}

/** Replaces each code by its rank, and counts the rows of each rank. */
function recode(codes: Int32Array, ranks: Int32Array, size: number): Int32Array {
  const counts = new Int32Array(size);
  for (let row = 0; row < codes.length; row++) counts[(codes[row] = ranks[codes[row]])]++;
  return counts;
}

/** Joins the spellings of each level and sorts the levels. `codes` holds the records that are used, and is rewritten. */
export function toFactor(records: Records, labels: RawLabels, codes: Int32Array, options: Options): Factor {
  const { column, cells, firstRecords } = labels;
  const letterCase = options.get("case");
  const replacements = readReplacements(options);
  const rawCounts = codes === labels.codes ? null : countCodes({ codes, size: cells.length });

  const found = new Map<Level, { level: Level; order: Level; raw: number; rank: number }>();
  const entries = cells.map((cell, raw) => {
    if (rawCounts && !rawCounts[raw]) return null;
    const date = typeof cell === "number" ? column.dateTexts?.get(cell) : undefined;
    const level = date ?? toLevel(replacements?.get(cellText(cell)) ?? cell);
    if (typeof level === "string") refuseLongLabel(level, () => records.locate(column, firstRecords[raw]));
    const plain = typeof level === "string" ? foldWidth(level) : level;
    const key = typeof plain === "string" && letterCase !== "match" ? looseSpelling(plain) : plain;
    const order = date ? (cell as number) : typeof level === "string" ? naturalKey(plain as string) : level;
    const entry = found.get(key) ?? { level, order, raw, rank: 0 };
    if (entry.level !== level && !letterCase && foldWidth(String(entry.level)) !== plain)
      throw caseRefusal(records, column, firstRecords[raw], level, entry.level);
    if (level < entry.level) entry.level = level;
    if (order < entry.order) entry.order = order;
    if (entry.raw === raw) found.set(key, entry);
    return entry;
  });
  if (found.size > LIMITS.oneWayGroups) throw tooManyLevels(column);

  const sorted = sortLevels([...found.values()]);
  sorted.forEach((entry, rank) => (entry.rank = rank));
  const ranks = new Int32Array(entries.length);
  entries.forEach((entry, raw) => (ranks[raw] = entry?.rank ?? 0));
  const counts = recode(codes, ranks, sorted.length);
  const areDates = sorted.every(({ raw }) => column.dateTexts?.has(cells[raw] as number));
  const dates = areDates ? sorted.map(({ order }) => order as number) : undefined;
  const factor = { name: column.name, levels: sorted.map(({ level }) => level), dates, codes };
  refuseDoubtfulLabels(factor.levels, counts, records, column, (level) => firstRecords[sorted[level].raw], options);
  return factor;
}

/** The option `replace`, from each misspelt label to the one that was meant. */
export function readReplacements(options: Options): Map<string, string> | undefined {
  const entry = options.entry("replace");
  if (!entry) return undefined;
  const pairs = splitOutsideQuotes(entry.value, ",;").filter(Boolean);
  return new Map(
    pairs.map((pair) => {
      const parts = splitOutsideQuotes(pair, ":").map(unquote);
      if (parts.length !== 2 || parts.includes(""))
        throw entry.refuse(`${quote(pair)} is not a pair of labels.`, "Write the wrong one first, as in ctlr:ctrl.");
      return [parts[0], parts[1]];
    }),
  );
}

function caseRefusal(records: Records, column: Column, record: number, level: Level, earlier: Level): Refusal {
  const { place, text } = records.locate(column, record);
  return new Refusal(
    "ambiguous",
    `The label ${quote(level)} in ${text} differs from ${quote(earlier)} only in ${String(level).toLowerCase() === String(earlier).toLowerCase() ? "case" : "spaces or punctuation"}.`,
    {
      advice: "Add the option case=ignore if they are one level, or case=match if they are two.",
      place,
      remedies: [
        { label: "They are one level", options: [["case", "ignore"]] },
        { label: "They are two levels", options: [["case", "match"]] },
      ],
    },
  );
}
