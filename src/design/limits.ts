export const LIMITS = {
  rows: 1_048_575,
  oneWayGroups: 100_000,
  factors: 12,
  balancedCells: 4096,
  unbalancedCells: 512,
  models: 100_000,
  /** Groups of contrasts that share one DF condition; their covariance grows with the square. */
  conditionGroups: 512,
};
