import jStat from "jstat";
import type { StratumFit } from "../design/model-fit";

type Sums = Pick<StratumFit, "explainedSs" | "modelDf" | "residualSs" | "residualDf">;

/** −ln(W_E / W_T), which keeps its digits when the model explains little. */
const logGain = ({ explainedSs, residualSs }: Sums) => Math.log1p(explainedSs / residualSs);

/** Maruyama (2009, arXiv 0906.4329), with p − 1 = modelDf and N − p = residualDf ≥ 2. Exact for any linear model. */
export function closedFormLogBf10(fit: Sums): number {
  const { modelDf, residualDf } = fit;
  const { gammaln } = jStat;
  const constant =
    gammaln((modelDf + 1) / 2) - gammaln(1 / 2) + (gammaln(residualDf / 2) - gammaln((modelDf + residualDf) / 2));
  return constant + ((residualDf - 1) / 2) * logGain(fit);
}

/** Schwarz's approximation. */
export function bicLogBf10(fit: Sums): number {
  const rowCount = fit.modelDf + fit.residualDf + 1;
  return (rowCount / 2) * logGain(fit) - (fit.modelDf / 2) * Math.log(rowCount);
}
