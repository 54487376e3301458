declare module "jstat" {
  const jStat: {
    gammaln(x: number): number;
    median(values: number[]): number;
    normal: { cdf(x: number, mean: number, sd: number): number };
  };
  export default jStat;
}
