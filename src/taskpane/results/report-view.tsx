import type { Report } from "../../report/report";
import { Disclosure } from "../controls/disclosure";
import { FigureView } from "./figure-view";
import { TableView } from "./table-view";

/** The summary, the first table and the figures are open; the other tables open on a click. */
export function ReportView({ report: { summary, sections } }: { report: Report }) {
  const firstTable = sections.findIndex(({ kind }) => kind === "table");
  return (
    <>
      {summary.map((paragraph, index) => (
        <p key={index}>{paragraph}</p>
      ))}
      <div>
        {sections.map((section, index) =>
          section.kind === "figure" ? (
            <Disclosure key={index} title={section.figure.title} startsOpen>
              <FigureView figure={section.figure} />
            </Disclosure>
          ) : (
            <Disclosure key={index} title={section.title} startsOpen={index === firstTable}>
              <TableView title={section.title} table={section.table} />
              {section.note && <p className="muted">{section.note}</p>}
            </Disclosure>
          ),
        )}
      </div>
    </>
  );
}
