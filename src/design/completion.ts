import { levelsOf, type Cells, type Combinations } from "./cells";
import { crossingCodes } from "./margin";
import { unitsOf } from "./nesting";
import { firstItems, pick } from "./partition";

/** The cells of a design as it was planned, of which some may have been lost. */
export interface Completion extends Combinations {
  /** Each observed cell's place here. */
  placeOf: Int32Array;
}

/**
 * Crosses all the columns in every way that their nesting allows: each subject, with its own group, at every visit.
 * Null if that gives more than `limit` cells.
 */
export function completeCrossing(cells: Cells, limit: number): Completion | null {
  const columns = [...cells.levels.keys()].sort((a, b) => b.levels.length - a.levels.length);
  let planned: Completion = { size: 1, levels: new Map(), placeOf: new Int32Array(cells.size) };
  for (const column of columns) {
    if (planned.levels.has(column)) continue;
    const own = unitsOf(cells, [column]);
    const determined = columns.filter((other) => own.constant.has(other));
    const common = determined.filter((other) => planned.levels.has(other));
    const examples = firstItems(own);

    // A cell so far goes with each level that agrees with it on the common columns.
    const agreeing = new Map<number, number[]>();
    const ranks = pick(crossingCodes(cells, common), examples).map((key, level) => {
      if (!agreeing.has(key)) agreeing.set(key, []);
      return (agreeing.get(key) as number[]).push(examples[level]) - 1;
    });
    const earlier: number[] = [];
    const added: number[] = [];
    const starts = crossingCodes(planned, common).map((key, cell) => {
      const start = earlier.length;
      for (const example of start > limit ? [] : (agreeing.get(key) ?? [])) {
        earlier.push(cell);
        added.push(example);
      }
      return start;
    });
    if (earlier.length > limit) return null;

    const levels = new Map([...planned.levels].map(([other, codes]) => [other, pick(codes, Int32Array.from(earlier))]));
    for (const other of determined) levels.set(other, pick(levelsOf(cells, other), Int32Array.from(added)));
    const placeOf = planned.placeOf.map((place, cell) => starts[place] + ranks[own.codes[cell]]);
    planned = { size: earlier.length, levels, placeOf };
  }
  return planned;
}
