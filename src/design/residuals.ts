import { cellCodes, summariseCells } from "./cells";
import type { Layout } from "./layout";
import { crossFactors, sweep } from "./partition";

/** Several block factors that are not orthogonal are swept out in turn, until little is left to take. */
const SWEEPS = 20;

/** Each cell's mean residual from `fitted` (less the offset), with block effects taken out. */
export function cellResiduals({ design, cells }: Layout, fitted: readonly number[]): Float64Array {
  const { blocks, factors, response } = design;
  if (!blocks.length) return cells.means.map((mean, cell) => mean - fitted[cell]);
  const codes = cellCodes(factors);
  const residuals = response.map((value, row) => value - cells.offset - fitted[codes[row]]);
  const partitions = blocks.map((block) => crossFactors([block]));
  for (let round = blocks.length > 1 ? SWEEPS : 1; round > 0; round--)
    for (const partition of partitions) sweep(residuals, partition);
  const { means, offset } = summariseCells(residuals, codes, fitted.length);
  return means.map((mean) => mean + offset);
}
