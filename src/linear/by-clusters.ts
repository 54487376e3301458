// Absorbs several random terms that lie inside independent clusters, such as subjects. V is then block diagonal, and
// clusters with the same pattern of visits and counts have the same block.
import { finerThan } from "../design/nesting";
import { groupBy, levelsOf } from "../design/cells";
import { connect, countCodes, cross, firstItems, isNestedIn, listClasses, type Partition } from "../design/partition";
import { Cholesky, rowProduct } from "../numeric/cholesky";
import { foldSymmetric, SparseRows, SparseVector } from "../numeric/sparse";
import { indices, sumOf } from "../numeric/sums";
import { remainingWidth, splitByClass } from "./by-classes";
import { randomComponent, slopeFactors, type Components } from "./components";
import type { DesignMatrix } from "./design-matrix";
import { evaluationCost, type Elimination, type Strategy } from "./elimination";

/** Clusters that look alike. A cluster is a list of units, whose rows have all the same random effects. */
interface Pattern {
  clusters: Int32Array[];
  /** Of the rows in each unit. */
  counts: number[];
}

interface Clustering {
  terms: number[];
  units: Partition;
  patterns: Pattern[];
}

/** Larger clusters are cheaper as columns of the matrix. */
const MAX_UNITS = 256;
/** Pairs of entries are added up in a square table of this side. */
const TABLE_SIDE = 2048;

function findPatterns({ model }: Components, terms: number[], clusters: Partition): Clustering | null {
  const { cells, random } = model;
  const units = cross(
    terms.map((term) => random[term]),
    cells.size,
  );
  if (units.size > MAX_UNITS * clusters.size) return null;
  const examples = firstItems(units);
  const counts = countCodes(units, cells.counts);
  const { starts, items } = listClasses({ codes: examples.map((cell) => clusters.codes[cell]), size: clusters.size });
  const patterns = new Map<string, Pattern>();
  for (let cluster = 0; cluster < clusters.size; cluster++) {
    const own = items.subarray(starts[cluster], starts[cluster + 1]);
    if (own.length > MAX_UNITS) return null;
    // Which units have the same effect of each term.
    const classes = terms.map((term) => own.map((unit) => random[term].codes[examples[unit]]));
    const sizes = Array.from(own, (unit) => counts[unit]);
    const key = `${sizes};${classes.map((codes) => codes.map((code) => codes.indexOf(code)))}`;
    if (!patterns.get(key)?.clusters.push(own)) patterns.set(key, { clusters: [own], counts: sizes });
  }
  return { terms, units, patterns: [...patterns.values()] };
}

/** The covariance that a random term gives some units of a cluster, for each unit of its variance. */
function kernelOf(components: Components, term: number, examples: Int32Array): Float64Array {
  const { cells, random } = components.model;
  const factors = slopeFactors(components, term);
  const { codes } = random[term];
  const subjects = factors.length ? levelsOf(cells, random[term].columns[0]) : codes;
  return new Float64Array(examples.length ** 2).map((_, at) => {
    const a = examples[Math.floor(at / examples.length)];
    const b = examples[at % examples.length];
    return factors.reduce(
      (product, factor) => {
        const levels = levelsOf(cells, factor);
        return product * (Number(levels[a] === levels[b]) - 1 / factor.levels.length);
      },
      Number(subjects[a] === subjects[b]),
    );
  });
}

/**
 * M = K·C, where a cell's row of K has one entry for each part of the matrix, and C holds the parts' codings. K is far
 * sparser than M, so K'V⁻¹K is what is added up over the clusters.
 */
function stackCodings({ parts }: DesignMatrix): { codings: SparseRows; offsets: number[] } {
  const codings = new SparseRows();
  const offsets = parts.map(({ coding }) => {
    const offset = codings.rowCount;
    for (let row = 0; row < coding.rowCount; row++) {
      for (let at = coding.starts[row]; at < coding.starts[row + 1]; at++)
        codings.add(coding.columns[at], coding.values[at]);
      codings.endRow();
    }
    return offset;
  });
  return { codings, offsets };
}

