// Whether the groups vary alike, and the tests that do not need them to.
import { helmertBasis } from "../design/basis";
import { distinct, summarise, totalSs, type Summary } from "../design/cells";
import { codeRows, contrastsFrom, type CodedTerm } from "../design/coding";
import type { Factor, Level } from "../design/design";
import type { Model } from "../design/model";
import { listClasses, pick, withoutEmptyClasses, type Partition } from "../design/partition";
import type { Engine } from "../engine/types";
import { Cholesky } from "../numeric/cholesky";
import { fUpperTail } from "../numeric/distributions";
import { dot, indices, maximum, minimum, sum, sumOf } from "../numeric/sums";
import type { ErrorEstimate } from "./error-estimate";
import type { Residuals } from "./residuals";

export interface FRatio {
  f: number;
  df: number;
  errorDf: number;
  p: number;
}

export interface Spread {
  /** Brown and Forsythe's (1974) test. */
  test: FRatio;
  factors: string[];
  /** The groups with the smallest and the largest SD. */
  extremes: { levels: Level[]; sd: number }[];
  clearlyDiffers: boolean;
  /** Each cell's own variance of its mean, and DF, where the cells are independent samples that all vary. */
  cellErrors: { variances: Float64Array; dfs: Float64Array } | null;
}

/** A large sample makes any difference significant, so the SDs must differ by this ratio too. */
const CLEAR = { p: 0.05, ratio: 1.5 };
/** Two values are equally far from their median, and so show nothing. */
const MIN_GROUP_SIZE = 3;
/** Bounds cells × DF² for one term's test, to about a tenth of a second. */
const MAX_TERM_WORK = 1e8;

const fRatio = (f: number, df: number, errorDf: number): FRatio => ({ f, df, errorDf, p: fUpperTail(f, df, errorDf) });

function distancesFromMedians(values: Float64Array, groups: Partition): Float64Array {
  const { starts, items } = listClasses(groups);
  const sorted = new Float64Array(items.length).map((_, i) => values[items[i]]);
  const medians = indices(groups.size).map((group) => {
    const own = sorted.subarray(starts[group], starts[group + 1]).sort();
    return (own[(own.length - 1) >> 1] + own[own.length >> 1]) / 2;
  });
  return values.map((value, row) => Math.abs(value - medians[groups.codes[row]]));
}

/** Twins count as one distance, in the first of their groups. A group that only mirrors others is then left out. */
function summariseDistances(values: Float64Array, groups: Partition, twins: Partition | null): Summary {
  const distances = distancesFromMedians(values, groups);
  if (!twins) return summarise(distances, groups);
  const firstGroups = new Int32Array(twins.size).fill(groups.size);
  twins.codes.forEach((twin, row) => (firstGroups[twin] = Math.min(firstGroups[twin], groups.codes[row])));
  return summarise(summarise(distances, twins).means, withoutEmptyClasses(firstGroups, groups.size));
}

const sdsOf = ({ withinSs, counts }: Summary) => withinSs.map((ss, group) => Math.sqrt(ss / (counts[group] - 1)));

/** The treatments if they are replicated enough, and otherwise the levels of the first factor that is. */
function groupsOf({ design, cells }: Model) {
  const choices: Factor[][] = [design.factors, ...design.factors.map((factor) => [factor])];
  return choices
    .map((factors) => ({ factors, ...distinct(cells, factors) }))
    .find(({ size }) => size > 1 && design.response.length > (MIN_GROUP_SIZE - 0.5) * size);
}

