import { Button, Checkbox } from "@fluentui/react-components";
import { Disclosure } from "../controls/disclosure";
import { SelectField, TextField } from "../controls/fields";
import { LongList } from "../controls/long-list";
import { conditionName, conditionRow, type DfCondition, findCondition } from "../state/df-conditions";
import type { TermProps } from "./term-row";

const MAX_CARRIED = 3;

export function DfConditionFields({ term, terms, options, earlier }: TermProps) {
  const existing = findCondition(options.rows, term.name);
  const condition = existing ?? { members: [term.name], atMost: false, df: String(term.df / 2) };
  const { members } = condition;
  const change = (changes: Partial<DfCondition> | null) =>
    options.set([
      [conditionName(members), undefined],
      ...(changes ? [conditionRow({ ...condition, ...changes })] : []),
    ]);
  const partners = terms
    .map(({ name }) => name)
    .filter((name) => name !== term.name && (members.includes(name) || !findCondition(options.rows, name)));

  return (
    <>
      <SelectField
        label={`DF condition on ${term.name}`}
        value={!existing ? "free" : existing.atMost ? "capped" : "fixed"}
        choices={[
          ["free", "None: the data decide"],
          ["fixed", "Total DF fixed"],
          ["capped", "Total DF capped"],
        ]}
        onChange={(choice) => change(choice === "free" ? null : { atMost: choice === "capped" })}
      />
      {existing && (
        <TextField
          type="number"
          label={`Total DF of ${members.join(" + ")}`}
          value={existing.df}
          onChange={(df) => change({ df })}
        />
      )}
      {earlier.slice(-MAX_CARRIED).map(({ sheet, report }) => {
        const fitted = report.terms.filter(({ name }) => members.includes(name));
        const df = fitted.reduce((total, { expectedDf }) => total + expectedDf, 0);
        return (
          fitted.length === members.length && (
            <Button key={sheet.id} size="small" onClick={() => change({ df: String(df) })}>
              {`Use E(DF|y) = ${df.toFixed(4)} from “${sheet.name}”`}
            </Button>
          )
        );
      })}
      {existing && partners.length > 0 && (
        <Disclosure title="Share the total with other terms">
          <LongList items={partners} noun="terms to share with" nameOf={String}>
            {(name) => (
              <Checkbox
                key={name}
                label={name}
                checked={members.includes(name)}
                onChange={(_, { checked }) =>
                  change({ members: checked ? [...members, name] : members.filter((member) => member !== name) })
                }
              />
            )}
          </LongList>
        </Disclosure>
      )}
    </>
  );
}
