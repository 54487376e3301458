import type { Factor } from "./design";

/** A division of some items, usually cells, into classes such as blocks, plots or treatments. No class is empty. */
export interface Partition {
  codes: Int32Array;
  size: number;
}

export const partitionOf = ({ codes, levels }: Factor): Partition => ({ codes, size: levels.length });

export function countCodes({ codes, size }: Partition, weights?: ArrayLike<number>): Int32Array {
  const counts = new Int32Array(size);
  for (let item = 0; item < codes.length; item++) counts[codes[item]] += weights ? weights[item] : 1;
  return counts;
}

export const allEqual = (counts: Int32Array): boolean => counts.every((count) => count === counts[0]);

/** Marks the codes that occur. It stops once all have, which is soon unless the items are sorted. */
function markClasses(codes: Int32Array, isSeen: Int32Array): void {
  for (let item = 0, unseen = isSeen.length; unseen && item < codes.length; item++) {
    if (isSeen[codes[item]]) continue;
    isSeen[codes[item]] = 1;
    unseen--;
  }
}

/** Numbers the codes that occur, in their order. `codes` is rewritten. */
export function withoutEmptyClasses(codes: Int32Array, size: number): Partition {
  const ranks = new Int32Array(size);
  markClasses(codes, ranks);
  let count = 0;
  for (let code = 0; code < size; code++) ranks[code] = ranks[code] ? count++ : 0;
  if (count < size) for (let item = 0; item < codes.length; item++) codes[item] = ranks[codes[item]];
  return { codes, size: count };
}

/** Makes `next` the last digit of each code, in place. */
function appendCodes(codes: Int32Array, { codes: digits, size }: Partition): Int32Array {
  for (let item = 0; item < codes.length; item++) codes[item] = codes[item] * size + digits[item];
  return codes;
}

/** Crosses a pair whose combinations are too many for a table. */
function crossBySorting(first: Partition, second: Partition): Partition {
  const keys = Float64Array.from(first.codes, (code, item) => code * second.size + second.codes[item]);
  const ranks = new Map<number, number>();
  for (const key of keys.slice().sort()) if (!ranks.has(key)) ranks.set(key, ranks.size);
  return { codes: first.codes.map((_, item) => ranks.get(keys[item]) as number), size: ranks.size };
}

/** The combinations of classes that occur among `length` items, numbered with the first partition slowest. */
export function cross(partitions: readonly Partition[], length: number): Partition {
  if (partitions.length === 1) return partitions[0];
  const largestTable = Math.max(4096, 16 * length);
  let crossed: Partition = {
    codes: partitions[0]?.codes.slice() ?? new Int32Array(length),
    size: partitions[0]?.size ?? 1,
  };
  for (const next of partitions.slice(1)) {
    if (crossed.size * next.size > largestTable) crossed = withoutEmptyClasses(crossed.codes, crossed.size);
    if (crossed.size * next.size > largestTable) crossed = crossBySorting(crossed, next);
    else crossed = { codes: appendCodes(crossed.codes, next), size: crossed.size * next.size };
  }
  return withoutEmptyClasses(crossed.codes, crossed.size);
}

/** Whether each class of `fine` lies inside one class of `coarse`. */
export function isNestedIn(fine: Partition, coarse: Partition): boolean {
  if (fine.size < coarse.size) return false;
  const parents = new Int32Array(fine.size).fill(-1);
  for (let item = 0; item < fine.codes.length; item++) {
    const own = fine.codes[item];
    if (parents[own] < 0) parents[own] = coarse.codes[item];
    else if (parents[own] !== coarse.codes[item]) return false;
  }
  return true;
}

/** The finest partition that both are nested in: the groups of classes that shared items connect. */
export function connect(first: Partition, second: Partition): Partition {
  const roots = Int32Array.from({ length: first.size }, (_, code) => code);
  const rootOf = (code: number) => {
    while (roots[code] !== code) code = roots[code] = roots[roots[code]];
    return code;
  };
  const examples = firstItems(second);
  first.codes.forEach((code, item) => (roots[rootOf(code)] = rootOf(first.codes[examples[second.codes[item]]])));
  return withoutEmptyClasses(first.codes.map(rootOf), first.size);
}

/** An item of each class. */
export function firstItems({ codes, size }: Partition): Int32Array {
  const items = new Int32Array(size);
  for (let item = codes.length - 1; item >= 0; item--) items[codes[item]] = item;
  return items;
}

/** The items of each class, without an array for each: class c has `items[starts[c]]` up to `items[starts[c + 1]]`. */
export function listClasses(partition: Partition): { starts: Int32Array; items: Int32Array } {
  const starts = new Int32Array(partition.size + 1);
  countCodes(partition).forEach((count, code) => (starts[code + 1] = starts[code] + count));
  const ends = starts.slice();
  const items = new Int32Array(partition.codes.length);
  partition.codes.forEach((code, item) => (items[ends[code]++] = item));
  return { starts, items };
}

/** Takes each class's mean out of `values`, in place, and returns the means. */
export function sweep(values: Float64Array, partition: Partition, weights?: Int32Array): Float64Array {
  const { codes, size } = partition;
  const means = new Float64Array(size);
  const counts = countCodes(partition, weights);
  for (let item = 0; item < values.length; item++) means[codes[item]] += values[item] * (weights ? weights[item] : 1);
  for (let code = 0; code < size; code++) means[code] /= counts[code];
  for (let item = 0; item < values.length; item++) values[item] -= means[codes[item]];
  return means;
}

/** `values` at each of `positions`. */
export function pick(values: Int32Array, positions: Int32Array): Int32Array {
  const picked = new Int32Array(positions.length);
  for (let i = 0; i < positions.length; i++) picked[i] = values[positions[i]];
  return picked;
}

/** The combinations of levels that occur among the rows. */
export const crossFactors = (factors: readonly Factor[]): Partition =>
  cross(factors.map(partitionOf), factors[0].codes.length);

export const variesWithin = (factor: Factor, units: Factor): boolean =>
  !isNestedIn(partitionOf(units), partitionOf(factor));
