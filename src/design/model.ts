import { indices } from "../numeric/sums";
import { distinct, findCells, summarise, totalSs, type Cells, type Combinations } from "./cells";
import { codeTerms, columnCountOf, type CodedTerm } from "./coding";
import { isRounding, type Covariate, type Design, type Factor } from "./design";
import { chooseFractionTerms, findAliases, type Alias, type Fraction } from "./fraction";
import { LIMITS } from "./limits";
import { crossingSize } from "./margin";
import type { Partition } from "./partition";
import { formatCount, quote, Refusal } from "./refusal";
import { interactionsOf, isSlope, sortTerms, termOf, type Term } from "./terms";
import { blockTerms, randomTerms, type BlockTerm, type RandomTerm } from "./units";

/** A covariate with a mean of 0 and an SD of 1, so that its units cannot affect any decision on rank. */
export interface StandardCovariate {
  values: Float64Array;
  cellMeans: Float64Array;
  /** In the covariate's own units. */
  mean: number;
  sd: number;
}

/** A linear mixed model: a list of terms in three roles, on the cells of a design. */
export interface Model {
  design: Design;
  cells: Cells;
  /** The combinations of the treatment factors that occur, with each cell's. */
  treatments: Combinations & Partition;
  covariates: StandardCovariate[];
  /** Treatment terms and slopes, each after its margins. */
  terms: CodedTerm[];
  columnCount: number;
  /** Three or more factors, with at most half of their combinations. */
  isFraction: boolean;
  aliases: Alias[];
  /** Both lists run from the coarsest to the finest. */
  blocks: BlockTerm[];
  random: RandomTerm[];
  /** Of the rows' own error, where a random term is that; otherwise empty. */
  errorName: string;
  totalSs: number;
}

function standardise({ name, values }: Covariate, cells: Cells): StandardCovariate {
  const summary = summarise(values, cells.rows);
  const { offset: mean } = summary;
  const sd = Math.sqrt(totalSs(summary) / values.length);
  // A cell holds 15 digits.
  if (!(sd > 1e-15 * Math.abs(mean))) {
    throw new Refusal("data", `The covariate ${quote(name)} is the same in every row, so it has no slope.`, {
      advice: "Leave that column out.",
    });
  }
  return {
    values: values.map((value) => (value - mean) / sd),
    cellMeans: summary.means.map((cellMean) => cellMean / sd),
    mean,
    sd,
  };
}

function tooLarge(cause: string, order: number): Refusal {
  if (order < 1)
    return new Refusal("limit", cause, { advice: "A column of measurements or identifiers is not a factor." });
  const label = order > 1 ? `Keep interactions of up to ${order} factors` : "Keep main effects only";
  return new Refusal("limit", cause, {
    advice: `Add the option order=${order}, or use fewer factors or levels.`,
    remedies: [{ label, options: [["order", order]] }],
  });
}

function refuseTooManyColumns(columnCount: number, fittingOrder: number): void {
  if (columnCount > LIMITS.columns)
    throw tooLarge(`The model has more than ${formatCount(LIMITS.columns)} DF, which is the limit.`, fittingOrder);
}

function allInteractions(design: Design, treatments: Combinations): Term[] {
  const termsOf = (interactions: number[][]) => interactions.map((factors) => termOf(design, factors));
  const all: number[][] = [];
  let columnCount = 1;
  for (let order = 1; order <= Math.min(design.order ?? Infinity, design.factors.length); order++) {
    const added = interactionsOf(design, order, LIMITS.terms - all.length);
    if (!added)
      throw tooLarge(`The model has more than ${formatCount(LIMITS.terms)} terms, which is the limit.`, order - 1);
    all.push(...added);
    // A model has no more columns than the crossing has cells.
    if (crossingSize(design.factors) <= LIMITS.columns) continue;
    columnCount += columnCountOf(codeTerms(design, termsOf(added), treatments)) - 1;
    refuseTooManyColumns(columnCount, order - 1);
  }
  return termsOf(all);
}

function chooseTreatmentTerms(design: Design, treatments: Combinations, isFraction: boolean): Fraction {
  const chosen = isFraction && !design.terms && !design.order ? chooseFractionTerms(design, treatments) : null;
  if (chosen) return chosen;
  const terms = sortTerms(design.terms?.filter((term) => !isSlope(term)) ?? allInteractions(design, treatments));
  return (isFraction ? findAliases(design, terms, treatments) : null) ?? { terms, aliases: [] };
}

function isFractional({ factors, parents }: Design, treatments: Combinations): boolean {
  const isCrossed = parents.every((own) => !own.length);
  return factors.length > 2 && isCrossed && 2 * treatments.size <= crossingSize(factors);
}

/** The factors, and then the columns that name units. */
function groupColumns({ factors, blocks, random, subject }: Design): Factor[] {
  const columns = factors.slice();
  const add = (column: Factor) => columns.includes(column) || columns.push(column);
  for (const grouping of blocks.concat(random)) grouping.columns.forEach(add);
  if (subject) add(subject);
  return columns;
}

/** Where no column names units, each cell is a treatment of its own. */
function asTreatments({ size, levels, counts }: Cells): Model["treatments"] {
  return { codes: counts.map((_, cell) => cell), size, levels };
}

/** Reduces the rows to cells, in the one pass that most analyses need, and settles the model's terms. */
export function buildModel(design: Design): Model {
  const { factors } = design;
  const columns = groupColumns(design);
  const cells = findCells(design.response, columns);
  const total = totalSs(cells);
  if (isRounding(total, design)) {
    throw new Refusal("data", "Every value is the same, so there is no variation to analyse.", {
      advice: "Check the range.",
    });
  }
  const treatments = columns.length > factors.length ? distinct(cells, factors) : asTreatments(cells);
  const isFraction = isFractional(design, treatments);
  const { terms: chosen, aliases } = chooseTreatmentTerms(design, treatments, isFraction);
  const slopes = design.terms?.filter(isSlope) ?? indices(design.covariates.length).map((at) => termOf(design, [], at));
  // A factor with one level inside each of its parents' has no contrasts.
  const terms = codeTerms(design, sortTerms([...chosen, ...slopes]), treatments).filter(({ df }) => df > 0);
  const columnCount = columnCountOf(terms);
  refuseTooManyColumns(columnCount, 0);
  const blocks = blockTerms(design, cells);
  if (blocks.some(({ size }) => size === design.response.length)) {
    throw new Refusal("design", "The blocks use up every degree of freedom.", {
      advice: "A block needs several rows; check the option block.",
    });
  }
  const { random, errorName } = randomTerms(design, cells, blocks);
  const covariates = design.covariates.map((covariate) => standardise(covariate, cells));
  return {
    design,
    cells,
    treatments,
    covariates,
    terms,
    columnCount,
    isFraction,
    aliases,
    blocks,
    random,
    errorName,
    totalSs: total,
  };
}
