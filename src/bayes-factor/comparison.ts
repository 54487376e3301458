import type { CodedTerm } from "../design/coding";
import { stage, type Progress } from "../design/progress";
import { Refusal } from "../design/refusal";
import { contains } from "../design/terms";
import { noteOnTerm, whyOmitted } from "../engine/omissions";
import type { Engine } from "../engine/types";
import { zeros } from "../numeric/buffers";
import { logBeta } from "../numeric/gamma";
import { indices, logSumExp, sumOf } from "../numeric/sums";
import { bayesFactors, refuseSlowJzs, type BayesFactor, type BayesFactors } from "./bayes-factor";
import { listCandidates, logModelPrior, tooManyModels, type Candidates } from "./candidates";
import { describeMethod, type BayesFactorMethod } from "./method";

export interface ModelResult {
  /** Its terms beyond the null model's. */
  terms: string[];
  /** All null for a model that has no Bayes factor. */
  logBf10: number | null;
  prior: number | null;
  posterior: number | null;
  /** The relative standard error of BF10; 0 where it is exact. */
  error: number;
  note: string;
}

export interface Inclusion {
  term: string;
  /** All null where no model that holds the term has a Bayes factor. */
  logBf: number | null;
  /** The models that hold the term, and nothing above it, against the same models without it. */
  logMatchedBf: number | null;
  prior: number | null;
  posterior: number | null;
  /** A bound on the relative standard error of either Bayes factor. */
  error: number;
  note: string;
}

export interface ModelComparison {
  method: string;
  /** The terms that every model holds. */
  nullTerms: string[];
  /** Best first; those without a Bayes factor last. */
  models: ModelResult[];
  inclusions: Inclusion[];
  /** Of those compared. It is more than are listed where they are too many to list. */
  modelCount: number;
}

/** Past this many models, only those that matter get the full accuracy. */
const MAX_ALL_ACCURATE = 200;
/** A model matters if it gives this part of any sum that is reported, and its error is more than is promised. */
const MATTERS = { part: 1e-3, posterior: 1e-4, error: 0.005 };
/** A rough integral takes about this part of a full one's work. */
const ROUGH_COST = 0.15;
/** Of a list that is too long to give whole, every combination of this many of the most doubtful terms is listed. */
const LISTED_DOUBTFUL_TERMS = 8;

interface Entry extends BayesFactor {
  terms: CodedTerm[];
  logPrior: number;
}

const logWeight = ({ logBf10, logPrior }: Entry) => (logBf10 as number) + logPrior;

/** Every sum is taken in logs. */
function total(entries: readonly Entry[]) {
  const logWeights = zeros(entries.length);
  const logPriors = zeros(entries.length);
  for (let i = 0; i < entries.length; i++) {
    logWeights[i] = logWeight(entries[i]);
    logPriors[i] = entries[i].logPrior;
  }
  const log = logSumExp(logWeights);
  let error = 0;
  for (const entry of entries) if (entry.error) error += entry.error * Math.exp(logWeight(entry) - log);
  return { log, logPrior: logSumExp(logPriors), error };
}

/** For one term, the models with it and without it: all of them, and then those that are matched. */
function sidesOf(bit: number, margins: readonly number[], bySet: Map<number, Entry>): Entry[][] {
  const above = sumOf(margins, (margin, other) => (margin & bit ? 1 << other : 0));
  const sides: Entry[][] = [[], [], [], []];
  bySet.forEach((entry, set) => {
    sides[set & bit ? 0 : 1].push(entry);
    const without = set & bit && !(set & above) && bySet.get(set ^ bit);
    if (!without) return;
    sides[2].push(entry);
    sides[3].push(without);
  });
  return sides;
}

