import { stage, type Progress } from "../design/progress";
import { orRefusal, Refusal } from "../design/refusal";
import { fitSanova, type SanovaFit } from "../sanova/fit";
import { describePrior, type SanovaModel } from "../sanova/model";
import type { GroupPrior } from "../shrinkage/model";
import { columnsOf, type Section } from "./report";
import { expectedDf } from "./sanova-tables";
import { listed } from "./wording";

/** The priors that Hodges, Cui, Sargent and Carlin (2007) compare. */
const PRIORS: GroupPrior[] = [
  { kind: "flat" },
  { kind: "beta", a: 0.5, b: 0.5 },
  { kind: "gamma", a: 0.001, b: 0.001 },
  { kind: "twopoint", xi: 0.001 },
];

/** E(DF|y) under each of the other usual priors that gives an answer. */
export function priorSensitivity(fit: SanovaFit, onProgress: Progress): Section[] {
  const { layout, model, plan } = fit;
  if (!plan.groups.length) return [];
  const otherError = model.errorPrior.kind === "flat" ? "jeffreys" : "flat";
  const variants: { name: string; model: SanovaModel }[] = [
    ...PRIORS.filter((prior) => plan.groups.some((group) => describePrior(group.prior) !== describePrior(prior))).map(
      (prior) => ({
        name: describePrior(prior),
        model: { ...model, prior, termPriors: new Map() },
      }),
    ),
    { name: `error prior ${otherError}`, model: { ...model, errorPrior: { kind: otherError } } },
  ];
  const fits = [{ name: "As run", fit }];
  const omitted = new Map<string, string[]>();
  variants.forEach(({ name, model: variant }, i) => {
    const result = orRefusal(() =>
      fitSanova(layout, variant, stage(onProgress, i / variants.length, (i + 1) / variants.length)),
    );
    if (!(result instanceof Refusal)) return void fits.push({ name, fit: result });
    const reason =
      result.code === "improper"
        ? "as the posterior is improper"
        : result.code === "numerical"
          ? "as the integration did not converge"
          : "as it does not suit this model";
    omitted.set(reason, [...(omitted.get(reason) ?? []), name]);
  });
  return [
    {
      kind: "table",
      title: "Prior sensitivity",
      note: [
        "E(DF|y) under other priors.",
        ...[...omitted].map(([reason, names]) => `Left out, ${reason}: ${listed(names)}.`),
      ].join(" "),
      table: {
        columns: columnsOf(["Term", "label"], ["DF", "count"], ...fits.map(({ name }) => [name, "fixed"] as const)),
        rows: plan.terms
          .filter((term) => term.groups.length)
          .map((term) => [term.name, term.columns.length, ...fits.map((other) => expectedDf(other.fit, term))]),
      },
    },
  ];
}