/** K'V⁻¹K as a linear function of the entries of each pattern's V⁻¹, with each pair of K's columns on one side only. */
class ClusterProducts {
  /** The pairs of K's columns that occur. */
  readonly lefts: number[] = [];
  readonly rights: number[] = [];
  /** A row for each pattern. An entry's column is a pair, and it is weighted by V⁻¹ at `positions`. */
  readonly entries = new SparseRows();
  readonly positions: number[] = [];
  private readonly pairs = new Map<number, number>();
  /** The entries of K met so far in this pattern, each as column · units + unit, with their places in `table`. */
  private readonly met = new Map<number, number>();
  private table = new SparseVector(TABLE_SIDE ** 2);
  private side = TABLE_SIDE;

  constructor(private readonly columnCount: number) {}

  addCluster(keys: number[], values: number[], unitCount: number): void {
    if (this.met.size + keys.length > this.side) this.flush(unitCount);
    if (keys.length > this.side) this.table = new SparseVector((this.side = keys.length) ** 2);
    const places = keys.map((key) => this.met.get(key) ?? this.met.set(key, this.met.size).size - 1);
    for (let a = 0; a < keys.length; a++) {
      for (let b = 0; b <= a; b++) {
        const at = Math.max(places[a], places[b]) * this.side + Math.min(places[a], places[b]);
        this.table.add(at, values[a] * values[b] * (a === b ? 0.5 : 1));
      }
    }
  }

  endPattern(unitCount: number): void {
    this.flush(unitCount);
    this.entries.endRow();
  }

  private flush(unitCount: number): void {
    const keys = [...this.met.keys()];
    for (const at of this.table.indices) {
      const a = keys[Math.floor(at / this.side)];
      const b = keys[at % this.side];
      const left = Math.floor(Math.max(a, b) / unitCount);
      const right = Math.floor(Math.min(a, b) / unitCount);
      let pair = this.pairs.get(left * this.columnCount + right);
      if (pair === undefined) {
        this.pairs.set(left * this.columnCount + right, (pair = this.lefts.push(left) - 1));
        this.rights.push(right);
      }
      this.entries.add(pair, this.table.values[at]);
      this.positions.push((a % unitCount) * unitCount + (b % unitCount));
    }
    this.table.clear();
    this.met.clear();
  }
}

function collectProducts(
  matrix: DesignMatrix,
  { units, patterns }: Clustering,
  offsets: number[],
  columnCount: number,
) {
  const { counts } = matrix.components.model.cells;
  const { starts, items } = listClasses(units);
  const products = new ClusterProducts(columnCount);
  const mean = new SparseVector(columnCount);
  for (const pattern of patterns) {
    const unitCount = pattern.counts.length;
    for (const cluster of pattern.clusters) {
      const keys: number[] = [];
      const entries: number[] = [];
      cluster.forEach((unit, position) => {
        for (const cell of items.subarray(starts[unit], starts[unit + 1])) {
          const weight = counts[cell] / pattern.counts[position];
          matrix.parts.forEach(({ codes, values }, part) =>
            mean.add(offsets[part] + codes[cell], weight * (values ? values[cell] : 1)),
          );
        }
        for (const column of mean.indices) {
          keys.push(column * unitCount + position);
          entries.push(mean.values[column]);
        }
        mean.clear();
      });
      products.addCluster(keys, entries, unitCount);
    }
    products.endPattern(unitCount);
  }
  return products;
}