function refine(
  entries: readonly Entry[],
  sides: readonly Entry[][],
  { of }: BayesFactors,
  onProgress: Progress,
): void {
  const chosen = new Set<Entry>();
  for (const group of [entries, ...sides]) {
    const least = total(group).log + Math.log(group === entries ? MATTERS.posterior : MATTERS.part);
    for (const entry of group) if (entry.error > MATTERS.error && logWeight(entry) > least) chosen.add(entry);
  }
  [...chosen].forEach((entry, i) => {
    onProgress(i / chosen.size);
    Object.assign(entry, of(entry.terms));
  });
}

type Compared = Pick<ModelComparison, "inclusions" | "modelCount"> & {
  entries: Entry[];
  log: number;
  logPrior: number;
};

function compareAll(
  engine: Engine,
  factors: BayesFactors,
  candidates: Candidates,
  logPriorOf: (count: number) => number,
  onProgress?: Progress,
): Compared {
  const { optional, marginal } = factors;
  const { models } = candidates;
  const effort = models.length > MAX_ALL_ACCURATE ? "rough" : "full";
  refuseSlowJzs(
    engine,
    models.length * (marginal?.cost ?? 0) * (effort === "rough" ? ROUGH_COST : 1),
    `the ${models.length} models`,
  );
  const entries = models.map((set, i): Entry => {
    onProgress?.((0.7 * i) / models.length);
    const terms = optional.filter((_, bit) => set & (1 << bit));
    const { logBf10, error, problem } = factors.of(terms, effort);
    return { terms, logPrior: logPriorOf(terms.length), logBf10, error, problem };
  });
  const bySet = new Map<number, Entry>();
  entries.forEach((entry, i) => entry.logBf10 !== null && bySet.set(models[i], entry));
  if (bySet.size < 2)
    throw new Refusal("design", `No model has a Bayes factor. ${entries[1].problem}.`, { advice: "Add observations." });
  const sides = optional.map((_, index) => sidesOf(1 << index, candidates.margins, bySet));
  if (entries.some(({ error }) => error > MATTERS.error))
    refine([...bySet.values()], sides.flat(), factors, stage(onProgress, 0.7, 1));

  const whole = total([...bySet.values()]);
  const inclusions = optional.map((term, index): Inclusion => {
    if (!sides[index][0].length)
      return noInclusion(term.name, entries.find(({ terms }) => terms.includes(term))?.problem ?? "");
    const [inside, outside, matchedInside, matchedOutside] = sides[index].map(total);
    const logOddsRatio = (a: typeof whole, b: typeof whole) => a.log - b.log - (a.logPrior - b.logPrior);
    return {
      term: term.name,
      logBf: logOddsRatio(inside, outside),
      logMatchedBf: logOddsRatio(matchedInside, matchedOutside),
      prior: Math.exp(inside.logPrior - whole.logPrior),
      posterior: Math.min(1, Math.exp(inside.log - whole.log)),
      error: Math.max(Math.hypot(inside.error, outside.error), Math.hypot(matchedInside.error, matchedOutside.error)),
      note: noteOnTerm(engine, term),
    };
  });
  return { ...whole, entries, inclusions, modelCount: bySet.size };
}

