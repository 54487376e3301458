import type { Design } from "./design";
import type { Term } from "./terms";

/** What one pass over the rows leaves to know about the treatment cells. */
export interface CellSummary {
  counts: Int32Array;
  /** A value near the grand mean. It is kept apart so that a large offset costs no digits. */
  offset: number;
  /** Each cell's mean less `offset`; 0 in an empty cell. */
  means: Float64Array;
  /** Each cell's sum of squares about its own mean: exactly 0 when its rows are all equal. */
  withinSs: Float64Array;
}

/** The contrasts that share one error term. */
export interface Stratum {
  /** The error term's name, such as `B:V`; `Error` for the lowest. */
  name: string;
  /** Every factorial term that lies here, those above the design's `order` included. */
  terms: Term[];
  /** What is left once blocks and all of `terms` are fitted. Exactly 0 when only rounding is left. */
  errorSs: number;
  errorDf: number;
}

/** Equal counts, with every term wholly inside one stratum or wholly confounded with blocks. */
export interface OrthogonalLayout {
  kind: "orthogonal";
  design: Design;
  cells: CellSummary;
  /** Indexed by term. */
  termSs: Float64Array;
  /** Coarsest first; one stratum unless the design has `strata` or a `subject`. */
  strata: Stratum[];
  confounded: Term[];
}

/** The residual sum of squares at cell means μ (less the offset) is errorSs + (μ − fitted)' information (μ − fitted). */
export interface CellModel {
  /** Cells by cells, row-major: diag(counts), less what sum-to-zero block effects absorb. */
  information: Float64Array;
  /** A least-squares solution for the cell means, less the offset. */
  fitted: Float64Array;
  /** Left once blocks and a mean for every cell are fitted. Exactly 0 when only rounding is left. */
  errorSs: number;
  errorDf: number;
}

/** Unequal counts, empty cells, or blocks that are not orthogonal to the treatments. One error term. */
export interface GeneralLayout {
  kind: "general";
  design: Design;
  cells: CellSummary;
  /** Built on first use, because a one-way design with many groups never needs it. */
  cellModel(): CellModel;
}

export type Layout = OrthogonalLayout | GeneralLayout;
