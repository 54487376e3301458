// Lost values by Bartlett's (1937) missing-plot covariates: each gets a column of its own in the balanced design.
import type { Balance, ErrorSpace } from "../design/balance";
import type { CodedTerm } from "../design/coding";
import { Projector } from "../design/projection";
import { isSlope } from "../design/terms";
import { dot, indices, sum, sumOf } from "../numeric/sums";
import { blockComponent, componentCount, randomComponent, slopeFactors, type Components } from "./components";
import { denseWidth, type DesignMatrix } from "./design-matrix";
import { evaluationCost, sumEigenspaces, type Eigenspace, type Elimination, type Strategy } from "./elimination";
import { recoverTreatments } from "./orthogonal-recovery";

/** The random terms that add to a space's variance. A slope on contrasts adds to its own stratum only. */
export function randomLoadings(components: Components, { classSizes }: Balance, { random }: ErrorSpace) {
  const terms = components.model.random;
  const isOwn = (term: number) => {
    const factors = slopeFactors(components, term);
    const isMargin = (other: number) => terms[other].within?.every((factor) => factors.includes(factor));
    return !factors.length || !random.some((other) => other !== term && isMargin(other));
  };
  return random
    .filter(isOwn)
    .map((term) => ({ component: randomComponent(components, term), loading: classSizes[term] }));
}

export interface Decomposition {
  /** Of the treatment columns, if these are orthogonal. */
  coefficients: Float64Array;
  /** What they leave in a space; null where they fill it. */
  partIn(space: number): Float64Array | null;
}

/** Splits values on the planned cells into treatment coefficients and a part in each space. */
export function decomposer(projector: Projector, { cells, spaces, split, isOrthogonal }: Balance) {
  const matrix = isOrthogonal ? projector.matrixAt(cells) : null;
  return (values: Float64Array): Decomposition => {
    if (!matrix) return { coefficients: new Float64Array(0), partIn: split(values) };
    const coefficients = matrix.transposed(values);
    for (let column = 0; column < coefficients.length; column++) coefficients[column] /= cells.size;
    let residualIn: ReturnType<typeof split> | undefined;
    const residuals = () => matrix.multiply(coefficients).map((fitted, cell) => values[cell] - fitted);
    return {
      coefficients,
      partIn: (space) => (spaces[space].errorDf > 0 ? (residualIn ??= split(residuals()))(space) : null),
    };
  };
}

/** Each column of the matrix is split in turn. Returns M'PM for each space, and the columns' treatment coefficients. */
function splitColumns(balance: Balance, matrix: DesignMatrix, subtracted: Float64Array | null) {
  const { cells, short, replicates, spaces } = balance;
  const { size, extra, components } = matrix;
  const decompose = decomposer(new Projector(components.model, matrix.contrasts), balance);
  const products = spaces.map(() => new Float64Array(size * size));
  const coefficients = new Float64Array(balance.isOrthogonal ? components.model.columnCount * size : 0);
  const observed = new Float64Array(cells.placeOf.length);
  for (let column = 0; column < size; column++) {
    const values = new Float64Array(cells.size);
    const isResponse = column === size - 1;
    if (column >= extra[0] && !isResponse) values[short[column - extra[0]].cell] = 1;
    else {
      const own = isResponse
        ? matrix.responseValues
        : matrix.multiply(new Float64Array(size).fill(1, column, column + 1));
      for (let cell = 0; cell < own.length; cell++) values[cells.placeOf[cell]] = own[cell];
    }
    if (isResponse && subtracted) short.forEach(({ cell }, i) => (values[cell] -= subtracted[extra[i]]));

    const split = decompose(values);
    split.coefficients.forEach((value, row) => (coefficients[row * size + column] = value));
    spaces.forEach((_, space) => {
      const part = split.partIn(space);
      if (!part) return;
      for (let cell = 0; cell < observed.length; cell++) observed[cell] = part[cells.placeOf[cell]];
      const row = size > extra.length + 1 ? matrix.multiplyTransposed(observed) : new Float64Array(size);
      short.forEach(({ cell }, i) => (row[extra[i]] = part[cell]));
      row[column] = dot(part, part);
      for (let other = 0; other <= column; other++)
        products[space][column * size + other] = products[space][other * size + column] = replicates * row[other];
    });
  }
  return { products, coefficients };
}

