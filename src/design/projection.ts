import { zeros, type Allocate } from "../numeric/buffers";
import { SparseRows, SparseVector } from "../numeric/sparse";
import { indices, product } from "../numeric/sums";
import { denseMap, mapAlongFactors, splitIndex, type Basis, type LevelMap } from "./basis";
import { distinct, levelsOf, type Combinations } from "./cells";
import { codeRows, type Contrasts } from "./coding";
import { LIMITS } from "./limits";
import { crossingCodes, crossingSize, marginOf, type Margin } from "./margin";
import type { Model } from "./model";
import { termsWithin } from "./terms";

/** Linear combinations of a model's coefficients. Means are taken at each covariate's average. */
export interface Projection {
  /** Means hold the response's offset, and the sign of a difference is of interest. */
  kind: "means" | "differences" | "coefficients";
  size: number;
  /**
   * `values` has a row for each of the model's columns, which may hold several numbers. With `power` 2 the weights
   * are squared, which gives the variances of combinations of independent coefficients.
   */
  apply(values: Float64Array, power?: 1 | 2, allocate?: Allocate): Float64Array;
  /** All the columns that some rows give a weight, and perhaps others. */
  columnsOf(rows: readonly number[]): readonly number[];
}

/** Level `first` less level `second` of a factor, at each level of `by`. All are indices. */
export interface Comparison {
  factor: number;
  first: number;
  second: number;
  by: number | null;
}

/** Where a model's columns lie among the products of some factors' bases, which a fast transform serves. */
interface Grid {
  bases: Basis[];
  size: number;
  columnCount: number;
  /** The columns of the terms that hold no other factor, and the place of each. */
  columns: number[];
  places: number[];
}

/** False where the factors are nested, or their full crossing is far larger than the experiment. */
function hasGrid({ design, treatments, isFraction }: Model): boolean {
  const isSmall = crossingSize(design.factors) <= Math.max(LIMITS.sanovaColumns, 2 * treatments.size);
  return isSmall && !isFraction && design.parents.every((own) => !own.length);
}

/** `chosen` are indices of factors, rising. */
function gridOf(model: Model, contrasts: Contrasts, chosen: readonly number[]): Grid {
  const factors = chosen.map((factor) => model.design.factors[factor]);
  const columns = [0];
  const places = [0];
  for (const term of termsWithin(model.terms, chosen)) {
    // Each factor of the term multiplies its columns so far, which are spread out from the last one down.
    const first = places.length;
    let count = 1;
    for (let column = 0; column < term.df; column++) {
      columns.push(term.start + column);
      places.push(0);
    }
    for (const factor of term.factors.map((own) => chosen.indexOf(own))) {
      const run = crossingSize(factors.slice(factor + 1));
      const own = factors[factor].levels.length - 1;
      for (let at = count * own - 1; at >= 0; at--)
        places[first + at] = places[first + Math.floor(at / own)] + run * (1 + (at % own));
      count *= own;
    }
  }
  const bases = factors.map(({ levels }, i) => contrasts(chosen[i], levels.length));
  return { bases, size: crossingSize(factors), columnCount: model.columnCount, columns, places };
}

/** Up to this length, a loop copies a row faster than a call does. */
const SHORT_ROW = 32;

function onGrid(grid: Grid, values: Float64Array, maps: LevelMap[], allocate: Allocate): Float64Array {
  const { columns, places } = grid;
  const width = values.length / grid.columnCount;
  const spread = allocate(grid.size * width, columns.length === grid.size);
  for (let at = 0; at < columns.length; at++) {
    const from = columns[at] * width;
    const to = places[at] * width;
    if (width > SHORT_ROW) spread.set(values.subarray(from, from + width), to);
    else for (let i = 0; i < width; i++) spread[to + i] = values[from + i];
  }
  return mapAlongFactors(spread, maps, allocate);
}

function fromMaps(
  kind: Projection["kind"],
  grid: Grid,
  mapOf: (basis: Basis, index: number, power: number) => LevelMap,
): Projection {
  const maps = [1, 2].map((power) => grid.bases.map((basis, index) => mapOf(basis, index, power)));
  return {
    kind,
    size: product(maps[0].map(({ outputs }) => outputs)),
    apply: (values, power = 1, allocate = zeros) => onGrid(grid, values, maps[power - 1], allocate),
    columnsOf: () => grid.columns,
  };
}

/** A model's treatment columns under one choice of contrasts, and the combinations that tables ask for. */
export class Projector {
  private readonly hasGrid: boolean;

  constructor(
    readonly model: Model,
    readonly contrasts: Contrasts,
  ) {
    this.hasGrid = hasGrid(model);
  }

  coefficients(): Projection {
    return { kind: "coefficients", size: this.model.columnCount, apply: (values) => values, columnsOf: (rows) => rows };
  }

