import { Link } from "@fluentui/react-components";
import { useEffect, useRef, useState } from "react";
import { showSheet } from "../../excel/sheet-data";
import { SelectField } from "../controls/fields";
import { isSanovaRun, type Run } from "../state/run-analysis";
import type { Task } from "../state/use-task";
import { ReportView } from "./report-view";
import { SideBySide } from "./side-by-side";

export function ResultsView({ runs, task }: { runs: Run[]; task: Task }) {
  const [chosenId, choose] = useState<string>();
  const run = runs.find(({ sheet }) => sheet.id === chosenId) ?? runs.at(-1);
  const heading = useRef<HTMLHeadingElement>(null);
  // A run ends by showing this view, which takes away the button that had the focus.
  useEffect(() => {
    if (document.activeElement === document.body) heading.current?.focus();
  }, []);

  if (!run)
    return <p>Run an analysis to see its results here. Earlier ones are on their sheets, listed under “Saved”.</p>;
  const alike = runs.filter(isSanovaRun).filter(({ fingerprint }) => fingerprint === run.fingerprint);
  return (
    <>
      <h2 ref={heading} tabIndex={-1}>
        {run.report.title}
      </h2>
      {runs.length > 1 && (
        <SelectField
          inline
          label="Analysis"
          value={run.sheet.id}
          choices={runs.map(({ sheet }) => [sheet.id, sheet.name])}
          onChange={choose}
        />
      )}
      <Link onClick={() => showSheet(run.sheet.id).catch(task.fail)}>{`Go to the sheet “${run.sheet.name}”`}</Link>
      {isSanovaRun(run) && alike.length > 1 && <SideBySide runs={alike} task={task} />}
      <ReportView key={run.sheet.id} report={run.report} />
    </>
  );
}
