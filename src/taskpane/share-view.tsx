import { useState } from "react";
import { counted } from "../report/wording";
import { findAddInFormulas, type FormulaCell } from "../excel/sharing/add-in-formulas";
import { freezeFormulas } from "../excel/sharing/freeze";
import { countFrozenFormulas, restoreFormulas, type Unrestored } from "../excel/sharing/restore";
import { cellAddress } from "../input/address";
import { LongList } from "./controls/long-list";
import { Notice } from "./controls/notice";
import { TaskButton } from "./controls/task-button";
import { useLoaded } from "./state/use-loaded";
import type { Task } from "./state/use-task";

const formulas = (count: number) => counted(count, "formula");
const placeOf = ({ sheetName, row, column }: FormulaCell) => `${sheetName}!${cellAddress(row, column)}`;

export function ShareView({ task }: { task: Task }) {
  const [found, setFound] = useState<FormulaCell[]>([]);
  const [unrestored, setUnrestored] = useState<Unrestored[]>([]);
  const countAtFirst = useLoaded(countFrozenFormulas, task.fail) ?? 0;
  const [countSince, setFrozenCount] = useState<number>();
  const frozenCount = countSince ?? countAtFirst;

  const list = () =>
    task.start(async (stage) => {
      const cells = await findAddInFormulas(stage("Looking for formulas"));
      setFound(cells);
      return cells.length > 0
        ? `Found ${formulas(cells.length)}.`
        : "No formula needs the add-in. The workbook is ready to share.";
    });
  const freeze = () =>
    task.start(async (stage) => {
      stage("Turning formulas into values", { cancellable: false });
      await freezeFormulas(found);
      setFound([]);
      setFrozenCount(frozenCount + found.length);
      return `Turned ${formulas(found.length)} into values. The workbook is ready to share.`;
    });
  const restore = () =>
    task.start(async (stage) => {
      stage("Restoring formulas", { cancellable: false });
      const outcome = await restoreFormulas();
      setUnrestored(outcome.unrestored);
      setFrozenCount(outcome.unrestored.length);
      return `Restored ${formulas(outcome.restored)}.`;
    });

  return (
    <>
      <h2>Share this workbook</h2>
      <p>
        Anyone can read the result sheets. But the add-in&apos;s formulas show #NAME? to a reader who does not have it,
        so turn them into values first. You can restore them later.
      </p>
      <div className="buttons">
        <TaskButton primary={found.length === 0} onClick={list}>
          Prepare for sharing
        </TaskButton>
        {frozenCount > 0 && <TaskButton onClick={restore}>{`Restore ${formulas(frozenCount)}`}</TaskButton>}
      </div>
      {unrestored.map(({ address, formula, reason }) => (
        <Notice
          key={address}
          intent="warning"
          text={`${address} was not restored: ${reason}. Its formula was ${formula}`}
        />
      ))}
      {found.length > 0 && (
        <>
          <LongList items={found} noun="formulas" nameOf={(cell) => `${placeOf(cell)} ${cell.formula}`}>
            {(cell) => (
              <p key={placeOf(cell)}>
                <strong>{placeOf(cell)}</strong> <code>{cell.formula}</code>
              </p>
            )}
          </LongList>
          <TaskButton primary onClick={freeze}>{`Turn ${formulas(found.length)} into values`}</TaskButton>
        </>
      )}
    </>
  );
}
