import type { Illustrated } from "../../excel/report-sheet";
import { figurePicture } from "../../figures/picture";
import { lookUp } from "../../numeric/look-up";
import type { Figure } from "../../report/figure";
import type { Report } from "../../report/report";

/** Draws each figure once, so that a main result's can be drawn while the worker is still busy with the extras. */
export function illustrator() {
  const drawn = new Map<Figure, ReturnType<typeof figurePicture>>();
  return async (report: Report, signal: AbortSignal): Promise<Illustrated> => {
    const pictures: Illustrated["pictures"] = new Map();
    for (const section of report.sections) {
      signal.throwIfAborted();
      if (section.kind !== "figure") continue;
      pictures.set(section.figure, await lookUp(drawn, section.figure, () => figurePicture(section.figure)));
    }
    return { report, pictures };
  };
}
