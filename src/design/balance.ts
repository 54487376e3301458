import { seededRandom } from "../numeric/random";
import { maximum } from "../numeric/sums";
import { helmertBasis } from "./basis";
import { contrastsFrom, type CodedTerm } from "./coding";
import { completeCrossing, type Completion } from "./completion";
import { crossingSize } from "./margin";
import type { Model } from "./model";
import { finerThan, unitsOf } from "./nesting";
import { isNestedIn } from "./partition";
import { Projector } from "./projection";
import { findSpaces, type Space, type Spaces } from "./spaces";
import { isSlope } from "./terms";

/** Past this ratio of planned to observed rows, the design was not planned so: its blocks are incomplete, say. */
const MAX_COMPLETION = 2;

export interface ErrorSpace {
  df: number;
  /** Those that the grand mean and the treatment terms leave. */
  errorDf: number;
  /** The blocks and the random terms whose effects reach it. */
  blocks: number[];
  random: number[];
  /**
   * The random term whose error stratum it belongs to, or their number for the rows' own error. It is −1 where
   * several crossed terms reach it and none has it for its own.
   */
  stratum: number;
}

/** A balanced design that the data fill, wholly or but for some lost values. */
export interface Balance {
  cells: Completion;
  replicates: number;
  /** The cells with fewer rows than that, and their counts. */
  short: { cell: number; count: number }[];
  spaces: ErrorSpace[];
  split: Spaces["split"];
  /** The planned rows in each class of each random term. */
  classSizes: number[];
  /** Each treatment term's space, where it lies in only one. */
  spaceOf: Map<CodedTerm, ErrorSpace>;
  /** The treatment columns are orthogonal to one another, and each lies in one space. Only then are blocks swept. */
  isOrthogonal: boolean;
  /** Each treatment term is judged against one error term. */
  isStratified: boolean;
}

/** A treatment effect with no pattern is split, to see where each term lands. */
function locateTerms(model: Model, cells: Completion, { spaces, split }: Spaces) {
  const terms = model.terms.filter((term) => !isSlope(term));
  const isFullCrossing = cells.size === crossingSize(model.design.factors) && cells.size === model.treatments.size;
  if (spaces.length === 1 && isFullCrossing && cells.size === model.cells.size)
    return { places: new Map(terms.map((term) => [term, 0])), isOrthonormal: true };

  const matrix = new Projector(
    model,
    contrastsFrom((_, size) => helmertBasis(size)),
  ).matrixAt(cells);
  const random = seededRandom();
  const effects = new Float64Array(model.columnCount).map(() => 1 + random());
  const values = matrix.multiply(effects);
  const whole = matrix.transposed(values);
  const agree = ({ start, df }: { start: number; df: number }, products: Float64Array, scale: number) => {
    for (let column = start; column < start + df; column++)
      if (Math.abs(whole[column] - scale * products[column]) >= 1e-8 * cells.size) return false;
    return true;
  };
  const places = new Map<CodedTerm, number>();
  const partIn = split(values);
  spaces.forEach((_, space) => {
    const products = matrix.transposed(partIn(space));
    for (const term of terms) if (agree(term, products, 1)) places.set(term, space);
  });
  return { places, isOrthonormal: [{ start: 0, df: 1 }, ...terms].every((term) => agree(term, effects, cells.size)) };
}

function balanceOf(model: Model, cells: Completion, replicates: number, sweepsBlocks: boolean): Balance | null {
  const [blocks, random] = [model.blocks, model.random].map((terms) =>
    terms.map((units) => (cells.size === model.cells.size ? units : unitsOf(cells, units.columns))),
  );
  const found = findSpaces(sweepsBlocks ? [...random, ...blocks] : random, cells);
  if (!found) return null;
  const reaches = [...random.map((term) => finerThan(term, random)), []];
  const strata = new Map(reaches.map((terms, stratum) => [terms.join(), stratum]));
  const spaces = found.spaces.map(({ df, within }, space): ErrorSpace => {
    const own = within.filter((index) => index < random.length);
    const swept = within.slice(own.length).map((index) => index - random.length);
    return { df, errorDf: df - Number(space === 0), blocks: swept, random: own, stratum: strata.get(own.join()) ?? -1 };
  });
  const { places, isOrthonormal } = locateTerms(model, cells, found);
  const areAllPlaced = model.terms.every((term) => isSlope(term) || places.has(term));
  if (sweepsBlocks && !(isOrthonormal && areAllPlaced)) return null;
  for (const [term, space] of places) spaces[space].errorDf -= term.df;

  const hasNoError = ({ df, classes }: Space, index: number) =>
    (index === 0 && df === 1) || blocks.some((block) => classes && isNestedIn(block, classes));
  const counts = new Int32Array(cells.size);
  cells.placeOf.forEach((place, cell) => (counts[place] = model.cells.counts[cell]));
  const short: Balance["short"] = [];
  counts.forEach((count, cell) => count < replicates && short.push({ cell, count }));
  return {
    cells,
    replicates,
    short,
    spaces,
    split: found.split,
    classSizes: random.map(({ size }) => (cells.size * replicates) / size),
    spaceOf: new Map([...places].map(([term, space]) => [term, spaces[space]])),
    isOrthogonal: sweepsBlocks,
    isStratified: areAllPlaced && found.spaces.every((space, i) => spaces[i].stratum >= 0 || hasNoError(space, i)),
  };
}

/** The balanced design that suits the data best; null if there is none. */
export function findBalance(model: Model): Balance | null {
  const { cells, design } = model;
  const replicates = maximum(cells.counts);
  const limit = (MAX_COMPLETION * design.response.length) / replicates;
  if (cells.size > limit) return null;
  const observed = { size: cells.size, levels: cells.levels, placeOf: cells.counts.map((_, cell) => cell) };
  const asItIs = balanceOf(model, observed, replicates, true);
  if (asItIs) return asItIs;
  const completed = completeCrossing(cells, limit);
  const plans = completed && completed.size > cells.size ? [completed] : [];
  const orthogonal = plans.map((plan) => balanceOf(model, plan, replicates, true))[0];
  if (orthogonal || !model.random.length) return orthogonal ?? null;
  const others = [observed, ...plans].flatMap((plan) => balanceOf(model, plan, replicates, false) ?? []);
  return others.find(({ isStratified }) => isStratified) ?? others[0] ?? null;
}
