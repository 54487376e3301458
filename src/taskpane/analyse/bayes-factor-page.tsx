import { Checkbox } from "@fluentui/react-components";
import { isOneWay } from "../../excel/portable-sheet";
import { Disclosure } from "../controls/disclosure";
import { SelectField, TextField } from "../controls/fields";
import { TaskButton } from "../controls/task-button";
import { OrderField, type PageProps } from "./design-fields";

interface Props extends PageProps {
  live: boolean;
  setLive(live: boolean): void;
  writePortable(): void;
}

export function BayesFactorPage({ reading, options, live, setLive, writePortable }: Props) {
  const method = options.get("method") ?? "closed";
  return (
    <>
      <p className="muted">Weighs the evidence that the means differ, for each model and each term.</p>
      <SelectField
        label="Method"
        hint="The sheet also sets the three side by side."
        value={method}
        choices={[
          ["closed", "Closed form (Maruyama)"],
          ["jzs", "JZS, as in JASP"],
          ["bic", "BIC approximation"],
        ]}
        onChange={(chosen) =>
          options.set([
            ["method", chosen],
            ["scale", chosen === "jzs" ? "0.5" : undefined],
          ])
        }
      />
      {method === "jzs" && (
        <TextField
          type="number"
          label="Scale of the prior"
          value={options.get("scale") ?? "0.5"}
          onChange={(scale) => options.set([["scale", scale]])}
        />
      )}
      <OrderField reading={reading} options={options} />
      {reading.formulaAreas ? (
        <Checkbox
          label="Write live formulas instead of values"
          checked={live}
          onChange={(_, { checked }) => setLive(checked === true)}
        />
      ) : (
        <p className="muted">
          Live and portable formulas need a row an observation or a column a group, with the factors&apos; columns side
          by side, no filter and no dates as levels.
        </p>
      )}
      {isOneWay(reading) && (
        <Disclosure title="For readers without the add-in">
          <p>
            Writes the closed-form Bayes factor in Excel&apos;s own functions, which stay live in any copy of the
            workbook.
          </p>
          <TaskButton onClick={writePortable}>Write portable formulas</TaskButton>
        </Disclosure>
      )}
    </>
  );
}