function productsOfRows(
  coefficients: Float64Array,
  rows: readonly number[],
  size: number,
  scale: number,
): Float64Array {
  const products = new Float64Array(size * size);
  for (const row of rows) {
    for (let i = 0, from = row * size; i < size; i++) {
      const scaled = scale * coefficients[from + i];
      for (let j = 0; j < size; j++) products[i * size + j] += scaled * coefficients[from + j];
    }
  }
  return products;
}

function build(balance: Balance, matrix: DesignMatrix, subtracted: Float64Array | null): Elimination {
  const { components, size } = matrix;
  const { model, groups } = components;
  const { spaces, isOrthogonal, short } = balance;
  const rowCount = balance.cells.size * balance.replicates;
  const { products, coefficients } = splitColumns(balance, matrix, subtracted);
  const random = new Map(spaces.map((space) => [space, randomLoadings(components, balance, space)]));
  const loadingsOf = (space: ErrorSpace) => [
    ...(random.get(space) ?? []),
    ...space.blocks.map((block) => ({ component: blockComponent(components, block), loading: 1 })),
  ];
  const eigenspaces = spaces.map((space, i): Eigenspace => ({
    df: isOrthogonal ? space.errorDf : space.df,
    loadings: loadingsOf(space),
    products: products[i],
    stratum: space.stratum,
  }));
  const withinDf = model.design.response.length - model.cells.size;
  eigenspaces.push({
    df: withinDf,
    loadings: [],
    products: matrix.withinCells(subtracted),
    stratum: model.random.length,
  });
  if (!isOrthogonal) return { crossProducts: sumEigenspaces(eigenspaces), recovery: null };

  const spaceOf = (term: CodedTerm) => balance.spaceOf.get(term) as ErrorSpace;
  const treatments = groups.flatMap(({ term, columns }, component) =>
    isSlope(term) ? [] : [{ columns, component, space: spaceOf(term) }],
  );
  for (const { columns, component, space } of treatments) {
    eigenspaces.push({
      df: columns.length,
      loadings: [...loadingsOf(space), { component, loading: rowCount }],
      products: productsOfRows(coefficients, columns, size, rowCount),
      stratum: space.stratum,
    });
  }

  const shrinkable = [{ columns: [0], component: null, space: spaces[0] }, ...treatments].map((own) => ({
    ...own,
    loadings: random.get(own.space) ?? [],
  }));
  const recovery = recoverTreatments(shrinkable, { coefficients, size, rowCount });
  return { crossProducts: sumEigenspaces(eigenspaces.filter(({ df }) => df > 0 || short.length)), recovery };
}

/** Eliminates the strata of a balanced design and, if they are orthogonal, its blocks and treatments too. */
export function byStrata(components: Components, balance: Balance): Strategy {
  const { model, groups } = components;
  const { isOrthogonal, short, replicates, spaces, cells } = balance;
  const isEliminated = (component: number) =>
    component >= randomComponent(components, 0) ||
    (isOrthogonal && !(groups[component] && isSlope(groups[component].term)));
  const all = indices(componentCount(components));
  const widths = all.map((component) => (isEliminated(component) ? 0 : denseWidth(components, component)));
  const size = sum(widths) + short.length + (isOrthogonal ? 0 : 1 + sumOf(model.blocks, ({ parent }) => parent.size));
  return {
    eliminated: all.filter(isEliminated),
    size,
    setUpCost: size * cells.size * 8 * spaces.length + (isOrthogonal ? model.columnCount * size ** 2 : 0),
    cost: evaluationCost(size, spaces.length + (isOrthogonal ? groups.length : 0)),
    // The mean of a cell that is short of rows has this much more variance than a full cell's.
    extraVariances: short.map(({ count }) => 1 / count - 1 / replicates),
    isOrthogonal,
    build: (matrix, subtracted) => build(balance, matrix, subtracted),
  };
}
