// Some designs tie residuals together. Two replicates have opposite residuals, and the four of a subject in a 2 × 2
// design are all the same size. A check that took these as separate evidence would find faults in sound data.
import type { Partition } from "../design/partition";
import { seededRandom } from "../numeric/random";
import { indices, sum } from "../numeric/sums";

/** Classes of rows whose residuals have the same size, whatever the data. */
export interface Twins extends Partition {
  /** Rows of a class have equal residuals where this is the same, and opposite ones where it differs. */
  isOpposite: Uint8Array;
}

/** A twin's leverage is at least 1/2. This leaves room for leverages that are approximate. */
const MIN_LEVERAGE = 0.4;
/** Residuals of numbers from 0 to 1 are solved to about 1e-11. */
const SAME = 1e-9;

/** Finds them from the residuals of a response with no pattern. Null where there are none. */
export function findTwins(residualsOf: (values: Float64Array) => Float64Array, leverages: Float64Array): Twins | null {
  if (!leverages.some((leverage) => leverage > MIN_LEVERAGE)) return null;
  const probe = residualsOf(leverages.map(seededRandom()));
  const sizes = probe.map(Math.abs);
  const codes = new Int32Array(probe.length);
  let size = 0;
  let previous = -Infinity;
  for (const row of indices(probe.length).sort((a, b) => sizes[a] - sizes[b])) {
    if (sizes[row] - previous > SAME) size++;
    codes[row] = size - 1;
    previous = sizes[row];
  }
  return size < probe.length ? { codes, size, isOpposite: Uint8Array.from(probe, (value) => Number(value < 0)) } : null;
}

/** The residuals without those that must equal an earlier one. */
export function withoutCopies(residuals: Float64Array, twins: Twins | null): Float64Array {
  if (!twins) return residuals;
  const seen = new Int32Array(2 * twins.size);
  return residuals.filter((_, row) => !seen[2 * twins.codes[row] + twins.isOpposite[row]]++);
}

/** A row and its twins. The most extreme value comes first, as it is the likeliest to be a mistake. */
export function tiedRows(row: number, twins: Twins | null, response: Float64Array): number[] {
  if (!twins) return [row];
  const mean = sum(response) / response.length;
  return indices(response.length)
    .filter((other) => twins.codes[other] === twins.codes[row])
    .sort((a, b) => Math.abs(response[b] - mean) - Math.abs(response[a] - mean));
}
