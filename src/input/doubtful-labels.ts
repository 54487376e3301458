import { distance } from "fastest-levenshtein";
import type { Level } from "../design/design";
import { quote, Refusal } from "../design/refusal";
import { quoteName } from "../design/terms";
import { indices, minimum } from "../numeric/sums";
import { isListed, withCells, withItems } from "./answers";
import { SUBTOTAL_NAME } from "./header-words";
import type { Options } from "./options/options";
import type { Column, Records } from "./records";

const MISSING_LABEL = /^(NA|na|N\/A|n\/a|n\.[ad]\.|k\.A\.|#N\/A|NaN|nan|NULL|\.|\?+|[-–—]+|-9{2,})$/;
/** With more rare labels than this they are the nature of the column, and no slips. */
const MAX_RARE_LABELS = 20;

/** Whether two labels differ by one slip of the fingers, or by two if they are long. */
export function isSlip(rare: string, common: string): boolean {
  const allowed = common.length >= 8 ? 2 : 1;
  if (Math.abs(rare.length - common.length) > allowed) return false;
  // G11 and G12 are members of a series.
  if (/\d/.test(rare) && rare.replace(/\d+/g, "0") === common.replace(/\d+/g, "0")) return false;
  const edits = distance(rare.toLowerCase(), common.toLowerCase());
  const isSwap = edits === 2 && [...rare].sort().join() === [...common].sort().join();
  return (common.length > 2 && edits > 0 && edits <= allowed) || isSwap;
}

/** Whether a label is another with a remark or stray marks added, as in "ctrl (died)" or "ctrl*". */
function isAnnotated(rare: string, common: string): boolean {
  const wordsOf = (label: string) => label.split(/[^\p{L}\p{N}+-]+/u).filter(Boolean);
  const words = wordsOf(rare);
  return common.length > 1 && (words.join("") === wordsOf(common).join("") || words.includes(common));
}

/** Refuses a level that looks like a mark for a missing label, a misspelling of another level, or a subtotal. */
export function refuseDoubtfulLabels(
  levels: readonly Level[],
  counts: Int32Array,
  records: Records,
  column: Column,
  firstRecord: (level: number) => number,
  options: Options,
): void {
  if (column.isHeading) return;
  const ask = (level: number, doubt: string, advice: string, remedies: Refusal["remedies"]) => {
    const label = levels[level];
    if (isListed(options, "keep", label)) return;
    const { place, text } = records.locate(column, firstRecord(level));
    throw new Refusal("ambiguous", `The label ${quote(label)} in ${text} ${doubt}.`, {
      advice: `${advice} If it is a level, add the option keep=${quote(label)}.`,
      place,
      remedies: [...remedies, { label: "It is a level of its own", options: [withCells(options, "keep", label)] }],
    });
  };
  const skip = (level: number) => ({
    label: "Skip the rows with this label",
    options: [withCells(options, "missing", levels[level])],
  });

  levels.forEach((label, level) => {
    const mayBeMark = typeof label === "string" ? label.length < 6 : label <= -99;
    // Beside a plus, a dash is a minus.
    if (mayBeMark && MISSING_LABEL.test(String(label)) && !levels.includes("+"))
      ask(level, "may stand for a missing label", `If so, add the option missing=${label}.`, [skip(level)]);
  });

  const perRow = records.perRow ?? 1;
  if (minimum(counts) > 2 * perRow) return;
  const texts = indices(levels.length).filter((level) => typeof levels[level] === "string");
  const lone = texts.filter((level) => counts[level] <= perRow);
  const twice = texts.filter((level) => counts[level] > perRow && counts[level] <= 2 * perRow);
  if (lone.length > Math.min(MAX_RARE_LABELS, (2 * levels.length) / 3)) return;
  for (const level of twice.length > MAX_RARE_LABELS ? lone : [...lone, ...twice]) {
    const label = levels[level] as string;
    if (counts[level] === 1 && SUBTOTAL_NAME.test(label) && options.get("totals") !== false)
      ask(level, "may be a subtotal", "If so, remove the subtotals.", [skip(level)]);
    const enough = counts[level] <= perRow ? 2 * counts[level] : 3 * counts[level];
    const resembles = (common: string) =>
      isSlip(label, common) || (counts[level] <= perRow && isAnnotated(label, common));
    const meant = texts.filter((other) => counts[other] >= enough && resembles(levels[other] as string));
    if (!meant.length) continue;
    const remedies = meant.slice(0, 4).map((other) => ({
      label: `It is ${quote(levels[other])}`,
      options: [withItems(options, "replace", [`${quoteName(label)}:${quoteName(levels[other])}`])],
    }));
    ask(level, `is rare, and may be a misspelling of ${quote(levels[meant[0]])}`, "If so, correct it.", remedies);
  }
}
