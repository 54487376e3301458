import { Checkbox } from "@fluentui/react-components";
import { useState } from "react";
import { writeReport } from "../../excel/report-sheet";
import type { SanovaReport } from "../../report/report";
import { sideBySideReport } from "../../report/side-by-side";
import { Disclosure } from "../controls/disclosure";
import { TaskButton } from "../controls/task-button";
import { illustrate, type Run } from "../state/run-analysis";
import type { Task } from "../state/use-task";
import { ReportView } from "./report-view";

interface Props {
  runs: Run<SanovaReport>[];
  task: Task;
}

export function SideBySide(props: Props) {
  return (
    <Disclosure title="Side by side" detail={`${props.runs.length} analyses of these data`}>
      <Comparison {...props} />
    </Disclosure>
  );
}

function Comparison({ runs, task }: Props) {
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const chosen = runs.filter(({ sheet }) => !leftOut.includes(sheet.id));
  const report =
    chosen.length > 1 && sideBySideReport(chosen.map(({ sheet, report }) => ({ name: sheet.name, report })));
  return (
    <>
      <div className="buttons">
        {runs.map(({ sheet: { id, name } }) => (
          <Checkbox
            key={id}
            label={name}
            checked={!leftOut.includes(id)}
            onChange={(_, { checked }) =>
              setLeftOut(checked ? leftOut.filter((other) => other !== id) : [...leftOut, id])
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
                  await illustrate(report, stage),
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
