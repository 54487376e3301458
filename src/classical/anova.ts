import { finerThan } from "../design/nesting";
import type { CodedTerm } from "../design/coding";
import { Refusal } from "../design/refusal";
import { contains } from "../design/terms";
import { listed } from "../design/wording";
import { noVariation } from "../engine/error-terms";
import { noteOnTerm, noTreatments, whyInestimable, whyOmitted } from "../engine/omissions";
import type { Effect, Engine } from "../engine/types";
import { fUpperTail } from "../numeric/distributions";
import { denominatorDfs } from "./denominator-df";
import type { ErrorEstimate } from "./error-estimate";
import { fitClassical, type ClassicalFit } from "./fit";
import { testPlanned, type PlannedContrasts } from "./planned";

export interface FTest {
  f: number;
  errorDf: number;
  p: number;
  etaSquared: number;
  partialEtaSquared: number;
  omegaSquared: number;
  /** Within subjects: Greenhouse and Geisser's ε, and p with both DF multiplied by it. */
  corrected?: { epsilon: number; p: number };
}

export interface AnovaRow {
  role: "block" | "term" | "contrast" | "error" | "total";
  /** An error row has its error term's name, which is empty for the rows' own error. */
  name: string;
  /** Null for a term that cannot be estimated. */
  effect: Effect | null;
  test: FTest | null;
  note: string;
}

export interface ClassicalAnova {
  /** `reml` has Satterthwaite's error DF. */
  method: "least squares" | "reml";
  rows: AnovaRow[];
}

/** An effect with the mean square and the DF that it is tested against. */
interface Tested extends Effect {
  errorMs: number;
  errorDf: number;
}

function fTest({ df, ss, errorMs, errorDf }: Tested, totalSs: number): FTest | null {
  if (!(errorMs > 0)) return null;
  const f = ss / df / errorMs;
  return {
    f,
    errorDf,
    p: fUpperTail(f, df, errorDf),
    etaSquared: ss / totalSs,
    partialEtaSquared: ss / (ss + errorMs * errorDf),
    omegaSquared: Math.max(0, (ss - df * errorMs) / (totalSs + errorMs)),
  };
}

function testByStrata(engine: Engine, { terms, strata }: ErrorEstimate) {
  const against = (effect: Effect, stratum: number): Tested => ({
    ...effect,
    errorMs: strata[stratum].ss / strata[stratum].df,
    errorDf: strata[stratum].df,
  });
  const tests = strata.flatMap((_, stratum) => {
    const own = terms.filter((term) => engine.errorTerms.stratumOf(term) === stratum);
    return engine.adjusted(terms, own, { stratum }).map((effect, i) => [own[i], against(effect, stratum)] as const);
  });
  return { terms: new Map(tests), blocks: engine.blockEffects(terms).map((effect) => against(effect, 0)) };
}

/** Wald tests. Each sum of squares is put on the scale of its own stratum, where a balanced design has it. */
function testByReml(engine: Engine, errors: ErrorEstimate) {
  const { errorTerms, model } = engine;
  const { terms, strata, components: random } = errors;
  const lowest = strata[strata.length - 1];
  const against = ({ df, ss }: Effect, reach: number[], errorDf: number): Tested => {
    const variance = errorTerms.varianceOf(reach, random);
    return { df, ss: ss * variance, errorMs: (variance * lowest.ss) / lowest.df, errorDf };
  };
  const effects = engine.adjusted(terms, terms, { random });
  const errorDfs = denominatorDfs(
    engine,
    errors,
    effects.map(({ df }) => df),
  );
  return {
    terms: new Map(terms.map((term, i) => [term, against(effects[i], errorTerms.reachOf(term), errorDfs[i])])),
    blocks: engine.blockEffects(terms, { random }).map((effect, i) => {
      const reach = finerThan(model.blocks[i], model.random);
      return against(effect, reach, (strata[reach[0]] ?? lowest).df);
    }),
  };
}

