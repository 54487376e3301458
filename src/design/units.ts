import { indices } from "../numeric/sums";
import { groupBy, type Cells } from "./cells";
import type { Design, Factor, Grouping } from "./design";
import { LIMITS } from "./limits";
import { areSameUnits, liesWithin, unitsOf, type Units } from "./nesting";
import { cross, type Partition } from "./partition";
import { quote, Refusal } from "./refusal";
import { quoteName, subsets } from "./terms";

/** A fixed block factor, as a partition of the cells. */
export interface BlockTerm extends Grouping, Units {
  /** The treatment factors that are the same throughout each block. */
  constantFactors: number[];
  /** The crossing of those and of any coarser blocks. Block effects add up to 0 within each of its classes. */
  parent: Partition;
}

/** A random term, as a partition of the cells. */
export interface RandomTerm extends Grouping, Units {
  /** For a term of the subject: the factors that vary within subjects and are crossed with it here. */
  within: Factor[] | null;
}

export const groupingOf = (columns: Factor[]): Grouping => ({
  name: columns.map(({ name }) => quoteName(name)).join(":"),
  columns,
});

/** Coarsest first. Of two groupings with the same classes, the first is kept. */
function partitionsOf<T extends Grouping>(groupings: readonly T[], cells: Cells): (T & Units)[] {
  const kept: (T & Units)[] = [];
  for (const grouping of groupings) {
    const units = unitsOf(cells, grouping.columns);
    if (!kept.some((earlier) => areSameUnits(earlier, units))) kept.push({ ...grouping, ...units });
  }
  return kept.sort((a, b) => a.size - b.size);
}

export function blockTerms({ blocks, factors }: Design, cells: Cells): BlockTerm[] {
  if (!blocks.length) return [];
  return partitionsOf(blocks, cells).map((block, index, all) => {
    const constantFactors = indices(factors.length).filter((factor) => block.constant.has(factors[factor]));
    const coarser = all.slice(0, index).filter((other) => liesWithin(block, other));
    const levels = constantFactors.map((factor) => groupBy(cells, [factors[factor]]));
    const parent = cross([...levels, ...coarser], cells.size);
    return { ...block, constantFactors, parent };
  });
}

export function withinSubjectFactors({ subject, factors }: Design, cells: Cells): Factor[] {
  if (!subject) return [];
  const { constant } = unitsOf(cells, [subject]);
  return factors.filter((factor) => !constant.has(factor));
}

export function tooManyErrorTerms({ subject }: Design, cause: string): Refusal {
  const advice = subject
    ? `Use fewer factors, or change the role of ${quote(subject.name)} from subject to random.`
    : "List fewer under random.";
  return new Refusal("limit", cause, { advice });
}

/** The subject, and its crossing with each within-subject term. */
function subjectGroupings(design: Design, cells: Cells) {
  const { subject } = design;
  if (!subject) return [];
  const factors = withinSubjectFactors(design, cells);
  if (factors.length > LIMITS.withinFactors) {
    const cause = `${factors.length} factors vary within subjects, and the limit is ${LIMITS.withinFactors}.`;
    throw tooManyErrorTerms(design, cause);
  }
  return indices(factors.length + 1).flatMap((order) =>
    subsets(factors, order).map((within) => ({ ...groupingOf([subject, ...within]), within })),
  );
}

/**
 * The random terms that have a variance of their own. One that blocks absorb has none. One with a single row in each
 * class is the error itself, and lends it its name.
 */
export function randomTerms(design: Design, cells: Cells, blocks: readonly BlockTerm[]) {
  if (!design.subject && !design.random.length) return { random: [], errorName: "" };
  const listed = design.random.map((grouping) => ({ ...grouping, within: null }));
  const all = partitionsOf<Omit<RandomTerm, "codes" | "size" | "constant">>(
    [...subjectGroupings(design, cells), ...listed],
    cells,
  );
  const error = all.find(({ size }) => size === design.response.length);
  const random: RandomTerm[] = all.filter((term) => term !== error && !blocks.some((block) => liesWithin(block, term)));
  return { random, errorName: error?.name ?? "" };
}
