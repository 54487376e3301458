import { denseMap, mapAlongFactors, type Basis, type LevelMap } from "../design/basis";
import { indices, product } from "../numeric/sums";
import type { Comparison } from "./model";

/** Linear combinations of the design's coefficients, as one map along each factor. */
export interface Projection {
  size: number;
  maps: LevelMap[];
  /** The same with every weight squared, for the variances of independent coefficients. */
  squaredMaps: LevelMap[];
  /** Whether the combinations are means, which hold the response's offset, rather than contrasts. */
  isMean: boolean;
}

/** The coefficients themselves. */
export function coefficientProjection(bases: readonly Basis[]): Projection {
  return { size: product(bases.map((basis) => basis.size)), maps: [], squaredMaps: [], isMean: false };
}

/** Whether each combination stays the same along every one of `nullDirections`. */
export function areEstimable({ maps, size }: Projection, nullDirections: readonly Float64Array[]): boolean[] {
  const leaks = nullDirections.map((direction) => mapAlongFactors(direction, maps));
  return indices(size).map((row) => leaks.every((leak) => Math.abs(leak[row]) < 1e-7));
}

function project(
  bases: readonly Basis[],
  isMean: boolean,
  mapOf: (basis: Basis, factor: number, power: number) => LevelMap,
): Projection {
  const [maps, squaredMaps] = [1, 2].map((power) => bases.map((basis, factor) => mapOf(basis, factor, power)));
  return { size: product(maps.map((map) => map.outputs)), maps, squaredMaps, isMean };
}

const average = (basis: Basis) => denseMap(1, basis.size, (_, column) => (column ? 0 : 1));

/** The means at the levels of some factors, averaged equally over the others; in the design's order of factors. */
export function marginProjection(bases: readonly Basis[], margin: readonly number[]): Projection {
  return project(bases, true, (basis, factor, power) =>
    margin.includes(factor) ? basis.synthesise(power) : average(basis),
  );
}

export function comparisonProjection(
  bases: readonly Basis[],
  { factor: compared, first, second, by }: Comparison,
): Projection {
  return project(bases, false, (basis, factor, power) => {
    if (factor === compared)
      return denseMap(
        1,
        basis.size,
        (_, column) => (basis.entry(first, column) - basis.entry(second, column)) ** power,
      );
    return factor === by ? basis.synthesise(power) : average(basis);
  });
}
