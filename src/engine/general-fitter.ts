import type { Balance } from "../design/balance";
import { columnsOf, type CodedTerm, type Contrasts } from "../design/coding";
import type { Model } from "../design/model";
import { liesWithin } from "../design/nesting";
import { orRefusal, Refusal } from "../design/refusal";
import type { Components } from "../linear/components";
import { chooseStrategy, type Needs } from "../linear/strategy";
import { LinearSystem, type LeastSquares, type LeastSquaresOptions } from "../linear/system";
import { indices } from "../numeric/sums";
import type { Effect, Fitter } from "./types";

function gain(without: LeastSquares, within: LeastSquares): Effect {
  const df = without.residualDf - within.residualDf;
  return { df, ss: df ? Math.max(0, without.residualSs - within.residualSs) : 0 };
}

function componentsOf(model: Model, contrasts: Contrasts | null, slopesOnContrasts: boolean): Components {
  const groups = model.terms.map((term) => ({ term, columns: columnsOf(term) }));
  return { model, groups, contrasts, slopesOnContrasts };
}

/** Fits any model by its normal equations. Each way of setting them up is made once, when it is first needed. */
export class GeneralFitter implements Fitter {
  private readonly systems = new Map<Contrasts | string, LinearSystem>();
  private readonly groupOf: Map<CodedTerm, number>;

  constructor(
    readonly model: Model,
    readonly balance: Balance | null,
  ) {
    this.groupOf = new Map(model.terms.map((term, group) => [term, group]));
  }

  /** A system in which each term is one group. */
  system({
    contrasts = null,
    slopesOnContrasts = false,
    strata = false,
  }: Partial<Components> & Needs = {}): LinearSystem {
    const { model, systems } = this;
    const onContrasts = slopesOnContrasts && model.random.some(({ within }) => within?.length);
    const key = contrasts ?? `${onContrasts} ${strata}`;
    if (!systems.has(key)) {
      const components = componentsOf(model, contrasts, onContrasts);
      systems.set(key, new LinearSystem(components, chooseStrategy(components, this.balance, { strata })));
    }
    return systems.get(key) as LinearSystem;
  }

  /** A fitter that knows only `terms`; null unless each of its fits costs less than half of one in `system`. */
  narrowedTo(terms: readonly CodedTerm[], system: LinearSystem): GeneralFitter | null {
    const { contrasts, slopesOnContrasts } = system.components;
    const model = { ...this.model, terms: [...terms] };
    // The balanced design's spaces hold every term, and its cost is the same whichever are fitted.
    const strategy = orRefusal(() => chooseStrategy(componentsOf(model, contrasts, slopesOnContrasts), null));
    const isCheaper = !(strategy instanceof Refusal) && 2 * strategy.cost < system.strategy.cost;
    return isCheaper ? new GeneralFitter(model, null) : null;
  }

  groupsOf(terms: readonly CodedTerm[]): number[] {
    return terms.map((term) => this.groupOf.get(term) as number);
  }

  leastSquares(terms: readonly CodedTerm[], options: LeastSquaresOptions = {}): LeastSquares {
    const stratum = this.model.random.length ? options.stratum : undefined;
    return this.system({ strata: stratum !== undefined }).leastSquares(this.groupsOf(terms), { ...options, stratum });
  }

  sequential(terms: readonly CodedTerm[], options?: LeastSquaresOptions): Effect[] {
    const fits = indices(terms.length + 1).map((count) => this.leastSquares(terms.slice(0, count), options));
    return terms.map((_, i) => gain(fits[i], fits[i + 1]));
  }

  /** Each half of the terms is tested with the other half in front, so that fits share most of their factorisation. */
  adjusted(terms: readonly CodedTerm[], tested: readonly CodedTerm[], options?: LeastSquaresOptions): Effect[] {
    const full = this.leastSquares(terms, options);
    const test = (held: readonly CodedTerm[], rest: readonly CodedTerm[]): Effect[] => {
      if (rest.length < 2) return rest.map(() => gain(this.leastSquares(held, options), full));
      const first = rest.slice(0, rest.length >> 1);
      const second = rest.slice(first.length);
      return [...test([...held, ...second], first), ...test([...held, ...first], second)];
    };
    const isTested = new Set(tested);
    return test(
      terms.filter((term) => !isTested.has(term)),
      tested,
    );
  }

  blockEffects(terms: readonly CodedTerm[], options?: LeastSquaresOptions): Effect[] {
    const { blocks } = this.model;
    return blocks.map((block, index) => {
      const others = indices(blocks.length).filter((other) => !liesWithin(blocks[other], block));
      const [without, within] = [others, [...others, index]].map((held) =>
        this.leastSquares(terms, { ...options, blocks: held }),
      );
      return gain(without, within);
    });
  }
}
