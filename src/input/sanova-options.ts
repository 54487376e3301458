import type { Factor } from "../design/design";
import { quote } from "../design/refusal";
import type { Term } from "../design/terms";
import type { ContrastChoice, DfCondition, SanovaModel, Smoothing } from "../sanova/model";
import type { ErrorPrior, GroupPrior } from "../shrinkage/model";
import { refuser } from "./design-options";
import { findFactor, findTerm } from "./names";
import { cellNumber } from "./numbers";
import { splitList, splitOutsideQuotes, squeeze, unquote } from "./option-text";
import { optionRefusal, pickValue, type OptionEntry, type Options } from "./options";

const FLAT = { kind: "flat" } as const;
const PARAMETERS = { flat: 0, jeffreys: 0, beta: 2, gamma: 2, twopoint: 1 };
const EXAMPLES = {
  flat: "flat",
  jeffreys: "jeffreys",
  beta: "beta(0.5,0.5)",
  gamma: "gamma(0.001,0.001)",
  twopoint: "twopoint(0.001)",
};
/** The powers that the quadrature has been checked over. */
const SHAPES = { least: 1e-6, most: 1000 };

/** Numbers in a list are split at commas, or at semicolons where commas mark decimals. */
function numberList(text: string): number[] {
  return text.split(text.includes(";") ? ";" : text.includes(",") ? "," : /\s+/).map(cellNumber);
}

function parsePrior<Kind extends keyof typeof PARAMETERS>(entry: OptionEntry, kinds: Kind[]): [Kind, number[]] {
  const [, name, inside] = /^(.*?)(?:\((.*)\))?$/s.exec(squeeze(entry.value)) as RegExpExecArray;
  const kind = pickValue(entry, kinds, name.replace("-", ""));
  const numbers = !inside ? [] : PARAMETERS[kind] === 1 ? [cellNumber(inside)] : numberList(inside);
  if (numbers.length !== PARAMETERS[kind] || !numbers.every((value) => value > 0)) {
    throw optionRefusal(
      entry,
      `${kind} takes ${["no numbers", "one positive number", "two positive numbers"][PARAMETERS[kind]]}, as in ${EXAMPLES[kind]}.`,
    );
  }
  const shapes = numbers.slice(0, kind === "beta" ? 2 : kind === "gamma" ? 1 : 0);
  if (shapes.some((shape) => shape < SHAPES.least || shape > SHAPES.most)) {
    throw optionRefusal(entry, `a shape of the ${kind} prior must lie between ${SHAPES.least} and ${SHAPES.most}.`);
  }
  if (numbers.some((value) => value < 1e-100 || value > 1e100))
    throw optionRefusal(entry, "its numbers must lie between 1E-100 and 1E+100.");
  return [kind, numbers];
}

function groupPrior(entry: OptionEntry | undefined): GroupPrior {
  if (!entry) return FLAT;
  const [kind, [a, b]] = parsePrior(entry, ["flat", "beta", "gamma", "twopoint"]);
  return kind === "flat" ? FLAT : kind === "twopoint" ? { kind, xi: a } : { kind, a, b };
}

function errorPrior(entry: OptionEntry | undefined): ErrorPrior {
  if (!entry) return FLAT;
  const [kind, [a, b]] = parsePrior(entry, ["flat", "jeffreys", "gamma"]);
  return kind === "gamma" ? { kind, a, b } : { kind };
}

function smoothing(entry: OptionEntry): Smoothing {
  const labels = splitList(entry.value);
  return labels.length > 1 ? labels : pickValue(entry, ["joint", "separate", "none", "drop"] as const);
}

function contrasts(entry: OptionEntry): ContrastChoice {
  if (!/\d/.test(entry.value)) return pickValue(entry, ["helmert", "polynomial"] as const);
  const weights = entry.value.split("|").map((contrast) => numberList(contrast.replace(/[()]/g, "").trim()));
  if (!weights.flat().every((weight) => Math.abs(weight) < 1e100)) {
    throw optionRefusal(entry, `${quote(entry.value)} is not a set of contrasts. Write them as in 1,-1,0 | 1,1,-2.`);
  }
  return weights;
}

function condition(entry: OptionEntry, factors: readonly Factor[]): DfCondition {
  const [, cap, amount] = /^(<=|≤|=?)(.*)$/s.exec(entry.value) as RegExpExecArray;
  const df = cellNumber(amount);
  if (!(df >= 0))
    throw optionRefusal(
      entry,
      `${quote(entry.value)} is not a number of DF. Write 6.75 to fix them, or <=6.75 to cap them.`,
    );
  const members = splitOutsideQuotes(entry.target, "+").map((member) => {
    const [term, group] = splitOutsideQuotes(member, "[");
    return { term: findTerm(term, factors, refuser(entry)), group: group && unquote(group.replace(/\s*]$/, "")) };
  });
  return { members, relation: cap === "<=" || cap === "≤" ? "<=" : "=", df };
}

export function readSanovaModel(factors: readonly Factor[], options: Options): SanovaModel {
  const byTerm = <T>(key: string, parse: (entry: OptionEntry) => T) => {
    const values = new Map<Term, T>();
    for (const entry of options.targeted(key)) {
      const term =
        key === "contrasts"
          ? 1 << findFactor(entry.target, factors, refuser(entry))
          : findTerm(entry.target, factors, refuser(entry));
      if (values.has(term)) throw optionRefusal(entry, "it is given twice. Keep one.");
      values.set(term, parse(entry));
    }
    return values;
  };
  const chosenContrasts = byTerm("contrasts", contrasts);
  return {
    smoothing: options.choice("smooth", ["joint", "separate"]) ?? "joint",
    termSmoothing: byTerm("smooth", smoothing),
    prior: groupPrior(options.find("prior")),
    termPriors: byTerm("prior", groupPrior),
    errorPrior: errorPrior(options.find("error prior")),
    conditions: options.targeted("df").map((entry) => condition(entry, factors)),
    contrasts: factors.map((_, factor) => chosenContrasts.get(1 << factor) ?? "helmert"),
  };
}
