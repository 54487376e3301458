import { FormulaExecutedStateType } from "@univerjs/preset-sheets-core";
import type { FUniver } from "@univerjs/presets";

/** Returns a function that resolves when a calculation that has not yet started is complete. */
export function watchCalculations(api: FUniver): () => Promise<void> {
  // The listeners are permanent, as Univer skips the next one whenever one removes itself.
  const waiting: (() => void)[] = [];
  const underWay: (() => void)[] = [];
  const engine = api.getFormula();
  engine.calculationStart(() => underWay.push(...waiting.splice(0)));
  engine.calculationEnd((state) => {
    if (state !== FormulaExecutedStateType.STOP_EXECUTION)
      for (const resolve of underWay.splice(0)) setTimeout(resolve);
  });
  return () => new Promise((resolve) => waiting.push(resolve));
}
