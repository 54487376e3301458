export interface BayesFactorMethod {
  kind: "closed" | "jzs" | "bic";
  /** Of the JZS prior on effects. */
  scale: number;
}

export function describeMethod({ kind, scale }: BayesFactorMethod): string {
  return { closed: "closed form", bic: "BIC", jzs: `JZS, scale ${scale}` }[kind];
}
