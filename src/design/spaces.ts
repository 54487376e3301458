// Orthogonal block structures (Nelder 1965; Bailey 2008, Design of Comparative Experiments, chapter 10).
import { lookUp } from "../numeric/look-up";
import { seededRandom } from "../numeric/random";
import { dot, indices, sum, sumOf } from "../numeric/sums";
import type { Combinations } from "./cells";
import { liesWithin, unitsOf, type Units } from "./nesting";
import { allEqual, connect, countCodes, isNestedIn, sweep, type Partition } from "./partition";

/** The contrasts between cells that are constant within the classes of just some of the partitions. */
export interface Space {
  /** Those partitions. The space of the cells' own error has none. */
  within: number[];
  df: number;
  /** The finest classes that its contrasts compare; null for the cells. */
  classes: Partition | null;
}

export interface Spaces {
  /** The first holds the grand mean, and the last is that of the cells' own error. */
  spaces: Space[];
  /** Gives the part of `values` in each space on demand, as there may be too many to hold at once. */
  split(values: Float64Array): (space: number) => Float64Array;
}

/** Units that columns name, or the classes that two partitions connect, which no column need name. */
type Classes = Units | Partition;

const isInside = (fine: Classes, coarse: Classes) =>
  "constant" in fine && "constant" in coarse ? liesWithin(fine, coarse) : isNestedIn(fine, coarse);

function addIfNew(known: Classes[], classes: Classes): void {
  if (!known.some((other) => other.size === classes.size && isInside(other, classes))) known.push(classes);
}

/** Connecting every pair of this many takes about a second. It allows for eight factors within subjects. */
const MAX_CONNECTED = 257;

/** Adds the classes that any two partitions connect, such as the blocks of a strip plot. Null if there are none. */
function withConnections(partitions: readonly Classes[]): Classes[] | null {
  const closed = [...partitions];
  for (let i = 2; i < closed.length; i++) {
    if (closed.length > MAX_CONNECTED) return null;
    for (const other of closed.slice(1, i))
      if (!isInside(other, closed[i]) && !isInside(closed[i], other)) addIfNew(closed, connect(other, closed[i]));
  }
  return closed.length > partitions.length ? closed : null;
}

/**
 * Sweeps out the partitions in turn, coarsest first. They are orthogonal if each one's class means are the sum of what
 * it and the coarser ones that hold it have swept out. One random mixture of these equations, on one random vector,
 * tests them all.
 */
function areOrthogonal(partitions: readonly Classes[], size: number): boolean {
  if (partitions.every((classes, i) => i === 0 || isInside(classes, partitions[i - 1]))) return true;
  const random = seededRandom();
  const values = new Float64Array(size).map(() => random() - 0.5);
  const weights = partitions.map(() => 1 + random());
  const rest = values.slice();
  const stray = new Float64Array(size);
  partitions.forEach((classes, i) => {
    const { codes } = classes;
    const means = sweep(values.slice(), classes);
    const swept = sweep(rest, classes);
    const weightOfFiner = sumOf(partitions, (finer, j) => (isInside(finer, classes) ? weights[j] : 0));
    for (let cell = 0; cell < size; cell++)
      stray[cell] += weights[i] * means[codes[cell]] - weightOfFiner * swept[codes[cell]];
  });
  return dot(stray, stray) < 1e-20 * size;
}

/** The grand mean and `units`, with any connections that they need to be orthogonal, from the coarsest to the finest. */
function orthogonalPartitions(units: readonly Units[], cells: Combinations): Classes[] | null {
  if (!units.every((partition) => allEqual(countCodes(partition)))) return null;
  const ifOrthogonal = (partitions: Classes[] | null) => {
    const sorted = partitions && [...partitions].sort((a, b) => a.size - b.size);
    return sorted && areOrthogonal(sorted, cells.size) ? sorted : null;
  };
  const named: Classes[] = [unitsOf(cells, [])];
  for (const classes of units) addIfNew(named, classes);
  return ifOrthogonal(named) ?? ifOrthogonal(withConnections(named));
}

/** Splits the cells into orthogonal spaces, as R's `Error()` does. Null unless the units allow it. */
export function findSpaces(units: readonly Units[], cells: Combinations): Spaces | null {
  const partitions = orthogonalPartitions(units, cells);
  if (!partitions) return null;
  const spaces: Space[] = [];
  const known = new Map<string, number>();
  const spaceWithin = (within: number[], df: number, classes: Partition | null) => {
    const index = lookUp(known, within.join(), () => spaces.length);
    spaces[index] = { within, df: (spaces[index]?.df ?? 0) + df, classes };
    return index;
  };
  const dfs: number[] = [];
  const all = indices(units.length);
  const targets = partitions.map((classes, i) => {
    dfs[i] = classes.size - sumOf(dfs, (df, coarser) => (isInside(classes, partitions[coarser]) ? df : 0));
    const within = all.filter((index) => isInside(units[index], classes));
    return spaceWithin(within, dfs[i], classes);
  });
  const last = spaceWithin([], cells.size - sum(dfs), null);

  const split = (values: Float64Array) => {
    const rest = values.slice();
    const swept = partitions.map((classes, i) => (targets[i] === last ? null : sweep(rest, classes)));
    return (space: number) => {
      if (space === last) return rest;
      const part = new Float64Array(rest.length);
      swept.forEach((means, i) => {
        if (!means || targets[i] !== space) return;
        const { codes } = partitions[i];
        for (let cell = 0; cell < part.length; cell++) part[cell] += means[codes[cell]];
      });
      return part;
    };
  };
  return { spaces, split };
}
