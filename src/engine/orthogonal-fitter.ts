import type { Balance, ErrorSpace } from "../design/balance";
import { helmertBasis } from "../design/basis";
import { contrastsFrom, type CodedTerm, type Contrasts } from "../design/coding";
import { isRounding } from "../design/design";
import type { Model } from "../design/model";
import { Projector } from "../design/projection";
import { decomposer } from "../linear/by-strata";
import type { LeastSquares, LeastSquaresOptions } from "../linear/system";
import { dot, indices, sum, sumOf } from "../numeric/sums";
import type { Effect, Fitter } from "./types";

/** A sum of squares of a balanced design: a term's, or what the terms leave of a space. */
interface Source extends Effect {
  term: CodedTerm | null;
  stratum: number;
  /** The coarsest block that takes it, or −1. */
  block: number;
}

/** In a complete, orthogonal design every fit is a matter of adding up sums of squares. */
export class OrthogonalFitter implements Fitter {
  private readonly sources: Source[];
  private readonly sourceOf = new Map<CodedTerm, number>();
  private readonly isFitted: Uint8Array;

  constructor(
    readonly model: Model,
    readonly balance: Balance,
  ) {
    const { design, cells, terms, random, totalSs } = model;
    const rowCount = design.response.length;
    const { coefficients, partIn } = this.decompose(contrastsFrom((_, size) => helmertBasis(size)));
    const placed = ({ stratum, blocks }: ErrorSpace) => ({ stratum, block: blocks[0] ?? -1 });
    // The transform leaves a few units of rounding in a coefficient that should be 0.
    const noise = (4 * Number.EPSILON) ** 2 * totalSs;
    this.sources = terms.map((term, index): Source => {
      const own = coefficients.subarray(term.start, term.start + term.df);
      const ss = rowCount * dot(own, own);
      this.sourceOf.set(term, index);
      return { term, df: term.df, ss: ss > noise ? ss : 0, ...placed(balance.spaceOf.get(term) as ErrorSpace) };
    });
    balance.spaces.forEach((space, index) => {
      const part = partIn(index);
      if (part)
        this.sources.push({
          term: null,
          df: space.errorDf,
          ss: balance.replicates * dot(part, part),
          ...placed(space),
        });
    });
    this.sources.push({
      term: null,
      df: rowCount - cells.size,
      ss: sum(cells.withinSs),
      stratum: random.length,
      block: -1,
    });
    this.isFitted = new Uint8Array(this.sources.length);
  }

  /** The least-squares coefficients under some contrasts, and what they leave in each space. */
  decompose(contrasts: Contrasts) {
    return decomposer(new Projector(this.model, contrasts), this.balance)(this.model.cells.means);
  }

  leastSquares(terms: readonly CodedTerm[], { stratum }: LeastSquaresOptions = {}): LeastSquares {
    const { sources, isFitted } = this;
    isFitted.fill(0);
    for (const term of terms) isFitted[this.sourceOf.get(term) as number] = 1;
    let residualSs = 0;
    let residualDf = 0;
    for (let i = 0; i < sources.length; i++) {
      if (isFitted[i] || !isOpen(sources[i], stratum)) continue;
      residualSs += sources[i].ss;
      residualDf += sources[i].df;
    }
    return { residualSs: isRounding(residualSs, this.model.design) ? 0 : residualSs, residualDf };
  }

  sequential(terms: readonly CodedTerm[], { stratum }: LeastSquaresOptions = {}): Effect[] {
    return terms.map((term) => {
      const source = this.sources[this.sourceOf.get(term) as number];
      return isOpen(source, stratum) ? { df: source.df, ss: source.ss } : { df: 0, ss: 0 };
    });
  }

  adjusted(_: readonly CodedTerm[], tested: readonly CodedTerm[], options?: LeastSquaresOptions): Effect[] {
    return this.sequential(tested, options);
  }

  blockEffects(): Effect[] {
    return indices(this.model.blocks.length).map((block) => {
      const own = this.sources.filter((source) => source.block === block);
      return { df: sumOf(own, ({ df }) => df), ss: sumOf(own, ({ ss }) => ss) };
    });
  }
}

const isOpen = (source: Source, stratum = source.stratum) => source.block < 0 && source.stratum === stratum;
