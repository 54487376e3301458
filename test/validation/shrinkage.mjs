import { worksheetFunctions as fn } from "../../dist/package/index.js";
import cells from "../support/cells.js";
import { table } from "../support/markdown.mjs";
import simulation from "../support/simulate.js";
import { cellMeans, columnsOf, covers, isInteraction } from "./factorial.mjs";
import { average, meanAndError, repeat } from "./summary.mjs";

const PRIORS = ["flat", "beta(0.5,0.5)", "gamma(0.001,0.001)", "twopoint(0.001)"];
/** Each scenario is the number of live interaction contrasts and their size, in standard errors. */
const DESIGNS = [
  { name: "2×2×2, 6 replicates", sizes: [2, 2, 2], replicates: 6, dataSets: 300, few: 1, many: 4 },
  { name: "2×2, 2 replicates", sizes: [2, 2], replicates: 2, dataSets: 300, few: 1, many: 1 },
  { name: "2×4×8, unreplicated", sizes: [2, 4, 8], replicates: 1, dataSets: 100, few: 4, many: 26 },
];

/** Least squares with t intervals, which is what Jeffreys's prior gives when nothing is smoothed. */
function classical(data, terms, isKept) {
  return fn["SANOVA.MEANS"](...data, [
    ["error prior", "jeffreys"],
    ...terms.map((term) => [`smooth ${term}`, isKept(term) ? "none" : "drop"]),
  ]);
}

function methodsFor(terms, replicates) {
  const observedMeans = ([range]) => [["Mean"], ...range];
  const dropping = (data) => {
    const tests = cells.keyed(fn.ANOVATABLE(...data));
    return classical(data, terms, (term) => tests[term]?.p < 0.05);
  };
  const smoothing = ["flat", "jeffreys"].flatMap((error) =>
    PRIORS.map((prior) => [
      `${prior}, error ${error}`,
      (data) => fn["SANOVA.MEANS"](...data, `smooth=separate; prior=${prior}; error prior=${error}`),
    ]),
  );
  return [
    ["No smoothing", replicates > 1 ? (data) => classical(data, terms, () => true) : observedMeans],
    ["Dropping at p > 0.05", dropping],
    ...smoothing,
  ];
}

/** Mean squared error, as a share of the observed cell means' variance, and coverage in percent. */
function score(method, trials, replicates) {
  try {
    const results = trials.map(({ data, truth }) => ({ truth, rows: cells.records(method(data)) }));
    const over = (measure) =>
      results.map(({ truth, rows }) => average(rows.map((row, cell) => measure(row, truth[cell]))));
    const error = meanAndError(
      over((row, truth) => replicates * (row.Mean - truth) ** 2),
      2,
    );
    return `${error}; ${"Lower" in results[0].rows[0] ? `${meanAndError(over(covers), 1)}%` : "no interval"}`;
  } catch (error) {
    if (error.code === "improper") return "improper";
    throw error;
  }
}

export function validateShrinkage() {
  const random = simulation.generator(2);
  for (const { name, sizes, replicates, dataSets, few, many } of DESIGNS) {
    const columns = columnsOf(sizes);
    const interactions = columns.filter(isInteraction);
    const standardError = 1 / Math.sqrt(columns.length * replicates);
    const scenarios = [
      ["None live", 0, 0],
      [`${few} live, large error`, few, 2],
      [`${few} live`, few, 4],
      ...(many > few ? [[`${many} live`, many, 4]] : []),
    ];
    const trials = scenarios.map(([, live, size]) =>
      repeat(dataSets, () => {
        const chosen = random.shuffle(interactions).slice(0, live);
        const truth = cellMeans(
          columns,
          columns.map((column) => (chosen.includes(column) ? random.pick([-size, size]) * standardError : 0)),
        );
        return { truth, data: simulation.simulate(random, sizes, replicates, (_, cell) => truth[cell]) };
      }),
    );
    const row = table(`${name} (${dataSets} data sets)`, "Method", ...scenarios.map(([label]) => label));
    const terms = [...new Set(interactions.map(({ term }) => term))];
    for (const [label, method] of methodsFor(terms, replicates))
      row(label, ...trials.map((scenario) => score(method, scenario, replicates)));
  }
}
