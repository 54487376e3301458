import { groupBy } from "../design/cells";
import type { Factor, Grouping } from "../design/design";
import type { Model } from "../design/model";
import { liesWithin, type Units } from "../design/nesting";
import { countCodes, cross, type Partition } from "../design/partition";
import { formatCount } from "../design/refusal";
import { isSlope } from "../design/terms";
import { withinSubjectFactors } from "../design/units";
import { counted, listed } from "../design/wording";
import type { Engine } from "../engine/types";
import { maximum } from "../numeric/sums";

export const namesOf = (items: readonly { name: string }[]): string => listed(items.map(({ name }) => name));
export const withSize = ({ name, size }: Grouping & Partition): string => `${name} (${formatCount(size)})`;

function constantFactors({ design }: Model, { constant }: Units): Factor[] {
  return design.factors.filter((factor) => constant.has(factor));
}

/** Whether no unit has all the treatments that it could have, although some treatments vary inside it. */
function isIncomplete(model: Model, units: Units): boolean {
  const { treatments, cells } = model;
  const pairs = cross([units, treatments], cells.size);
  const seen = new Int32Array(pairs.size).fill(-1);
  pairs.codes.forEach((pair, cell) => (seen[pair] = units.codes[cell]));
  const possible = treatments.size / groupBy(cells, constantFactors(model, units)).size;
  return maximum(countCodes({ codes: seen, size: units.size })) < possible;
}

function describeSubjects({ design, cells }: Model, subject: Factor): string {
  const within = withinSubjectFactors(design, cells);
  const between = design.factors.filter((factor) => !within.includes(factor));
  const roles = [
    within.length ? `${namesOf(within)} within subjects` : "",
    between.length ? `${namesOf(between)} between subjects` : "",
  ];
  const factors = listed(roles.filter(Boolean));
  return `Repeated measures on ${counted(subject.levels.length, "subject")} (${subject.name})${factors && `, with ${factors}`}`;
}

/** Split, split-split and strip plots: every random term is a plot that has one level of some treatments. */
function describePlots(model: Model): string | null {
  const { random, design } = model;
  const factors = random.map((term) => constantFactors(model, term));
  const arePlots = random.length <= 2 && factors.every((own) => own.length > 0 && own.length <= design.factors.length);
  if (!random.length || !arePlots || factors[0].length === design.factors.length) return null;
  const [first, second] = random.map(
    (_, i) => `${namesOf(factors[i].filter((own) => !i || !factors[0].includes(own)))} on`,
  );
  if (!second) return `A split plot, with ${first} whole plots (${random[0].name})`;
  if (second === " on") return null;
  return liesWithin(random[1], random[0])
    ? `A split-split plot, with ${first} whole plots (${random[0].name}) and ${second} subplots (${random[1].name})`
    : `A strip plot, with ${first} one set of strips (${random[0].name}) and ${second} the other (${random[1].name})`;
}

function describeTreatments({ design: { factors, parents, covariates }, isFraction, treatments }: Model): string {
  const nested = factors.flatMap(({ name }, i) =>
    parents[i].length ? [`${name} nested in ${namesOf(parents[i].map((parent) => factors[parent]))}`] : [],
  );
  if (nested.length) return `A design with ${listed(nested)}`;
  if (isFraction)
    return `A fractional factorial with ${counted(treatments.size, "combination")} of ${factors.length} factors`;
  if (factors.length > 1) return `A ${factors.map(({ levels }) => levels.length).join(" × ")} factorial`;
  return factors.length ? "A one-way design" : covariates.length ? "A regression" : "A design with no treatments";
}

/** The design that was understood, in one sentence. */
export function designSentence({ model }: Engine): string {
  const { design, blocks, random, terms } = model;
  const plots = design.subject ? null : describePlots(model);
  const finest = blocks.at(-1);
  const otherRandom = plots ? [] : random.filter(({ within }) => !within);
  const byGroup = terms.filter((term) => isSlope(term) && term.factors.length);
  const adjusted = design.covariates.filter((_, i) => terms.some(({ covariate }) => covariate === i));
  const clauses = [
    design.subject ? describeSubjects(model, design.subject) : (plots ?? describeTreatments(model)),
    finest &&
      `in ${counted(finest.size, isIncomplete(model, finest) ? "incomplete block" : "block")} (${namesOf(blocks)})`,
    otherRandom.length && `with random effects of ${listed(otherRandom.map(withSize))}`,
    adjusted.length && `${design.factors.length ? "adjusted for" : "on"} ${namesOf(adjusted)}`,
    byGroup.length && `with slopes that may differ (${namesOf(byGroup)})`,
  ];
  return `${clauses.filter(Boolean).join(", ")}.`;
}