function refuseWithoutError({ terms, strata }: ErrorEstimate): void {
  if (strata.some(({ ss }) => ss > 0)) return;
  if (strata.some(({ df }) => df > 0)) throw noVariation("F is infinite");
  // A saturated screening design still has sums of squares worth comparing.
  if (terms.length < 2)
    throw new Refusal("data", "There are too few residual DF: each group has one value.", {
      advice: "Add observations.",
    });
}

/** The fit, where there is something to test and an error to test it against. */
export function testableFit(engine: Engine): ClassicalFit {
  if (!engine.model.terms.length) throw noTreatments(engine);
  const fit = fitClassical(engine);
  refuseWithoutError(fit.errors);
  return fit;
}

/** Type III sums of squares on sum-to-zero contrasts: blocks first, then each stratum's terms and its error. */
export function classicalAnova(fit: ClassicalFit, planned: PlannedContrasts): ClassicalAnova {
  const { engine, errors } = fit;
  const { model, errorTerms, hasOrthogonalStrata } = engine;
  const tests = (hasOrthogonalStrata ? testByStrata : testByReml)(engine, errors);
  const row = (role: AnovaRow["role"], name: string, tested: Tested | null, note: string): AnovaRow => {
    const test = tested && fTest(tested, model.totalSs);
    const effect = tested && { df: tested.df, ss: tested.ss };
    return { role, name, effect, test, note: note || (effect && !test ? "There is no error to test it against" : "") };
  };
  const termRow = (term: CodedTerm) => {
    const tested = tests.terms.get(term) as Tested;
    if (tested.df === term.df) return row("term", term.name, tested, noteOnTerm(engine, term));
    // Below an interaction that lacks a cell, a term's hypothesis depends on the mean that is missing.
    const isHidden = !tested.df || errors.terms.some((other) => other !== term && contains(other, term));
    const outcome = isHidden ? "Cannot be estimated" : `Has ${tested.df} of its ${term.df} DF`;
    return row("term", term.name, isHidden ? null : tested, `${outcome}: ${whyInestimable(model, term)}`);
  };
  const contrasts = testPlanned(fit, planned);
  const rowsOf = (term: CodedTerm): AnovaRow[] => {
    const own = termRow(term);
    const epsilon = fit.sphericity().get(term)?.epsilon;
    if (own.test && own.effect && epsilon)
      own.test.corrected = { epsilon, p: fUpperTail(own.test.f, epsilon * own.effect.df, epsilon * own.test.errorDf) };
    const { errorMs } = tests.terms.get(term) as Tested;
    const parts = (contrasts.get(term) ?? []).map(({ label, pooledF, f, errorDf }) => {
      const tested = { df: 1, ss: pooledF * errorMs, errorMs: f ? (errorMs * pooledF) / f : errorMs, errorDf };
      return row("contrast", `${term.name} [${label}]`, tested, f === pooledF ? "" : "Tested against its own error");
    });
    return [own, ...parts];
  };
  const omitted = (isConfounded: boolean) =>
    engine.omitted
      .filter((omission) => omission.isConfounded === isConfounded)
      .map((omission) => row("term", omission.term.name, null, `Cannot be estimated: ${whyOmitted(model, omission)}`));

  const rows = [
    ...model.blocks.map(({ name }, i) => row("block", name, tests.blocks[i].df ? tests.blocks[i] : null, "Block")),
    ...omitted(true),
  ];
  errors.strata.forEach(({ df, ss, standIns }, stratum) => {
    rows.push(...errors.terms.filter((term) => errorTerms.stratumOf(term) === stratum).flatMap(rowsOf));
    if (stratum === model.random.length) rows.push(...omitted(false));
    const note = standIns.length ? `${listed(standIns.map(({ name }) => name))}, as there is no replication` : "";
    if (df) rows.push({ role: "error", name: errorTerms.names[stratum], effect: { df, ss }, test: null, note });
  });
  const total = { df: model.design.response.length - 1, ss: model.totalSs };
  rows.push({ role: "total", name: "Total", effect: total, test: null, note: "" });
  return { method: hasOrthogonalStrata ? "least squares" : "reml", rows };
}
