import { groupBy, type Combinations } from "./cells";
import type { Factor } from "./design";
import { isNestedIn, type Partition } from "./partition";

/** The combinations of some columns' levels, such as subjects or plots, as a partition of the cells. */
export interface Units extends Partition {
  columns: Factor[];
  /** The columns that are the same throughout each unit, its own among them. */
  constant: Set<Factor>;
}

export function unitsOf(cells: Combinations, columns: Factor[]): Units {
  const { codes, size } = groupBy(cells, columns);
  const constant = new Set(columns);
  for (const column of cells.levels.keys())
    if (!constant.has(column) && isNestedIn({ codes, size }, groupBy(cells, [column]))) constant.add(column);
  return { codes, size, columns, constant };
}

/** As `isNestedIn`, but without a pass over the cells. Repeated measures ask it of thousands of pairs. */
export const liesWithin = (fine: Units, coarse: Units): boolean =>
  coarse.columns.every((column) => fine.constant.has(column));

export const areSameUnits = (a: Units, b: Units): boolean => a.size === b.size && liesWithin(a, b);

/** The positions of the units that are `coarse` or are nested in it. */
export function finerThan(coarse: Units, all: readonly Units[]): number[] {
  const finer: number[] = [];
  all.forEach((units, index) => liesWithin(units, coarse) && finer.push(index));
  return finer;
}
