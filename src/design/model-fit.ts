import { sum, sumOf } from "../numeric/sums";
import { betweenSs, describeEmptyCell } from "./cells";
import { isRounding } from "./design";
import { isPlainOneWay, type GeneralLayout, type Layout, type OrthogonalLayout } from "./layout";
import { normalEquations, Regression } from "./regression";
import { listTerms, termDf, termName, type Term } from "./terms";

/** A model against the null model, within one stratum. */
export interface StratumFit {
  name: string;
  terms: readonly Term[];
  explainedSs: number;
  modelDf: number;
  /** Exactly 0 when only rounding is left. */
  residualSs: number;
  residualDf: number;
}

export interface ModelFit {
  strata: StratumFit[];
  /** The DF that each of the model's terms adds; fewer than it has where a cell is empty or blocks confound it. */
  termDfs: number[];
}

/** Fits a list of terms, in the order of `listTerms` and within the design's `order`. */
export type ModelFitter = (terms: readonly Term[]) => ModelFit;

export function modelFitter(layout: Layout): ModelFitter {
  if (layout.kind === "orthogonal") return orthogonalFitter(layout);
  return isPlainOneWay(layout) ? oneWayFitter(layout) : regressionFitter(layout);
}

function orthogonalFitter({ design, strata, termSs }: OrthogonalLayout): ModelFitter {
  const candidates = new Set(listTerms(design.factors.length, design.order));
  const dfs = termSs.map(() => 0);
  const bases = strata.map(({ name, terms, errorSs, errorDf }) => {
    for (const term of terms) dfs[term] = termDf(term, design.factors);
    const excluded = terms.filter((term) => !candidates.has(term));
    return {
      name,
      terms: terms.filter((term) => candidates.has(term)),
      errorSs: errorSs + sumOf(excluded, (term) => termSs[term]),
      errorDf: errorDf + sumOf(excluded, (term) => dfs[term]),
    };
  });
  const inModel = new Uint8Array(termSs.length);
  return (terms) => {
    for (const term of terms) inModel[term] = 1;
    const fits = bases.map((base) => {
      const fit = {
        name: base.name,
        terms: [] as Term[],
        explainedSs: 0,
        modelDf: 0,
        residualSs: base.errorSs,
        residualDf: base.errorDf,
      };
      for (const term of base.terms) {
        if (inModel[term]) {
          fit.terms.push(term);
          fit.explainedSs += termSs[term];
          fit.modelDf += dfs[term];
        } else {
          fit.residualSs += termSs[term];
          fit.residualDf += dfs[term];
        }
      }
      if (isRounding(fit.residualSs, design)) fit.residualSs = 0;
      return fit;
    });
    for (const term of terms) inModel[term] = 0;
    return { strata: fits, termDfs: terms.map((term) => dfs[term]) };
  };
}

function oneWayFitter({ design, cells, totalSs }: GeneralLayout): ModelFitter {
  const withinSs = sum(cells.withinSs);
  return (terms) => {
    const modelDf = terms.length * (cells.counts.length - 1);
    const explainedSs = modelDf ? betweenSs(cells) : 0;
    const residualSs = !modelDf ? totalSs : isRounding(withinSs, design) ? 0 : withinSs;
    const residualDf = design.response.length - 1 - modelDf;
    return {
      strata: [{ name: "", terms, explainedSs, modelDf, residualSs, residualDf }],
      termDfs: terms.map(() => modelDf),
    };
  };
}

function regressionFitter(layout: GeneralLayout): ModelFitter {
  const regression = new Regression(normalEquations(layout));
  return (terms) => {
    const termDfs = regression.fit(terms).termDfs();
    const explained = { explainedSs: sum(regression.sequentialSs()), modelDf: sum(termDfs) };
    const residual = { residualSs: regression.residualSs(), residualDf: regression.residualDf() };
    return { strata: [{ name: "", terms, ...explained, ...residual }], termDfs };
  };
}

/** Why a term has fewer DF than its levels give: an empty cell within it, blocks, or other terms. */
export function whyInestimable({ design, cells }: Layout, term: Term): string {
  const empty = describeEmptyCell(cells, design.factors, term);
  if (empty) return `the cell ${empty} is empty`;
  const name = termName(term, design.factors);
  const anyEmpty = describeEmptyCell(cells, design.factors, 2 ** design.factors.length - 1);
  if (!anyEmpty) return `${name} is confounded with blocks`;
  return `${name} is confounded with ${design.blocks.length ? "blocks or " : ""}other terms, as the cell ${anyEmpty} is empty`;
}
