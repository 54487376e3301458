import { closest } from "fastest-levenshtein";
import { quote, Refusal, type Place } from "../design/refusal";
import { cellText, isBlank, type Cell, type Cells } from "./cell";
import { cellNumber } from "./numbers";
import { splitOutsideQuotes, squeeze } from "./option-text";

const PLAIN_KEYS = [
  ...["transform", "method", "scale", "order", "smooth", "prior", "error prior", "interval", "by"],
  ...["compare", "compare first", "compare second", "compare by", "block", "strata", "subject", "independent"],
  ...["headers", "case", "blank labels", "decimal", "totals"],
];
/** These are followed by a factor or by terms. */
const TARGETED_KEYS = ["smooth", "prior", "df", "contrasts", "levels"];
const KEYS_BY_SPELLING = new Map(PLAIN_KEYS.map((key) => [squeeze(key), key]));

export interface OptionEntry {
  key: string;
  /** What follows the key in the name, as in `smooth A:B`. */
  target: string;
  value: string;
  place: Place;
}

export function optionRefusal({ key, target, place }: OptionEntry, problem: string): Refusal {
  return new Refusal("option", `Option ${quote(`${key} ${target}`.trim())}: ${problem}`, { place });
}

/** The entry of `valid` that `text` spells, exactly if possible; otherwise a refusal that offers the nearest. */
export function pickName(text: string, valid: readonly string[], refuse: (hint: string) => Refusal): number {
  if (valid.includes(text)) return valid.indexOf(text);
  const spellings = valid.map(squeeze);
  const index = spellings.indexOf(squeeze(text));
  if (index >= 0 && index === spellings.lastIndexOf(squeeze(text))) return index;
  throw refuse(`Did you mean ${quote(valid[spellings.indexOf(closest(squeeze(text).slice(0, 100), spellings))])}?`);
}

export function pickValue<const T extends string>(entry: OptionEntry, valid: readonly T[], text = entry.value): T {
  const refuse = (hint: string) => optionRefusal(entry, `${quote(text)} is not one of ${valid.join(", ")}. ${hint}`);
  return valid[pickName(text, valid, refuse)];
}

/** An options table or text, with its names checked. Values are checked by whoever reads them. */
export class Options {
  private readonly entries: OptionEntry[] = [];

  constructor(cells: Cells | null) {
    cells?.forEach((cellsOfRow, row) => {
      const place: Place = { argument: "options", row, column: 0 };
      const filled = cellsOfRow.filter((cell) => !isBlank(cell));
      if (filled.length > 2)
        throw new Refusal(
          "option",
          `Row ${row + 1} of the options has more than a name and a value. Give two columns, or one text.`,
          { place },
        );
      const [first, second] = filled;
      if (filled.length === 2 && splitOutsideQuotes(cellText(first), "=").length === 1)
        this.add(cellText(first), second, place);
      else for (const cell of filled) this.addText(cellText(cell), place, cellsOfRow.length > 1);
    });
  }

  private addText(text: string, place: Place, mayLackValue: boolean): void {
    for (const setting of splitOutsideQuotes(text, ";\n", true).filter(Boolean)) {
      const [name, ...rest] = splitOutsideQuotes(setting.replace("≤", "<="), "=");
      if (!rest.length && !mayLackValue) {
        throw new Refusal(
          "option",
          `The option ${quote(setting)} has no value. Write name=value, as in "transform=log10; smooth=separate".`,
          { place },
        );
      }
      const isCap = name.endsWith("<");
      this.add(isCap ? name.slice(0, -1).trim() : name, (isCap ? "<=" : "") + rest.join("="), place);
    }
  }

  private add(name: string, cell: Cell, place: Place): void {
    const value = typeof cell === "number" ? String(cell) : cellText(cell);
    if (/^(options?|name|setting)$/i.test(name) && /^(values?)?$/i.test(value)) return;
    const entry = { ...parseName(name, place), value, place };
    if (!value) return;
    const earlier = this.entries.find(({ key, target }) => key === entry.key && target === entry.target);
    if (!earlier) this.entries.push(entry);
    else if (squeeze(earlier.value) !== squeeze(value))
      throw optionRefusal(entry, "it is given twice, with different values. Keep one.");
  }

  find(key: string): OptionEntry | undefined {
    return this.entries.find((entry) => entry.key === key && !entry.target);
  }

  targeted(key: string): OptionEntry[] {
    return this.entries.filter((entry) => entry.key === key && entry.target);
  }

  choice<T extends string>(key: string, valid: readonly T[]): T | undefined {
    const entry = this.find(key);
    return entry && pickValue(entry, valid);
  }

  yesOrNo(key: string): boolean | undefined {
    const entry = this.find(key);
    if (!entry) return undefined;
    return /^(true|false)$/i.test(entry.value) ? /^t/i.test(entry.value) : pickValue(entry, ["yes", "no"]) === "yes";
  }

  /** `accepts` returns whether a value is valid, and `expected` says in words which are. */
  number(key: string, expected: string, accepts: (value: number) => boolean): number | undefined {
    const entry = this.find(key);
    if (!entry) return undefined;
    const value = cellNumber(entry.value);
    if (!accepts(value)) throw optionRefusal(entry, `${quote(entry.value)} is not ${expected}.`);
    return value;
  }
}

function parseName(name: string, place: Place): { key: string; target: string } {
  const plain = KEYS_BY_SPELLING.get(squeeze(name));
  if (plain) return { key: plain, target: "" };
  const key = TARGETED_KEYS.find((candidate) => name.toLowerCase().startsWith(candidate));
  const target = name.slice(key?.length).trim();
  if (key && target) return { key, target };
  const rest = name.split(/\s+/).slice(1);
  const guesses = [...PLAIN_KEYS, ...TARGETED_KEYS.map((candidate) => `${candidate} ${rest.join(" ") || "A"}`)];
  const refuse = (hint: string) => new Refusal("option", `There is no option ${quote(name)}. ${hint}`, { place });
  return parseName(guesses[pickName(name, guesses, refuse)], place);
}