/** The main effects of a screening design give too many models to list, but their sums are still exact. */
function compareBySums(engine: Engine, factors: BayesFactors, logPriorOf: (count: number) => number): Compared {
  const { held, optional, marginal } = factors;
  const areSeparate =
    optional.length < 100 &&
    optional.every((term) => !optional.some((other) => other !== term && contains(term, other)));
  if (!marginal?.sumOver || !areSeparate) throw tooManyModels(optional);
  const sums = marginal.sumOver(held, optional, logPriorOf);
  const count = optional.length;
  const logChoices = (size: number) => -Math.log(count) - logBeta(size + 1, count - size);
  const [priorOutside, priorInside] = [0, 1].map((own) =>
    logSumExp(indices(count).map((size) => logChoices(size) + logPriorOf(size + own))),
  );
  const logistic = (logOdds: number) => 1 / (1 + Math.exp(-logOdds));
  const logOdds = sums.map(({ inside, outside }) => inside - outside);
  const inclusions = optional.map((term, i): Inclusion => {
    const logBf = logOdds[i] - (priorInside - priorOutside);
    const prior = logistic(priorInside - priorOutside);
    return {
      term: term.name,
      logBf,
      logMatchedBf: logBf,
      prior,
      posterior: logistic(logOdds[i]),
      error: 0,
      note: noteOnTerm(engine, term),
    };
  });

  const doubtful = indices(count)
    .sort((a, b) => Math.abs(logOdds[a]) - Math.abs(logOdds[b]))
    .slice(0, LISTED_DOUBTFUL_TERMS);
  const models = indices(2 ** doubtful.length).map((set) =>
    optional.filter((_, i) => (doubtful.includes(i) ? set & (1 << doubtful.indexOf(i)) : logOdds[i] > 0)),
  );
  return {
    entries: [[], ...models.filter((terms) => terms.length)].map((terms) => ({
      terms,
      logPrior: logPriorOf(terms.length),
      ...factors.of(terms),
    })),
    log: logSumExp([sums[0].inside, sums[0].outside]) - marginal.logNull,
    logPrior: logSumExp([priorInside, priorOutside]),
    inclusions,
    modelCount: 2 ** count,
  };
}

function noInclusion(term: string, note: string): Inclusion {
  return { term, logBf: null, logMatchedBf: null, prior: null, posterior: null, error: 0, note };
}

/** Compares all the models that hold the margins of their terms. A term that blocks confound belongs to the null. */
export function compareModels(engine: Engine, method: BayesFactorMethod, onProgress?: Progress): ModelComparison {
  const factors = bayesFactors(engine, method);
  const { held, optional } = factors;
  const logPriors = indices(optional.length + 1).map((count) =>
    logModelPrior(method.modelPrior, count, optional.length),
  );
  const logPriorOf = (count: number) => logPriors[count];
  const candidates = listCandidates(optional);
  const { entries, inclusions, modelCount, ...whole } = candidates
    ? compareAll(engine, factors, candidates, logPriorOf, onProgress)
    : compareBySums(engine, factors, logPriorOf);

  const notes = new Map(optional.map((term) => [term, noteOnTerm(engine, term)]));
  const hasNotes = [...notes.values()].some(Boolean);
  const listing = candidates
    ? ""
    : `The ${entries.length - 1} other models here are among the best of 2^${optional.length}`;
  const nullNote = [held.length ? `Every model holds ${held.map(({ name }) => name).join(" + ")}` : "", listing]
    .filter(Boolean)
    .join(". ");
  const models = entries.map((entry): ModelResult => {
    const { terms, logBf10, error, problem, logPrior } = entry;
    return {
      terms: terms.map(({ name }) => name),
      logBf10,
      prior: logBf10 === null ? null : Math.exp(logPrior - whole.logPrior),
      posterior: logBf10 === null ? null : Math.min(1, Math.exp(logWeight(entry) - whole.log)),
      error,
      note: terms.length ? problem || (hasNotes && terms.map((term) => notes.get(term)).find(Boolean)) || "" : nullNote,
    };
  });
  const omitted = engine.omitted.map((omission) => ({
    terms: [...optional.filter((term) => contains(omission.term, term)), omission.term].map(({ name }) => name),
    note: `${omission.term.name} cannot be estimated: ${whyOmitted(engine.model, omission)}`,
  }));
  return {
    method: describeMethod(method),
    nullTerms: held.map(({ name }) => name),
    models: [
      ...models.sort((a, b) => (b.logBf10 ?? -Number.MAX_VALUE) - (a.logBf10 ?? -Number.MAX_VALUE)),
      ...omitted.map((model) => ({ ...model, logBf10: null, prior: null, posterior: null, error: 0 })),
    ],
    inclusions: [...inclusions, ...omitted.map(({ terms, note }) => noInclusion(terms[terms.length - 1], note))],
    modelCount,
  };
}
