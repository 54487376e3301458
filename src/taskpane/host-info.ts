import { Utilities } from "@microsoft/office-js-helpers";
import packageJson from "../../package.json";

/** Each requirement set, with a minor version beyond any released so far. */
const REQUIREMENT_SETS = { ExcelApi: 30, SharedRuntime: 5, CustomFunctionsRuntime: 10 };

/** The only user of office-js-helpers, which is large and archived: import this file lazily. */
export function hostInfo(): [string, string][] {
  return [
    ["Add-in", packageJson.version],
    ["Host", Utilities.host],
    ["Platform", Utilities.platform],
    ["Office", Office.context.diagnostics?.version ?? "unknown"],
    ...Object.entries(REQUIREMENT_SETS).map(([name, highest]): [string, string] => {
      const versions = Array.from({ length: highest }, (_, index) => `1.${highest - index}`);
      return [
        name,
        versions.find((candidate) => Office.context.requirements.isSetSupported(name, candidate)) ?? "none",
      ];
    }),
  ];
}
