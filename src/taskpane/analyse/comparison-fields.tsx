import { SelectField } from "../controls/fields";
import { OptionSelect } from "../controls/option-fields";
import { MAX_LISTED_LEVELS, type PageProps } from "./design-fields";

const asChoice = (value: string | number) => [String(value), String(value)] as const;

export function ComparisonFields({ reading: { factors }, options }: PageProps) {
  const compared = factors.find(({ name }) => name === options.get("compare"));
  const othersThan = (name: string) => factors.map((factor) => factor.name).filter((other) => other !== name);

  function compare(name: string) {
    const levels = factors.find((factor) => factor.name === name)?.levels;
    options.set([
      ["compare", levels && name],
      ["compare first", levels?.[0]],
      ["compare second", levels?.[1]],
      ["compare by", levels && othersThan(name)[0]],
    ]);
  }

  return (
    <>
      <SelectField
        label="Compare two levels of"
        value={options.get("compare") ?? ""}
        choices={[["", "Choose for me"], ...factors.map(({ name }) => asChoice(name))]}
        onChange={compare}
      />
      {compared && (
        <>
          <div className="columns">
            {[
              ["compare first", "First level"],
              ["compare second", "Minus level"],
            ].map(([name, label]) => (
              <SelectField
                key={name}
                label={label}
                value={options.get(name) ?? ""}
                choices={compared.levels.slice(0, MAX_LISTED_LEVELS).map(asChoice)}
                onChange={(level) => options.set([[name, level]])}
              />
            ))}
          </div>
          <OptionSelect
            options={options}
            name="compare by"
            label="At each level of"
            choices={[["", "No factor: overall"], ...othersThan(compared.name).map(asChoice)]}
          />
        </>
      )}
    </>
  );
}
