export type Level = string | number;

export interface Factor {
  name: string;
  /** In the order that contrasts and tables use. Every level occurs in some row. */
  levels: Level[];
  /** Each row's index into `levels`. */
  codes: Int32Array;
}

/** An experiment, free of missing values. Cells are numbered over `factors` with the first factor slowest. */
export interface Design {
  /** Includes the transform, as in `log10(gap)`. */
  responseName: string;
  response: Float64Array;
  /** The treatment factors: the group columns that are not blocks, subjects or other units. */
  factors: Factor[];
  blocks: Factor[];
  /** Further error terms, each the crossing of some group columns. */
  strata: Factor[][];
  subject: Factor | null;
  /** The highest interaction kept, at most the number of factors. */
  order: number;
}
