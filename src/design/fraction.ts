import { Cholesky } from "../numeric/cholesky";
import { foldSymmetric, SparseVector } from "../numeric/sparse";
import { halvingBasis } from "./basis";
import type { Combinations } from "./cells";
import { codeRows, codeTerms, columnCountOf, columnsOf, contrastsFrom, type CodedTerm } from "./coding";
import type { Design } from "./design";
import { LIMITS } from "./limits";
import { interactionsOf, termOf, type Term } from "./terms";

/** A term that is left out because the design cannot tell it from terms that are kept. */
export interface Alias {
  term: Term;
  kept: Term[];
}

export interface Fraction {
  terms: Term[];
  aliases: Alias[];
}

/** Aliases are named up to interactions of this many factors, even once the design has no DF left. */
const NAMED_ORDER = 2;
const ROUNDING = 1e-7;

/** Adds terms in order, and keeps each that brings something new. Null past the limit on columns. */
export function findAliases(design: Design, terms: readonly Term[], treatments: Combinations) {
  const coded = codeTerms(design, terms, treatments);
  const size = columnCountOf(coded);
  if (size > LIMITS.denseColumns) return null;
  const contrasts = contrastsFrom((_, levelCount) => halvingBasis(levelCount));
  const rows = codeRows(design, coded, treatments, { contrasts, hasMean: true });
  const gram = new Float64Array(size * size);
  const vector = new SparseVector(size);
  for (let row = 0; row < treatments.size; row++) {
    vector.addRow(rows, row, 1);
    vector.addOuterProduct(gram, 1);
    vector.clear();
  }
  const factor = new Cholesky(foldSymmetric(gram, size), size);
  factor.addIndependent(0);
  const kept: CodedTerm[] = [];
  const aliases: Alias[] = [];
  for (const term of coded) {
    const columns = columnsOf(term);
    if (columns.filter((column) => factor.addIndependent(column)).length) kept.push(term);
    else {
      const solutions = columns.map((column) => factor.solve(gram.subarray(column * size)));
      const isUsed = (column: number) => solutions.some((solution) => Math.abs(solution[column]) > ROUNDING);
      aliases.push({ term, kept: kept.filter((other) => columnsOf(other).some(isUsed)) });
    }
  }
  return { terms: kept, aliases, isSaturated: factor.columns.length === treatments.size };
}

/**
 * The terms that a fractional factorial can estimate, taken order by order. Of a set of terms that are the same
 * contrasts, the first is kept. Where the interactions of an order are mixtures of other terms, as in Plackett-Burman
 * designs and Latin squares, any choice among them would be arbitrary, so none is fitted.
 */
export function chooseFractionTerms(design: Design, treatments: Combinations): Fraction | null {
  let chosen = null as Fraction | null;
  for (let order = 1; order <= design.factors.length; order++) {
    const added = interactionsOf(design, order, LIMITS.denseColumns)?.map((factors) => termOf(design, factors));
    const found = added && findAliases(design, [...(chosen?.terms ?? []), ...added], treatments);
    if (!found || (order > 1 && found.aliases.some(({ kept }) => kept.length > 1))) break;
    chosen = { terms: found.terms, aliases: [...(chosen?.aliases ?? []), ...found.aliases] };
    if (found.isSaturated && order >= NAMED_ORDER) break;
  }
  return chosen;
}
