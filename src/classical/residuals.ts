// Row-by-row residuals. The engine works on cells, and in a few columns; these need every row, and random terms as fixed.
import { groupBy } from "../design/cells";
import type { CodedTerm } from "../design/coding";
import type { Model } from "../design/model";
import { allEqual, countCodes, isNestedIn, pick, type Partition } from "../design/partition";
import { contains } from "../design/terms";
import type { Engine } from "../engine/types";
import { dot, sum, sumOf } from "../numeric/sums";
import type { ErrorEstimate } from "./error-estimate";
import { findTwins, type Twins } from "./twins";

/** One column for each class: its indicator or, for slopes, the indicator times a covariate. */
export interface ClassColumns extends Partition {
  covariate: Float64Array | null;
}

/** The search ends when the columns could explain only this fraction of the remaining sum of squares. */
const SOLVED = 1e-22;
/** In exact arithmetic the rounds needed are at most the columns, and a connected design takes a few dozen. */
const MAX_ROUNDS = 2000;
/** Exact leverages take one solution for each row. This bounds rows² × sets of columns, to about a tenth of a second. */
const MAX_LEVERAGE_WORK = 5e5;

function classTotals({ codes, size, covariate }: ClassColumns, values: Float64Array): Float64Array {
  const totals = new Float64Array(size);
  for (let row = 0; row < codes.length; row++)
    totals[codes[row]] += covariate ? covariate[row] * values[row] : values[row];
  return totals;
}

const squaresOf = (set: ClassColumns) =>
  set.covariate ? classTotals(set, set.covariate) : Float64Array.from(countCodes(set));

/** Returns the residuals from least squares on some columns, by conjugate gradients (Hestenes and Stiefel 1952). */
export function residualMaker(sets: readonly ClassColumns[]): (values: Float64Array) => Float64Array {
  const squares = sets.map(squaresOf);
  return (values) => {
    const mean = sum(values) / values.length;
    const residuals = new Float64Array(values.length);
    for (let row = 0; row < values.length; row++) residuals[row] = values[row] - mean;
    const direction = new Float64Array(values.length);
    const whole = dot(residuals, residuals);
    for (let round = 0, before = Infinity; round < MAX_ROUNDS; round++) {
      const totals = sets.map((set) => classTotals(set, residuals));
      const slopes = totals.map((own, i) => own.map((total, column) => total && total / squares[i][column]));
      const explained = sumOf(slopes, (own, i) => dot(own, totals[i]));
      if (!(explained > SOLVED * Math.max(dot(residuals, residuals), 1e-8 * whole))) break;
      for (let row = 0; row < direction.length; row++) direction[row] *= explained / before;
      sets.forEach(({ codes, covariate }, i) => {
        const own = slopes[i];
        for (let row = 0; row < codes.length; row++)
          direction[row] += own[codes[row]] * (covariate ? covariate[row] : 1);
      });
      const step = dot(direction, residuals) / dot(direction, direction);
      for (let row = 0; row < direction.length; row++) residuals[row] -= step * direction[row];
      before = explained;
    }
    return residuals;
  };
}

/** The columns of some terms and units, over the rows. Those that finer classes already hold are left out. */
export function columnsOver(model: Model, terms: readonly CodedTerm[], units: readonly Partition[]): ClassColumns[] {
  const { cells, design, covariates } = model;
  const highest = terms.filter(
    (term) => !terms.some((other) => other !== term && contains(other, term) && other.covariate === term.covariate),
  );
  const all = [
    ...[groupBy(cells, []), ...units].map(({ codes, size }) => ({ codes, size, covariate: null })),
    ...highest.map(({ factors, covariate }) => ({
      ...groupBy(
        cells,
        factors.map((factor) => design.factors[factor]),
      ),
      covariate: covariate === null ? null : covariates[covariate].values,
    })),
  ].sort((a, b) => b.size - a.size);
  return all
    .filter((set, i) => !all.slice(0, i).some((finer) => finer.covariate === set.covariate && isNestedIn(finer, set)))
    .map((set) => ({ ...set, codes: pick(set.codes, cells.rows.codes) }));
}

/** How far each row draws the fit towards itself. In a large, uneven design they follow each class's size instead. */
function leveragesOf(sets: readonly ClassColumns[], df: number): Float64Array {
  const rowCount = sets[0].codes.length;
  const isEven = sets.every((set) => !set.covariate && allEqual(countCodes(set)));
  const leverages = new Float64Array(rowCount);
  if (sets.length > 1 && !isEven && rowCount ** 2 * sets.length <= MAX_LEVERAGE_WORK) {
    const residualsOf = residualMaker(sets);
    return leverages.map((_, row) => 1 - residualsOf(new Float64Array(rowCount).fill(1, row, row + 1))[row]);
  }
  const unexplained = new Float64Array(rowCount).fill(1);
  for (const set of sets) {
    const squares = squaresOf(set);
    for (let row = 0; row < rowCount; row++)
      unexplained[row] *= 1 - ((set.covariate ? set.covariate[row] ** 2 : 1) / squares[set.codes[row]] || 0);
  }
  const scale = df / sum(unexplained);
  return unexplained.map((part) => Math.max(0, 1 - scale * part));
}

/** What is left of each row once the terms, the blocks and each subject or other random unit are fitted. */
export interface Residuals {
  residualsOf(values: Float64Array): Float64Array;
  df: number;
  raw: Float64Array;
  leverages: Float64Array;
  /** Each over its own standard error; NaN for a row that the model must fit exactly. */
  standardised: Float64Array;
  twins: Twins | null;
}

/** Null where nothing is left. */
export function findResiduals({ model }: Engine, { terms, strata }: ErrorEstimate): Residuals | null {
  const { df, ss } = strata[strata.length - 1];
  if (!df || !ss) return null;
  const sets = columnsOver(model, terms, [...model.blocks, ...model.random]);
  const residualsOf = residualMaker(sets);
  const raw = residualsOf(model.design.response);
  const leverages = leveragesOf(sets, df);
  const variance = dot(raw, raw) / df;
  const standardised = raw.map((residual, row) =>
    leverages[row] > 1 - 1e-8 ? NaN : residual / Math.sqrt(variance * (1 - leverages[row])),
  );
  return { residualsOf, df, raw, leverages, standardised, twins: findTwins(residualsOf, leverages) };
}
