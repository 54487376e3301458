import { Cholesky, multiply } from "../numeric/cholesky";
import { dot } from "../numeric/sums";
import { analyseCells, helmertBasis, termColumns, type Basis } from "./basis";
import { isRounding, levelCounts, type Design } from "./design";
import type { GeneralLayout } from "./layout";
import type { Term } from "./terms";

/** The normal equations of an unbalanced design, over the columns of its factors' bases. */
export interface NormalEquations {
  design: Design;
  size: number;
  gram: Float64Array;
  score: Float64Array;
  /** A least-squares solution with every column in the model, and that model's error. */
  saturated: Float64Array;
  errorSs: number;
  /** The rows, less the DF of the blocks. */
  df: number;
  /** Indexed by term. */
  columns: number[][];
}

export function normalEquations(layout: GeneralLayout, chosenBases?: readonly Basis[]): NormalEquations {
  const { design } = layout;
  const sizes = levelCounts(design.factors);
  const bases = chosenBases ?? sizes.map(helmertBasis);
  const { information, fitted, errorSs, df } = layout.cellModel();
  const size = fitted.length;
  const half = analyseCells(information, bases);
  const transposed = half.map((_, i) => half[(i % size) * size + Math.floor(i / size)] * size * size);
  const gram = analyseCells(transposed, bases);
  const saturated = analyseCells(fitted, bases);
  return { design, size, gram, score: multiply(gram, saturated), saturated, errorSs, df, columns: termColumns(sizes) };
}

/** Least squares on the mean and a list of terms. Refitting reuses the terms that two lists begin with. */
export class Regression {
  readonly factor: Cholesky;
  private terms: readonly Term[] = [];
  /** The rank after the mean, and after each term. */
  private readonly ranks = [1];

  constructor(readonly equations: NormalEquations) {
    this.factor = new Cholesky(equations.gram, equations.size);
    this.factor.add(0);
  }

  fit(terms: readonly Term[]): this {
    let shared = 0;
    while (shared < terms.length && terms[shared] === this.terms[shared]) shared++;
    this.ranks.length = shared + 1;
    this.factor.truncate(this.ranks[shared]);
    for (const term of terms.slice(shared)) {
      for (const column of this.equations.columns[term]) this.factor.add(column);
      this.ranks.push(this.factor.columns.length);
    }
    this.terms = terms;
    return this;
  }

  /** The DF that each term adds to those before it. */
  termDfs(): number[] {
    return this.terms.map((_, i) => this.ranks[i + 1] - this.ranks[i]);
  }

  /** The sum of squares that each term adds to those before it. */
  sequentialSs(): number[] {
    const parts = this.factor.forward(this.equations.score);
    return this.terms.map((_, i) => {
      const own = parts.subarray(this.ranks[i], this.ranks[i + 1]);
      return dot(own, own);
    });
  }

  coefficients(): Float64Array {
    return this.factor.solve(this.equations.score);
  }

  residualDf(): number {
    return this.equations.df - this.factor.columns.length;
  }

  /** Exactly 0 when only rounding is left. */
  residualSs(): number {
    const { design, gram, score, saturated, errorSs } = this.equations;
    if (!this.residualDf()) return 0;
    const parts = this.factor.forward(score);
    const between = dot(score, saturated);
    const residual = errorSs + between - dot(parts, parts);
    if (residual > 1e-5 * between) return residual;
    // The difference has lost its digits to a large effect; the misfit itself has not.
    const misfit = this.factor.backward(parts).map((value, column) => value - saturated[column]);
    const lackOfFit = dot(misfit, multiply(gram, misfit));
    const noise = 1e-15 * gram[0] * dot(misfit, misfit) + 1e-28 * between;
    return errorSs + (lackOfFit <= noise || isRounding(lackOfFit, design) ? 0 : lackOfFit);
  }

  /** Directions in which the coefficients can move without changing the fit. An estimable quantity is 0 along all. */
  nullDirections(): Float64Array[] {
    const { columns } = this.equations;
    const fitted = new Set(this.factor.columns);
    return this.terms
      .flatMap((term) => columns[term].filter((column) => !fitted.has(column)))
      .map((column) => this.aliasOf(column));
  }

  /** The null direction of a column that is a combination of the fitted ones. */
  aliasOf(column: number): Float64Array {
    const { gram, size } = this.equations;
    const direction = this.factor.solve(gram.subarray(column * size));
    direction[column] = -1;
    return direction;
  }
}
