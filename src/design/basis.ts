import { zeros, type Allocate } from "../numeric/buffers";
import { indices } from "../numeric/sums";

/** A linear map along one factor. It reads `inputs` rows and adds into `outputs` zeroed rows, each `width` long. */
export interface LevelMap {
  inputs: number;
  outputs: number;
  /** It sets its rows, which then need no zeroing. */
  setsAll?: boolean;
  apply(input: Float64Array, from: number, output: Float64Array, to: number, width: number): void;
}

/** A factor's constant (column 0) and contrasts: orthogonal columns with mean square 1. */
export interface Basis {
  size: number;
  entry(level: number, column: number): number;
  /** The contrasts, counted from 1, that may give a level a weight. */
  contrastsOf(level: number): number[];
  /** From a value for each level to a coefficient for each column. */
  analyse: LevelMap;
  /** The inverse of `analyse` (power 1), or the same map with its entries squared, for variances (power 2). */
  synthesise(power: number): LevelMap;
}

/** output[to…] += weight · input[from…] */
function addRow(output: Float64Array, to: number, weight: number, input: Float64Array, from: number, width: number) {
  for (let i = 0; i < width; i++) output[to + i] += weight * input[from + i];
}

export function denseMap(outputs: number, inputs: number, entry: (output: number, input: number) => number): LevelMap {
  const entries = new Float64Array(outputs * inputs).map((_, i) => entry(Math.floor(i / inputs), i % inputs));
  return {
    inputs,
    outputs,
    apply(input, from, output, to, width) {
      for (let row = 0, at = 0; row < outputs; row++) {
        for (let column = 0; column < inputs; column++, at++) {
          if (entries[at]) addRow(output, to + row * width, entries[at], input, from + column * width, width);
        }
      }
    },
  };
}

/** `contrasts` must be orthogonal and each add up to 0; their sizes do not matter. */
export function basisOf(contrasts: readonly (readonly number[])[]): Basis {
  const size = contrasts.length + 1;
  const scales = contrasts.map((contrast) => Math.sqrt(size) / Math.hypot(...contrast));
  const entry = (level: number, column: number) => (column ? scales[column - 1] * contrasts[column - 1][level] : 1);
  return {
    size,
    entry,
    contrastsOf: () => indices(size).slice(1),
    analyse: denseMap(size, size, (column, level) => entry(level, column) / size),
    synthesise: (power) => denseMap(size, size, (level, column) => entry(level, column) ** power),
  };
}

/** Sets each level against the later ones. Its maps take linear time, through a running sum. */
export function helmertBasis(size: number): Basis {
  const later = new Float64Array(size);
  const own = new Float64Array(size);
  for (let column = 1; column < size; column++) {
    later[column] = -Math.sqrt(size / ((size - column) * (size - column + 1)));
    own[column] = -later[column] * (size - column);
  }
  const last = size - 1;
  return {
    size,
    entry: (level, column) =>
      column === 0 ? 1 : level >= column ? later[column] : level === column - 1 ? own[column] : 0,
    contrastsOf: (level) => indices(Math.min(size, level + 2)).slice(1),
    analyse: {
      inputs: size,
      outputs: size,
      apply(input, from, output, to, width) {
        for (let level = last; level >= 0; level--) {
          addRow(output, to, 1 / size, input, from + level * width, width);
          if (level === 0) break;
          addRow(output, to + level * width, later[level], output, to, width);
          addRow(output, to + level * width, own[level] / size, input, from + (level - 1) * width, width);
        }
      },
    },
    synthesise(power) {
      const [owns, laters] = [own, later].map((weights) => weights.map((weight) => weight ** power));
      return {
        inputs: size,
        outputs: size,
        setsAll: true,
        apply(input, from, output, to, width) {
          const running = to + last * width;
          for (let i = 0; i < width; i++) output[running + i] = input[from + i];
          for (let column = 1; column < size; column++) {
            const source = from + column * width;
            const target = to + (column - 1) * width;
            const ownWeight = owns[column];
            const laterWeight = laters[column];
            for (let i = 0; i < width; i++) {
              const value = input[source + i];
              const total = output[running + i];
              output[target + i] = total + ownWeight * value;
              output[running + i] = total + laterWeight * value;
            }
          }
        },
      };
    },
  };
}

/**
 * Sets one half of the levels against the other, then does the same within each half (Haar's basis). A level has a
 * weight in only log₂(size) contrasts, which makes cross-products cheap wherever the choice of contrasts is free.
 */
export function halvingBasis(size: number): Basis {
  // A contrast is numbered by the first level of its second half.
  const lows = new Int32Array(size);
  const highs = new Int32Array(size).fill(size);
  const contrastsOf = (level: number) => {
    const contrasts: number[] = [];
    for (let low = 0, high = size; high - low > 1;) {
      const middle = (low + high) >> 1;
      [lows[middle], highs[middle]] = [low, high];
      contrasts.push(middle);
      if (level < middle) high = middle;
      else low = middle;
    }
    return contrasts;
  };
  for (let level = 1; level < size; level++) contrastsOf(level);
  const entry = (level: number, column: number) => {
    if (column === 0) return 1;
    if (level < lows[column] || level >= highs[column]) return 0;
    const ratio = (highs[column] - column) / (column - lows[column]);
    const scale = size / (highs[column] - lows[column]);
    return level < column ? Math.sqrt(scale * ratio) : -Math.sqrt(scale / ratio);
  };
  const mapOf = (toLevels: boolean, weight: (entry: number) => number): LevelMap => ({
    inputs: size,
    outputs: size,
    apply(input, from, output, to, width) {
      for (let level = 0; level < size; level++) {
        for (const column of [0, ...contrastsOf(level)]) {
          const target = to + (toLevels ? level : column) * width;
          addRow(
            output,
            target,
            weight(entry(level, column)),
            input,
            from + (toLevels ? column : level) * width,
            width,
          );
        }
      }
    },
  });
  return {
    size,
    entry,
    contrastsOf,
    analyse: mapOf(false, (value) => value / size),
    synthesise: (power) => mapOf(true, (value) => value ** power),
  };
}

/**
 * Applies the Kronecker product of `maps`, first factor slowest, to `values`. Each cell may hold a row of several
 * numbers, which are mapped alike.
 */
export function mapAlongFactors(
  values: Float64Array,
  maps: readonly LevelMap[],
  allocate: Allocate = zeros,
): Float64Array {
  let current = values;
  let blocks = 1;
  let width = values.length;
  for (const { inputs, outputs, setsAll, apply } of maps) {
    width /= inputs;
    const next = allocate(blocks * outputs * width, setsAll);
    for (let block = 0; block < blocks; block++)
      apply(current, block * inputs * width, next, block * outputs * width, width);
    [current, blocks] = [next, blocks * outputs];
  }
  return current;
}

/** The digits of `index` in a mixed radix, first slowest: each factor's level in a full crossing. */
export function splitIndex(index: number, sizes: readonly number[]): number[] {
  const parts = new Array<number>(sizes.length);
  for (let factor = sizes.length - 1, rest = index; factor >= 0; factor--) {
    parts[factor] = rest % sizes[factor];
    rest = (rest - parts[factor]) / sizes[factor];
  }
  return parts;
}
