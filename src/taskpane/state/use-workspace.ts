import { useEffect, useRef, useState } from "react";
import { Refusal } from "../../design/refusal";
import { areaAddress } from "../../excel/address";
import { type Example, insertExample } from "../../excel/examples";
import { isOneWay, writePortableSheet } from "../../excel/portable-sheet";
import { type DataRange, readData, readSelection, selectCells, type SheetData } from "../../excel/sheet-data";
import { type TrackedRange, trackRange } from "../../excel/tracked-range";
import type { Cell } from "../../input/cell";
import type { Preview } from "../../report/preview";
import { evaluateFormula } from "../../worker/formulas";
import type { MainResult } from "./main-result";
import type { NextStep } from "./next-steps";
import { speltAsInData } from "./option-spelling";
import { changeOptions, dataOptions } from "./options";
import { isSameGrid, type Run, runAnalysis, settledReading } from "./run-analysis";
import { describeAddedColumn, loadSetup, previewOf, type Setup } from "./setup";
import type { Stage, Task } from "./use-task";

const READING = "Reading the data";

export type Workspace = ReturnType<typeof useWorkspace>;

/** The analysis being set up, the runs so far, and what the user can do with them. */
export function useWorkspace(task: Task, show: (view: "analyse" | "results") => void) {
  const [setup, setSetup] = useState<Setup | null>(null);
  const [previewed, setPreviewed] = useState<{ setup: Setup; preview: Preview } | null>(null);
  const [runs, setRuns] = useState<Run[]>([]);
  const [mainResult, setMainResult] = useState<MainResult | null>(null);
  const tracked = useRef<TrackedRange>(null);

  const { fail } = task;
  const isStale = setup !== null && previewed !== null && !readsAlike(setup, previewed.setup);
  useEffect(() => {
    if (!setup || !isStale) return undefined;
    let isWanted = true;
    previewOf(setup).then(
      (preview) => isWanted && setPreviewed({ setup, preview }),
      (error: unknown) => isWanted && fail(error),
    );
    return () => void (isWanted = false);
  }, [setup, isStale, fail]);

  async function adopt(next: Setup, stage: Stage): Promise<Preview> {
    const watch = stage(READING);
    const [range, preview] = await Promise.all([trackRange(next.data.range), previewOf(next, watch)]);
    tracked.current?.release();
    tracked.current = range;
    setSetup(next);
    setPreviewed({ setup: next, preview });
    return preview;
  }

  /** The data where they are now, after any rows and columns that were inserted or deleted. */
  async function readAgain({ data }: Setup, stage: Stage): Promise<SheetData> {
    const watch = stage(READING);
    return readData((await tracked.current?.locate()) ?? data.range, watch);
  }

  function startAfresh(read: (stage: Stage) => Promise<SheetData>, choices: Partial<Setup> = {}) {
    task.start(async (stage) => {
      const data = await read(stage);
      await adopt(
        { arrangement: null, options: [], kind: setup?.kind ?? "sanova", live: false, ...choices, data },
        stage,
      );
      return undefined;
    });
  }

  /** The sheet may have been edited since it was read, and a result must not describe cells that are no longer there. */
  async function refresh(current: Setup, stage: Stage): Promise<[Setup, Preview]> {
    const data = await readAgain(current, stage);
    if (!isSameGrid(data.grid, current.data.grid)) {
      const preview = await adopt({ ...current, data }, stage);
      const hasOnlyMoved = isSameGrid({ ...data.grid, origin: current.data.grid.origin }, current.data.grid);
      if (hasOnlyMoved) return [{ ...current, data }, preview];
      throw new Refusal("data", "The cells have changed, and were read again.", {
        advice: "Check how they were read, then run again.",
      });
    }
    const isPreviewed = previewed && readsAlike(current, previewed.setup);
    const preview = isPreviewed ? previewed.preview : await previewOf(current, stage(READING));
    return [{ ...current, data: { ...data, grid: current.data.grid } }, preview];
  }

  function run(prepare: (stage: Stage) => Promise<[Setup, Preview]>) {
    let attempted: Setup;
    task.start(
      async (stage) => {
        const [current, preview] = await prepare(stage);
        attempted = { ...current, options: speltAsInData(current.options, preview.reading) };
        try {
          const finished = await runAnalysis(attempted, preview, stage, setMainResult);
          setRuns((earlier) => [...earlier, finished]);
          show("results");
          return `Written to the sheet “${finished.sheet.name}”.`;
        } finally {
          setMainResult(null);
        }
      },
      (remedy) => {
        const remedied = { ...attempted, options: changeOptions(attempted.options, remedy.options) };
        setSetup(remedied);
        run((stage) => refresh(remedied, stage));
      },
    );
  }

  async function load(sheetId: string, stage: Stage): Promise<[Setup, Preview]> {
    const saved = await loadSetup(sheetId, stage(READING));
    const preview = await adopt(saved.setup, stage);
    show("analyse");
    const added = describeAddedColumn(saved.analysis, preview);
    if (added) throw new Refusal("data", added, { advice: "Check its role under “Data”, then run the analysis." });
    return [saved.setup, preview];
  }

  function takeStep({ cells, choices }: NextStep) {
    if (!choices) {
      task.start(async () => {
        const { sheetId, area } = await cells.locate();
        await selectCells(sheetId, area);
        return `Selected ${areaAddress(area)}.`;
      });
      return;
    }
    run(async (stage) => {
      const watch = stage(READING);
      const next = { ...choices, data: await readData(await cells.locate(), watch) };
      const preview = await adopt(next, stage);
      if (preview.problem) show("analyse");
      return [next, preview];
    });
  }

  return {
    setup,
    preview: previewed?.preview ?? null,
    isStale,
    runs,
    mainResult,
    takeStep,
    change(changes: Partial<Setup>) {
      task.dismiss();
      setSetup((current) => current && { ...current, ...changes });
    },
    takeSelection: () => startAfresh((stage) => readSelection(stage(READING))),
    takeRange: (range: DataRange) => startAfresh((stage) => readData(range, stage(READING))),
    takeExample: (example: Example) =>
      startAfresh(
        (stage) => {
          stage("Adding the example", { cancellable: false });
          return insertExample(example);
        },
        { kind: example.kind, options: example.options ?? [], arrangement: example.arrangement ?? null },
      ),
    readAgain: (current: Setup) => startAfresh((stage) => readAgain(current, stage), current),
    run: (current: Setup) => run((stage) => refresh(current, stage)),
    load: (sheetId: string) => task.start((stage) => load(sheetId, stage).then(() => undefined)),
    runAgain: (sheetId: string) => run((stage) => load(sheetId, stage)),
    writePortable: (current: Setup) =>
      task.start(async (stage) => {
        const [{ data }, preview] = await refresh(current, stage);
        const reading = settledReading(preview);
        if (!isOneWay(reading)) throw new Refusal("design", "Excel's own formulas cover one factor only.");
        const watch = stage("Writing the formulas");
        const logBayesFactor = async (args: (Cell[][] | null)[]) =>
          Number((await evaluateFormula("ANOVABF.LOG", args, watch.signal))[0][0]);
        const sheet = await writePortableSheet(data, reading, logBayesFactor, watch);
        return `Written to the sheet “${sheet.name}”.`;
      }),
  };
}

function readsAlike(a: Setup, b: Setup): boolean {
  const keyOf = ({ arrangement, options }: Setup) => JSON.stringify([arrangement, dataOptions(options)]);
  return a.data.grid === b.data.grid && keyOf(a) === keyOf(b);
}
