import type { Design, Factor } from "../design/design";
import { quote, Refusal } from "../design/refusal";
import { quoteName } from "../design/terms";
import { groupingOf } from "../design/units";
import { indices } from "../numeric/sums";
import { findColumns, findFactor, findLevel, listItems } from "./names";
import type { Observations } from "./observations";
import type { OptionEntry, Options } from "./options/options";
import { splitList } from "./options/text";
import { readTerms } from "./term-options";

/** The levels listed come first; any others keep their order after them. */
function reorderLevels(factor: Factor, entry: OptionEntry<string>): Factor {
  if (entry.value.toLowerCase() === "sorted" && !factor.levels.includes(entry.value)) return factor;
  const listed = splitList(entry.value).map((level) => findLevel(level, factor, entry.refuse));
  const isListed = new Set(listed);
  if (isListed.size < listed.length) throw entry.refuse("it lists a level twice.");
  const order = [...listed, ...indices(factor.levels.length).filter((level) => !isListed.has(level))];
  const ranks = new Int32Array(order.length);
  order.forEach((level, rank) => (ranks[level] = rank));
  const { name, levels, dates, codes } = factor;
  return {
    name,
    levels: order.map((level) => levels[level]),
    dates: dates && order.map((level) => dates[level]),
    codes: codes.map((code) => ranks[code]),
  };
}

/** Each item of a list of units, as its steps of nesting. */
function listedUnits(entry: OptionEntry<string> | undefined, columns: readonly Factor[]): Factor[][][] {
  if (!entry) return [];
  return listItems(entry, columns).map((item) =>
    findColumns(item, columns, entry.refuse).map((step) => step.map((index) => columns[index])),
  );
}

/** `rep:block` could mean blocks inside replicates, or two block factors that cross. */
function refuseCrossedBlocks(items: readonly Factor[][][]): void {
  const spell = (columns: readonly Factor[], separator: string) =>
    columns.map(({ name }) => quoteName(name)).join(separator);
  const crossing = items.find((steps) => steps.length === 1 && steps[0].length > 1);
  if (!crossing) return;
  const [columns] = crossing;
  const others = items
    .filter((steps) => steps !== crossing)
    .map((steps) => steps.map((step) => spell(step, ":")).join("/"));
  const nested = `${spell(columns.slice(0, 1), "")}, ${spell(columns, "/")}`;
  const crossed = spell(columns, ", ");
  const [outer, inner] = columns.map(({ name }) => name);
  const remedy = (label: string, value: string) => ({
    label,
    options: [["block", [...others, value].join(", ")] as const],
  });
  throw new Refusal("ambiguous", `The blocks ${quote(spell(columns, ":"))} may be nested or crossed.`, {
    advice: `If they are nested, write ${quote(`block=${nested}`)}; if they are crossed, ${quote(`block=${crossed}`)}.`,
    remedies: [
      remedy(`Each ${outer} has its own ${inner}`, nested),
      remedy(`${outer} and ${inner} are crossed`, crossed),
    ],
  });
}

/** `A/B/C` gives A:B and A:B:C. A by itself is a term only where it is listed alone. */
const groupingsOf = (steps: readonly Factor[][]) =>
  steps.map((_, i) => groupingOf(steps.slice(0, i + 1).flat())).slice(steps.length > 1 ? 1 : 0);

/** A column that is listed alone, or after a `/`, names units. One that is only crossed or nested in stays as it was. */
const unitColumns = (steps: readonly Factor[][]) => (steps.flat().length === 1 ? steps[0] : steps.slice(1).flat());

function refuseSingleLevel(columns: readonly Factor[]): void {
  const single = columns.find((column) => column.levels.length < 2);
  if (!single) return;
  throw new Refusal(
    "data",
    `${quote(single.name)} has only one level, ${quote(single.levels[0])}, so there is nothing to compare.`,
    {
      advice: columns.length > 1 ? "Leave that column out." : "Give group labels, or a column for each group.",
    },
  );
}

/** The options `block`, `random` and `subject`, with the columns that they take from the factors. */
function readUnits(
  columns: readonly Factor[],
  options: Options,
): Pick<Design, "blocks" | "random" | "subject"> & { units: (Factor | null)[] } {
  if (!options.has("block") && !options.has("random") && !options.has("subject"))
    return { blocks: [], random: [], subject: null, units: [] };
  const blocks = listedUnits(options.entry("block"), columns);
  const random = listedUnits(options.entry("random"), columns);
  refuseCrossedBlocks(blocks);
  const [subject = null, secondSubject] = listedUnits(options.entry("subject"), columns).flat(2);
  if (secondSubject) throw options.entry("subject")?.refuse("give one column.", "List further units under random.");
  if (subject && blocks.flatMap(unitColumns).includes(subject))
    throw new Refusal("option", `${quote(subject.name)} is given as both block and subject.`, { advice: "Keep one." });
  const units = [subject, ...[...blocks, ...random].flatMap(unitColumns)];
  return { blocks: blocks.flatMap(groupingsOf), random: random.flatMap(groupingsOf), subject, units };
}

/** Gives each group column its role: factor, covariate, block, subject or other unit. */
export function buildDesign(observations: Observations, options: Options): Design {
  const { responseName, response, resolution, covariates } = observations;
  const columns = [...observations.columns];
  for (const entry of options.entries("levels A")) {
    const index = findFactor(entry.target, columns, entry.refuseTarget);
    columns[index] = reorderLevels(columns[index], entry);
  }
  refuseSingleLevel(columns);

  const { blocks, random, subject, units } = readUnits(columns, options);
  const factors = columns.filter((column) => !units.includes(column));
  const { parents, terms } = readTerms(factors, covariates, options.entry("terms"));
  return {
    responseName,
    response,
    resolution,
    factors,
    parents,
    covariates,
    blocks,
    random,
    subject,
    terms,
    order: options.get("order") ?? null,
  };
}
