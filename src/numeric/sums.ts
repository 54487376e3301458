export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

export function sumOf<T>(items: readonly T[], value: (item: T, index: number) => number): number {
  let total = 0;
  for (let i = 0; i < items.length; i++) total += value(items[i], i);
  return total;
}

export function product(values: readonly number[]): number {
  return values.reduce((result, value) => result * value, 1);
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/** Unlike `Math.max(...values)`, this takes any number of values. */
export function maximum(values: ArrayLike<number>): number {
  let largest = -Infinity;
  for (let i = 0; i < values.length; i++) if (values[i] > largest) largest = values[i];
  return largest;
}

export function minimum(values: ArrayLike<number>): number {
  let smallest = Infinity;
  for (let i = 0; i < values.length; i++) if (values[i] < smallest) smallest = values[i];
  return smallest;
}

export function logSumExp(logs: ArrayLike<number>): number {
  const largest = maximum(logs);
  if (largest === -Infinity) return largest;
  let total = 0;
  for (let i = 0; i < logs.length; i++) total += Math.exp(logs[i] - largest);
  return largest + Math.log(total);
}

/** Turns logs into weights that add up to 1, in place, and returns the log of their former total. */
export function normaliseLogs(logs: Float64Array | number[]): number {
  const largest = maximum(logs);
  let total = 0;
  for (let i = 0; i < logs.length; i++) total += logs[i] = Math.exp(logs[i] - largest);
  for (let i = 0; i < logs.length; i++) logs[i] /= total;
  return largest + Math.log(total);
}

export function indices(length: number): number[] {
  const list = new Array<number>(length);
  for (let i = 0; i < length; i++) list[i] = i;
  return list;
}
