export const LIMITS = {
  rows: 1_048_575,
  oneWayGroups: 100_000,
  /** All the interactions of twelve factors. */
  terms: 4095,
  /** Each of their interactions has an error term of its own. */
  withinFactors: 12,
  /** Of an unbalanced design, where their variances must be found together. */
  unbalancedErrorTerms: 256,
  /** Of a model's treatment terms and slopes. */
  columns: 100_000,
  /** Of those that are not orthogonal to the rest, and so need a matrix. Factorising it takes a few seconds. */
  denseColumns: 2600,
  /** SANOVA keeps a row of draws for each column, and for each mean in a table. */
  sanovaColumns: 4096,
  /** Enough for a smoothing and a prior on each term of twelve factors. */
  options: 10_000,
  models: 100_000,
  /** Groups of contrasts that share one DF condition; their covariance grows with the square. */
  conditionGroups: 512,
  /** Multiplications for one result: a few minutes. */
  work: 3e11,
};
