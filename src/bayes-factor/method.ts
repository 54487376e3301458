export interface BayesFactorMethod {
  kind: "closed" | "jzs" | "bic";
  /** Of the JZS prior on effects. */
  scale: number;
}