/** Null where there are no groups to compare, or they are too small. */
export function findSpread(
  { model }: Engine,
  { terms }: ErrorEstimate,
  residuals: () => Residuals | null,
): Spread | null {
  const { design, cells, blocks, random, covariates } = model;
  const groups = groupsOf(model);
  const areSamples =
    !blocks.length &&
    !random.length &&
    !covariates.length &&
    terms.some(({ factors }) => factors.length === design.factors.length) &&
    groups?.size === cells.size;
  const values = groups && (areSamples ? design.response : residuals()?.raw);
  if (!groups || !values) return null;
  const rows = { codes: pick(groups.codes, cells.rows.codes), size: groups.size };
  const distances = summariseDistances(values, rows, areSamples ? null : (residuals()?.twins ?? null));
  const withinSs = sum(distances.withinSs);
  const df = distances.counts.length - 1;
  if (!df || !(withinSs > 1e-20 * model.totalSs)) return null;
  const errorDf = sum(distances.counts) - 1 - df;
  const test = fRatio((Math.max(0, totalSs(distances) - withinSs) / df / withinSs) * errorDf, df, errorDf);
  const sds = sdsOf(areSamples ? cells : summarise(values, rows));
  const extremes = [minimum(sds), maximum(sds)].map((sd) => ({
    levels: groups.factors.map((factor) => factor.levels[groups.levels.get(factor)?.[sds.indexOf(sd)] as number]),
    sd,
  }));
  const cellErrors =
    areSamples && sds.every((sd) => sd > design.resolution)
      ? {
          variances: sds.map((sd, cell) => sd ** 2 / cells.counts[cell]),
          dfs: Float64Array.from(cells.counts, (count) => count - 1),
        }
      : null;
  return {
    test,
    factors: groups.factors.map(({ name }) => name),
    extremes,
    clearlyDiffers: test.p < CLEAR.p && extremes[1].sd > CLEAR.ratio * extremes[0].sd,
    cellErrors,
  };
}

type CellErrors = NonNullable<Spread["cellErrors"]>;

/** Johansen's (1980) form of Welch's test. `leverages` are the cells' parts of the hypothesis's DF. */
function welchRatio(wald: number, df: number, leverages: ArrayLike<number>, { dfs }: CellErrors): FRatio {
  const doubt = dfs.reduce((total, own, cell) => total + leverages[cell] ** 2 / own, 0);
  return fRatio(wald / (df + (2 * doubt * (df - 1)) / (df + 2)), df, (df * (df + 2)) / (3 * doubt));
}

/** Welch's (1951) test that all the cells have one mean. */
export function welchTest({ cells }: Model, errors: CellErrors): FRatio {
  const weights = errors.variances.map((variance) => 1 / variance);
  const total = sum(weights);
  const mean = dot(weights, cells.means) / total;
  const wald = weights.reduce((squares, weight, cell) => squares + weight * (cells.means[cell] - mean) ** 2, 0);
  return welchRatio(
    wald,
    cells.size - 1,
    weights.map((weight) => 1 - weight / total),
    errors,
  );
}

/** The same for one term of a full crossing; null where that would be slow. */
export function welchTestOf(model: Model, term: CodedTerm, errors: CellErrors): FRatio | null {
  const { design, cells, columnCount } = model;
  if (term.df === cells.size - 1) return welchTest(model, errors);
  if (cells.size !== columnCount || cells.size * term.df ** 2 > MAX_TERM_WORK) return null;
  const contrasts = contrastsFrom((_, size) => helmertBasis(size));
  const coded = codeRows(design, [term], cells, { contrasts, hasMean: false });
  const rows = indices(cells.size).map((cell) => {
    const row = new Float64Array(term.df);
    for (let at = coded.starts[cell]; at < coded.starts[cell + 1]; at++)
      row[coded.columns[at] - term.start] = coded.values[at];
    return row;
  });
  const covariance = new Float64Array(term.df ** 2).map((_, at) =>
    sumOf(rows, (row, cell) => row[at % term.df] * row[Math.floor(at / term.df)] * errors.variances[cell]),
  );
  const factor = new Cholesky(covariance, term.df);
  for (const column of indices(term.df)) factor.add(column);
  const squaredLength = (vector: ArrayLike<number>) => {
    const whitened = factor.forward(vector);
    return dot(whitened, whitened);
  };
  const estimates = indices(term.df).map((column) => sumOf(rows, (row, cell) => row[column] * cells.means[cell]));
  const leverages = rows.map((row, cell) => errors.variances[cell] * squaredLength(row));
  return welchRatio(squaredLength(estimates), term.df, leverages, errors);
}