  /** Averaged equally over the other factors. */
  means(margin: Margin): Projection {
    if (!this.hasGrid || !margin.isFullCrossing) return this.fromRows("means", this.meanRows(margin));
    return fromMaps("means", gridOf(this.model, this.contrasts, margin.indices), (basis, _, power) =>
      basis.synthesise(power),
    );
  }

  /** The same as the weights of each mean. */
  meanRows(margin: Margin): SparseRows {
    return this.rowsAt(margin, margin.indices);
  }

  /** A row is empty where nesting leaves one of the two levels out. */
  differences(comparison: Comparison): Projection {
    if (!this.hasGrid) return this.fromRows("differences", this.differenceRows(comparison));
    const { factor: compared, first, second, by } = comparison;
    const factors = by === null ? [compared] : [Math.min(compared, by), Math.max(compared, by)];
    const grid = gridOf(this.model, this.contrasts, factors);
    const at = factors.indexOf(compared);
    const own = grid.bases[at];
    const difference = (column: number) => own.entry(first, column) - own.entry(second, column);
    // Most contrasts give both levels the same weight.
    const sizes = grid.bases.map(({ size }) => size);
    const used = indices(grid.places.length).filter((i) => difference(splitIndex(grid.places[i], sizes)[at]));
    const [columns, places] = [grid.columns, grid.places].map((list) => used.map((i) => list[i]));
    return fromMaps("differences", { ...grid, columns, places }, (basis, i, power) =>
      i === at ? denseMap(1, basis.size, (_, column) => difference(column) ** power) : basis.synthesise(power),
    );
  }

  /** The design matrix X at some cells, as the two products X·b and X'·v. */
  matrixAt(cells: Combinations): {
    multiply(b: Float64Array): Float64Array;
    transposed(v: Float64Array): Float64Array;
  } {
    const { model } = this;
    const { factors } = model.design;
    const grid = this.hasGrid ? gridOf(model, this.contrasts, indices(factors.length)) : null;
    const maps = grid?.bases.map((basis) => basis.synthesise(1)) ?? [];
    const treatments = grid ? { codes: crossingCodes(cells, factors), size: grid.size } : distinct(cells, factors);
    const rows = "levels" in treatments ? this.rowsAt(treatments, indices(factors.length)) : new SparseRows();
    const { codes, size } = treatments;
    return {
      multiply(coefficients) {
        const means = grid ? onGrid(grid, coefficients, maps, zeros) : rows.multiply(coefficients, 1, zeros(size));
        const values = zeros(codes.length);
        for (let cell = 0; cell < codes.length; cell++) values[cell] = means[codes[cell]];
        return values;
      },
      transposed(values) {
        const totals = zeros(size);
        const products = zeros(model.columnCount);
        for (let cell = 0; cell < codes.length; cell++) totals[codes[cell]] += values[cell];
        if (!grid) return rows.multiplyTransposed(totals, 1, products);
        const analysed = mapAlongFactors(
          totals,
          grid.bases.map((basis) => basis.analyse),
        );
        grid.columns.forEach((column, at) => (products[column] = size * analysed[grid.places[at]]));
        return products;
      },
    };
  }

  private rowsAt(combinations: Combinations, factors: readonly number[]): SparseRows {
    const { model, contrasts } = this;
    return codeRows(model.design, termsWithin(model.terms, factors), combinations, { contrasts, hasMean: true });
  }

  private differenceRows({ factor, first, second, by }: Comparison): SparseRows {
    const { design, columnCount } = this.model;
    const margin = marginOf(this.model, by === null ? [factor] : [factor, by]);
    const means = this.meanRows(margin);
    const levels = levelsOf(margin, design.factors[factor]);
    const subgroups = by === null ? new Int32Array(margin.size) : levelsOf(margin, design.factors[by]);
    const differences = new SparseRows();
    const vector = new SparseVector(columnCount);
    for (let subgroup = 0; subgroup < (by === null ? 1 : design.factors[by].levels.length); subgroup++) {
      const sides = [first, second].map((level) =>
        indices(margin.size).filter((row) => levels[row] === level && subgroups[row] === subgroup),
      );
      if (sides.every((side) => side.length))
        sides.forEach((side, i) => side.forEach((row) => vector.addRow(means, row, (i ? -1 : 1) / side.length)));
      for (const column of vector.indices) differences.add(column, vector.values[column]);
      differences.endRow();
      vector.clear();
    }
    return differences;
  }

  private fromRows(kind: Projection["kind"], rows: SparseRows): Projection {
    const { columnCount } = this.model;
    return {
      kind,
      size: rows.rowCount,
      apply(values, power = 1, allocate = zeros) {
        const width = values.length / columnCount;
        return rows.multiply(values, width, allocate(rows.rowCount * width), power);
      },
      columnsOf: (own) => own.flatMap((row) => rows.columns.slice(rows.starts[row], rows.starts[row + 1])),
    };
  }
}
