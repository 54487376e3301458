import type { OptionRow } from "../../design/refusal";

/** An option such as `df A:B + A:C` = `<=6.75`. The DF stay text while they are being typed. */
export interface DfCondition {
  members: string[];
  atMost: boolean;
  df: string;
}

export const conditionName = (members: string[]) => `df ${members.join(" + ")}`;

export function conditionRow({ members, atMost, df }: DfCondition): OptionRow {
  return [conditionName(members), atMost ? `<=${df}` : df];
}

export function findCondition(rows: OptionRow[], term: string): DfCondition | undefined {
  return rows
    .filter(([name]) => name.startsWith("df "))
    .map(([name, value]) => ({
      members: (name.slice("df ".length).match(/(?:"[^"]*"|[^+"])+/g) ?? []).map((member) => member.trim()),
      atMost: String(value).startsWith("<="),
      df: String(value).replace(/^<=\s*/, ""),
    }))
    .find(({ members }) => members.includes(term));
}
