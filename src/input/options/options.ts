import { LIMITS } from "../../design/limits";
import { formatCount, quote, Refusal, type Place, type Refuse } from "../../design/refusal";
import { cellText, isBlank, type Cell, type Cells } from "../cell";
import { parseOptionName, stemOf, unknownOption } from "./option-name";
import { declarationOf, OPTION_KEYS, type OPTIONS, type OptionKey, type OptionValue } from "./table";
import { normaliseSpelling, splitOutsideQuotes } from "./text";

/** An option that was given. */
export interface OptionEntry<Value> {
  /** What follows the name, as in `smooth A:B`. */
  target: string;
  value: Value;
  /** The value as it was typed. */
  text: string;
  /** For a problem with the value. */
  refuse: Refuse;
  /** For a target that names nothing in the design. */
  refuseTarget: Refuse;
}

type ValueOrDefault<Key extends OptionKey> = (typeof OPTIONS)[Key] extends { default: string }
  ? OptionValue<Key>
  : OptionValue<Key> | undefined;

const DEFAULTS = new Map(
  OPTION_KEYS.map((key) => {
    const { type, default: text } = declarationOf(key);
    return [key, text && type.parse(text, (problem) => new Refusal("option", problem))];
  }),
);

/** An options table or text, with each name and value checked against its declaration. */
export class Options {
  /** By key, and then by target. */
  private readonly given = new Map<OptionKey, Map<string, OptionEntry<unknown>>>();
  private count = 0;

  constructor(cells: Cells | null) {
    cells?.forEach((cellsOfRow, row) => {
      const place: Place = { argument: "options", row, column: 0 };
      const filled = cellsOfRow.filter((cell) => !isBlank(cell));
      if (filled.length > 2) {
        throw new Refusal("option", `Row ${row + 1} of the options has more than a name and a value.`, {
          advice: "Give two columns, or one text.",
          place,
        });
      }
      const [first, second] = filled;
      if (filled.length === 2 && splitOutsideQuotes(cellText(first), "=").length === 1)
        this.add(cellText(first), second, place);
      else for (const cell of filled) this.addText(cellText(cell), place, cellsOfRow.length > 1);
    });
  }

  /** The value that was given, or else the default. */
  get<Key extends OptionKey>(key: Key): ValueOrDefault<Key> {
    return (this.entry(key)?.value ?? DEFAULTS.get(key)) as ValueOrDefault<Key>;
  }

  get isEmpty(): boolean {
    return !this.given.size;
  }

  has(key: OptionKey): boolean {
    return this.given.has(key);
  }

  entry<Key extends OptionKey>(key: Key): OptionEntry<OptionValue<Key>> | undefined {
    return this.given.get(key)?.get("") as OptionEntry<OptionValue<Key>> | undefined;
  }

  /** One for each target that the option was given for. */
  entries<Key extends OptionKey>(key: Key): OptionEntry<OptionValue<Key>>[] {
    const byTarget = this.given.get(key);
    return byTarget ? ([...byTarget.values()] as OptionEntry<OptionValue<Key>>[]) : [];
  }

  private addText(text: string, place: Place, mayLackValue: boolean): void {
    for (const setting of splitOutsideQuotes(text, ";\n", true).filter(Boolean)) {
      const [name, ...rest] = splitOutsideQuotes(setting.replace("≤", "<="), "=");
      if (!rest.length && !mayLackValue) {
        throw new Refusal("option", `The option ${quote(setting)} has no value.`, {
          advice: 'Write name=value, as in "transform=log10; smooth=separate".',
          place,
        });
      }
      const isCap = name.endsWith("<");
      this.add(isCap ? name.slice(0, -1).trim() : name, (isCap ? "<=" : "") + rest.join("="), place);
    }
  }

  private add(name: string, cell: Cell, place: Place): void {
    if (++this.count > LIMITS.options) {
      throw new Refusal("limit", `There are more than ${formatCount(LIMITS.options)} options, which is the limit.`, {
        advice: "Check that the third argument is your options table.",
        place,
      });
    }
    const text = typeof cell === "number" ? String(cell) : cellText(cell);
    const isHeader = /^(options?|name|setting)$/i.test(name) && /^(values?)?$/i.test(text);
    if (isHeader) return;
    const parsed = parseOptionName(name);
    if (!parsed) throw unknownOption(name, place);
    if (!text) return;
    const { key, target } = parsed;
    const refuse: Refuse = (problem, advice) =>
      new Refusal("option", `Option ${quote(name)}: ${problem}`, { advice, place });
    // With no space after the name, as in "smoothing", a target that names nothing is a misspelt option.
    const isRunTogether = !/\s/.test(name.charAt(stemOf(key).length));
    const refuseTarget = isRunTogether ? () => unknownOption(name, place) : refuse;

    const byTarget = this.given.get(key) ?? new Map<string, OptionEntry<unknown>>();
    const earlier = byTarget.get(target);
    if (earlier && normaliseSpelling(earlier.text) !== normaliseSpelling(text))
      throw refuse("it is given twice, with different values.", "Keep one.");
    const value = declarationOf(key).type.parse(text, target && isRunTogether ? refuseTarget : refuse);
    this.given.set(key, byTarget.set(target, { target, value, text, refuse, refuseTarget }));
  }
}
