import { Checkbox } from "@fluentui/react-components";
import { useState } from "react";
import { writeReport } from "../../excel/report-sheet";
import { sideBySideReport } from "../../report/side-by-side";
import { Disclosure } from "../controls/disclosure";
import { TaskButton } from "../controls/task-button";
import { illustrator } from "../state/illustrate";
import type { Task } from "../state/use-task";
import type { NumberedRun } from "./numbered-runs";
import { ReportView } from "./report-view";

interface Props {
  runs: NumberedRun[];
  task: Task;
}

export function SideBySide(props: Props) {
  return (
    <Disclosure title="Side by side" detail={`${props.runs.length} runs on these data`}>
      <Comparison {...props} />
    </Disclosure>
  );
}

function Comparison({ runs, task }: Props) {
  const [leftOut, setLeftOut] = useState<number[]>([]);
  const chosen = runs.filter(({ number }) => !leftOut.includes(number));
  const report = chosen.length > 1 && sideBySideReport(chosen);
  return (
    <>
      <div className="buttons">
        {runs.map(({ number }) => (
          <Checkbox
            key={number}
            label={`Run ${number}`}
            checked={!leftOut.includes(number)}
            onChange={(_, { checked }) =>
              setLeftOut(checked ? leftOut.filter((other) => other !== number) : [...leftOut, number])
            }
          />
        ))}
      </div>
      {report ? (
        <>
          <ReportView report={report} />
          <TaskButton
            onClick={() =>
              task.start(async (stage) => {
                const sheet = await writeReport(
                  "Side by side",
                  await illustrator()(report, stage("Drawing the figures").signal),
                  stage("Writing the sheet"),
                );
                return `Written to the sheet “${sheet.name}”.`;
              })
            }
          >
            Write them to a sheet
          </TaskButton>
        </>
      ) : (
        <p>Choose two or more.</p>
      )}
    </>
  );
}
