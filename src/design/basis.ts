import type { Term } from "./terms";

/** A linear map of one factor's values, from `input` to `output`; both have one entry a level. */
export type LevelMap = (input: Float64Array, output: Float64Array) => void;

/** A factor's constant (column 0) and contrasts: orthogonal columns with mean square 1. */
export interface Basis {
  size: number;
  entry(level: number, column: number): number;
  /** From a value for each level to a coefficient for each column. */
  analyse: LevelMap;
  /** The inverse of `analyse`. */
  synthesise: LevelMap;
}

/** Sets each level against the later ones. Both maps take linear time, through running sums. */
export function helmertBasis(size: number): Basis {
  const scales = Float64Array.from({ length: size }, (_, column) =>
    column === 0 ? 1 : Math.sqrt(size / ((size - column) * (size - column + 1))),
  );
  return {
    size,
    entry: (level, column) =>
      column === 0 ? 1 : level < column - 1 ? 0 : scales[column] * (level === column - 1 ? size - column : -1),
    analyse(values, coefficients) {
      let later = values[size - 1];
      for (let column = size - 1; column > 0; column--) {
        coefficients[column] = (scales[column] * ((size - column) * values[column - 1] - later)) / size;
        later += values[column - 1];
      }
      coefficients[0] = later / size;
    },
    synthesise(coefficients, values) {
      let shared = coefficients[0];
      for (let column = 1; column < size; column++) {
        const unit = scales[column] * coefficients[column];
        values[column - 1] = shared + (size - column) * unit;
        shared -= unit;
      }
      values[size - 1] = shared;
    },
  };
}

/** Applies one map along each factor of an array over cells: their Kronecker product, first factor slowest. */
export function mapAlongFactors(
  values: Float64Array,
  sizes: readonly number[],
  maps: readonly LevelMap[],
): Float64Array {
  const result = values.slice();
  let stride = result.length;
  sizes.forEach((size, factor) => {
    const span = stride;
    stride /= size;
    const [input, output, map] = [new Float64Array(size), new Float64Array(size), maps[factor]];
    for (let block = 0; block < result.length; block += span) {
      for (let start = block; start < block + stride; start++) {
        for (let level = 0; level < size; level++) input[level] = result[start + level * stride];
        map(input, output);
        for (let level = 0; level < size; level++) result[start + level * stride] = output[level];
      }
    }
  });
  return result;
}

/** From cell values to the coefficients of the design's columns, which are numbered as the cells are. */
export function analyseCells(values: Float64Array, bases: readonly Basis[]): Float64Array {
  return mapAlongFactors(
    values,
    bases.map((basis) => basis.size),
    bases.map((basis) => basis.analyse),
  );
}

/** The term of each of the design's columns. */
export function columnTerms(sizes: readonly number[]): Term[] {
  return sizes.reduce<Term[]>(
    (terms, size, factor) =>
      terms.flatMap((term) => Array.from({ length: size }, (_, column) => (column ? term | (1 << factor) : term))),
    [0],
  );
}

/** Each factor's level in a cell, or its own column in a column of the design. */
export function splitIndex(index: number, sizes: readonly number[]): number[] {
  const parts = new Array<number>(sizes.length);
  for (let factor = sizes.length - 1, rest = index; factor >= 0; factor--) {
    parts[factor] = rest % sizes[factor];
    rest = (rest - parts[factor]) / sizes[factor];
  }
  return parts;
}