/** Returns V⁻¹ for the means of a pattern's units, and ln |V|, as a function of the variances. */
function patternInverter(components: Components, { terms, units }: Clustering) {
  const examples = firstItems(units);
  const workspaces: { covariance: Float64Array; inverse: Float64Array; factor: Cholesky }[] = [];
  return ({ clusters: [cluster], counts }: Pattern) => {
    const size = counts.length;
    const cells = cluster.map((unit) => examples[unit]);
    const kernels = terms.map((term) => kernelOf(components, term, cells));
    const fresh = new Float64Array(size * size);
    workspaces[size] ??= { covariance: fresh, inverse: fresh.slice(), factor: new Cholesky(fresh, size) };
    const { covariance, inverse, factor } = workspaces[size];
    return (variances: Float64Array) => {
      covariance.fill(0);
      for (let unit = 0; unit < size; unit++) covariance[unit * (size + 1)] = 1 / counts[unit];
      for (let i = 0; i < terms.length; i++) {
        const variance = variances[randomComponent(components, terms[i])];
        for (let at = 0; at < covariance.length; at++) covariance[at] += variance * kernels[i][at];
      }
      factor.truncate(0);
      for (let unit = 0; unit < size; unit++) factor.add(unit);
      const root = factor.inverseRoot();
      for (let a = 0; a < size; a++) {
        for (let b = 0; b <= a; b++) inverse[a * size + b] = inverse[b * size + a] = rowProduct(root, size, a, b);
      }
      return { inverse, logDeterminant: factor.logDeterminant() };
    };
  };
}

function build(clustering: Clustering, matrix: DesignMatrix, subtracted: Float64Array | null): Elimination {
  const { size, components } = matrix;
  const { within } = splitByClass(matrix, clustering.units, subtracted);
  const { codings, offsets } = stackCodings(matrix);
  const { lefts, rights, entries, positions } = collectProducts(matrix, clustering, offsets, codings.rowCount);
  const inverters = clustering.patterns.map(patternInverter(components, clustering));
  const totals = new Float64Array(lefts.length);
  const half = new Float64Array(codings.rowCount * size);
  return {
    crossProducts(variances, products) {
      let logDeterminant = 0;
      totals.fill(0);
      inverters.forEach((invert, pattern) => {
        const { inverse, logDeterminant: own } = invert(variances);
        logDeterminant += own * clustering.patterns[pattern].clusters.length;
        for (let at = entries.starts[pattern]; at < entries.starts[pattern + 1]; at++)
          totals[entries.columns[at]] += entries.values[at] * inverse[positions[at]];
      });
      half.fill(0);
      for (let pair = 0; pair < totals.length; pair++) {
        for (let at = codings.starts[rights[pair]]; at < codings.starts[rights[pair] + 1]; at++)
          half[lefts[pair] * size + codings.columns[at]] += totals[pair] * codings.values[at];
      }
      foldSymmetric(codings.multiplyTransposed(half, size, products.fill(0)), size);
      for (let column = 0; column < size; column++) products[column * (size + 1)] *= 2;
      for (let i = 0; i < products.length; i++) products[i] += within[i];
      return { logDeterminant, df: components.model.design.response.length };
    },
    recovery: null,
  };
}

/** One way for each random term that has others inside it, and one for the clusters that all of them connect. */
export function byClusters(components: Components): Strategy[] {
  const { model } = components;
  const { random, cells } = model;
  if (random.length < 2) return [];
  const choices = random.map((term) => ({ clusters: term as Partition, terms: finerThan(term, random) }));
  if (choices[0].terms.length < random.length)
    choices.push({ clusters: random.reduce<Partition>(connect, random[0]), terms: indices(random.length) });
  return choices.flatMap(({ clusters, terms }) => {
    const eliminated = terms.map((term) => randomComponent(components, term));
    const size = remainingWidth(components, eliminated);
    // Slopes on contrasts tie all of a subject's rows together.
    const splitsSubjects = terms.some(
      (term) =>
        slopeFactors(components, term).length && !isNestedIn(groupBy(cells, [random[term].columns[0]]), clusters),
    );
    const clustering = terms.length > 1 && !splitsSubjects && findPatterns(components, terms, clusters);
    if (!clustering) return [];
    const perCluster =
      (2 + model.covariates.length + model.blocks.length + random.length - terms.length) * (cells.size / clusters.size);
    const patternCost = sumOf(clustering.patterns, ({ counts }) => counts.length ** 3 + 4 * perCluster ** 2 + 200);
    return {
      eliminated,
      size,
      setUpCost: 10 * clusters.size * perCluster ** 2,
      cost: evaluationCost(size, 10) + patternCost,
      extraVariances: [],
      isOrthogonal: false,
      build: (matrix, subtracted) => build(clustering, matrix, subtracted),
    };
  });
}
