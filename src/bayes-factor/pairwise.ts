import type { Design, Factor } from "../design/design";
import { layOut } from "../design/layout";
import { orRefusal, Refusal } from "../design/refusal";
import { listTerms } from "../design/terms";
import { indices } from "../numeric/sums";
import { bayesFactors } from "./bayes-factor";
import type { BayesFactorMethod } from "./method";

export interface PairwiseComparison {
  first: number;
  second: number;
  /** Null where the two levels' rows give no Bayes factor. */
  logBf10: number | null;
}

/** The odds that a pair differs, such that "all are equal" has probability 1/2 (Westfall, Johnson and Utts 1997). */
export function pairwisePriorOdds(levelCount: number): number {
  return 2 ** (2 / levelCount) - 1;
}

function selectRows(design: Design, rows: Int32Array): Design {
  const selected = new Map<Factor, Factor>();
  const select = (factor: Factor) => {
    if (selected.has(factor)) return selected.get(factor) as Factor;
    const ranks = new Int32Array(factor.levels.length).fill(-1);
    for (const row of rows) ranks[factor.codes[row]] = 0;
    let count = 0;
    const levels = factor.levels.filter((_, level) => ranks[level] === 0 && (ranks[level] = count++) >= 0);
    selected.set(factor, { name: factor.name, levels, codes: rows.map((row) => ranks[factor.codes[row]]) });
    return selected.get(factor) as Factor;
  };
  const response = new Float64Array(rows.length).map((_, i) => design.response[rows[i]]);
  const { factors, blocks, strata, subject } = design;
  return {
    ...design,
    response,
    factors: factors.map(select),
    blocks: blocks.map(select),
    strata: strata.map((term) => term.map(select)),
    subject: subject && select(subject),
    order: 1,
  };
}

/** For each pair of a factor's levels, on their rows alone: the main-effects model with that factor against without. */
export function comparePairs(design: Design, factor: number, method: BayesFactorMethod): PairwiseComparison[] {
  const { levels, codes } = design.factors[factor];
  const rowsOf = levels.map((): number[] => []);
  codes.forEach((level, row) => rowsOf[level].push(row));
  const mainEffects = listTerms(design.factors.length, 1);
  const compare = (first: number, second: number) => {
    const pair = selectRows(design, Int32Array.from(rowsOf[first].concat(rowsOf[second])));
    if ([...pair.factors, ...pair.blocks].some((column) => column.levels.length < 2)) return null;
    const result = orRefusal(() => {
      const bayesFactor = bayesFactors(layOut(pair), method);
      const [without, within] = [mainEffects.filter((term) => term !== 1 << factor), mainEffects].map(
        (terms) => bayesFactor(terms).logBf10,
      );
      return without === null || within === null ? null : within - without;
    });
    return result instanceof Refusal ? null : result;
  };
  return indices(levels.length).flatMap((first) =>
    indices(levels.length)
      .slice(first + 1)
      .map((second) => ({ first, second, logBf10: compare(first, second) })),
  );
}
