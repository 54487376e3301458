import { columnsOf, type Report, type SanovaReport } from "./report";

/** E(DF|y) from several analyses of the same data. */
export function sideBySideReport(analyses: readonly { name: string; report: SanovaReport }[]): Report {
  const dfs = new Map(analyses.flatMap(({ report }) => report.terms.map(({ name, df }) => [name, df] as const)));
  const expected = analyses.map(
    ({ report }) => new Map(report.terms.map(({ name, expectedDf }) => [name, expectedDf])),
  );
  return {
    title: "Smoothed analyses side by side",
    summary: [
      "E(DF|y) is the posterior mean of the degrees of freedom that a term keeps in the fit. Each analysis has its options on its own sheet.",
    ],
    sections: [
      {
        kind: "table",
        title: "E(DF|y) in each analysis",
        table: {
          columns: columnsOf(
            ["Term", "label"],
            ["DF", "count"],
            ...analyses.map(({ name }) => [name, "fixed"] as const),
          ),
          rows: [...dfs].map(([term, df]) => [term, df, ...expected.map((values) => values.get(term) ?? "")]),
        },
      },
    ],
  };
}
