import { Checkbox } from "@fluentui/react-components";
import { formatCount } from "../../design/refusal";
import { quoteName } from "../../design/terms";
import type { LayoutKind } from "../../input/sheet-source";
import type { Preview } from "../../report/preview";
import { type Choices, SelectField } from "../controls/fields";
import { LongList } from "../controls/long-list";
import { OptionSelectOrOwn } from "../controls/option-fields";
import { changeOptions, type Options, withoutFactorOptions } from "../state/options";
import { assignRole, type Role, roleMap } from "../state/roles";
import type { Setup } from "../state/setup";

const LAYOUTS: Record<LayoutKind, string> = {
  long: "A row an observation",
  columns: "A column a group",
  "two-way": "Rows by columns",
  "two-headers": "Two header rows",
  repeated: "A row a person",
};

interface Props {
  setup: Setup;
  preview: Preview;
  options: Options;
  change(changes: Partial<Setup>): void;
}

export function ColumnRoles({ setup, preview, options, change }: Props) {
  // The user's own arrangement shows at once; one without values is completed by the preview.
  const arrangement = setup.arrangement?.values.length ? setup.arrangement : preview.arrangement;
  const roles = { arrangement, options: setup.options };
  // A layout may imply a subject that the user never named.
  const shown = roleMap({ arrangement, options: changeOptions(preview.reading?.options ?? [], setup.options) });
  const columns = preview.columns.map(({ name }) => name);
  const roleChoices: Choices<Role> = [
    ["values", arrangement.layout === "long" ? "Response" : "Values"],
    ["factor", "Factor"],
    ["block", "Block"],
    ["subject", "Subject"],
    ["unused", "Not used"],
  ];
  const hiddenCount = setup.data.grid.hiddenRows.length;
  return (
    <>
      <SelectField
        inline
        label="Layout"
        value={arrangement.layout}
        choices={[...new Set([...preview.layouts, arrangement.layout])].map((layout) => [layout, LAYOUTS[layout]])}
        onChange={(layout) =>
          change({
            arrangement: { layout, values: [], labels: [], rows: arrangement.rows },
            options: changeOptions(withoutFactorOptions(setup.options), [
              ["block", undefined],
              ["subject", undefined],
            ]),
          })
        }
      />
      <div role="group" aria-label="The part that each column plays" className="stack roles">
        <LongList items={columns} noun="columns" nameOf={String}>
          {(column) => (
            <SelectField
              key={column}
              inline
              label={column}
              value={shown.get(column) ?? "unused"}
              choices={roleChoices}
              onChange={(role) => change(assignRole(roles, columns, column, role))}
            />
          )}
        </LongList>
      </div>
      {hiddenCount > 0 && (
        <Checkbox
          label={`Include the hidden or filtered rows (${formatCount(hiddenCount)})`}
          checked={arrangement.rows === "all"}
          onChange={(_, { checked }) => change({ arrangement: { ...arrangement, rows: checked ? "all" : "visible" } })}
        />
      )}
      {arrangement.labels.length > 1 && (
        <Strata
          options={options}
          labels={arrangement.labels}
          blocks={arrangement.labels.filter((column) => shown.get(column) === "block")}
        />
      )}
    </>
  );
}

function Strata({ options, labels, blocks }: { options: Options; labels: string[]; blocks: string[] }) {
  const factors = labels.filter((label) => !blocks.includes(label));
  const wholePlots = blocks.flatMap((block) =>
    factors.map(
      (factor) => [`${quoteName(block)}:${quoteName(factor)}`, `Split plot: ${factor} on whole plots`] as const,
    ),
  );
  return (
    <OptionSelectOrOwn
      inline
      options={options}
      name="strata"
      label="Error strata"
      choices={[["none", "One error term"], ...wholePlots]}
      own={{
        choice: "Other…",
        label: "Further error terms",
        hint: "Columns crossed with colons; several terms parted by commas, as in B:V, B:V:N.",
        start: labels.slice(0, 2).map(quoteName).join(":"),
      }}
    />
  );
}
