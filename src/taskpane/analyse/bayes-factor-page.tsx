import { isOneWay } from "../../excel/portable-sheet";
import { Disclosure } from "../controls/disclosure";
import { SelectField, TextField } from "../controls/fields";
import { TaskButton } from "../controls/task-button";
import { OrderField, type PageProps } from "./design-fields";

export function BayesFactorPage({ reading, options, writePortable }: PageProps & { writePortable(): void }) {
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
