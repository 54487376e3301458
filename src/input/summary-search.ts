import { sumOf } from "../numeric/sums";
import { isListed } from "./answers";
import { cellText, isBlank, type Cell } from "./cell";
import { isSlip } from "./doubtful-labels";
import { stemOf, SUBTOTAL_NAME, SUMMARY_NAME, SUMMARY_WORD } from "./header-words";
import { isWord, numberIn } from "./numbers";
import type { Options } from "./options/options";
import { cellAt, type Strip } from "./records";
import { RowsAbove, type Body, type Match } from "./rows-above";
import { LEADING_STATISTICS, STATISTICS, SUM_AND_MEAN } from "./summary-statistics";

export interface Summary extends Match {
  row: number;
  /** The column of the label that sets the row apart, if it has one. */
  labelled?: Strip;
}

/** A chance of about 2%, which is the most that one row should risk being asked about in vain. */
export const CONVINCING = 4;
/** What it adds to the evidence that a row's label stands out among groups. */
const STANDS_OUT = 2.5;
/** A table of summaries is looked for in this many last rows. */
export const FOOT = 30;
/** How far to look for a label's next row. */
export const REACH = 500;

/** The first row from `from` on whose label is blank or not yet known. */
function firstNewLabel({ rows, index }: Strip, known: Set<Cell>, from: number, end: number): number {
  let above: Cell = null;
  for (let row = from; row < end; row++) {
    const cell = rows[row][index];
    if (cell === null || cell === "" || (cell !== above && !known.has(cell))) return row;
    above = cell;
  }
  return end;
}

function firstNonNumber({ rows, index }: Strip, from: number, end: number): number {
  let row = from;
  while (row < end && typeof rows[row][index] === "number") row++;
  return row;
}

/** One pass down the rows, which compares each with the running statistics of the observations above it. */
export class SummarySearch {
  readonly summaries: Summary[] = [];
  private readonly above: RowsAbove;
  /** By column, the row before which every label is a known one, or every value a number. It saves searching again. */
  private readonly knownUpTo: number[];
  private readonly numbersUpTo: number[];
  private observations = 0;
  private newLabels = 0;
  private isBelowGap = false;

  constructor(
    private readonly body: Body,
    private readonly options: Options,
    /** By label column, the labels that observations have. The search adds to them. */
    private readonly known: Set<Cell>[],
  ) {
    this.above = new RowsAbove(body);
    this.knownUpTo = known.map(() => body.start);
    this.numbersUpTo = body.values.map(() => body.start);
  }

  run(end: number): Summary[] {
    const { labels } = this.body;
    for (let row = this.body.start; row < end; row++) {
      const unusual = this.firstUnusual(row, end);
      this.observations += unusual - row;
      if ((row = unusual) === end) break;
      if (!this.hasNumber(row)) this.isBelowGap ||= this.observations > 0 && this.isGapInFoot(row);
      else {
        const found = this.observations > 1 ? this.summariesFrom(row) : null;
        if (found) {
          this.summaries.push(...found);
          row = found[found.length - 1].row;
          this.above.startSection(row + 1);
          continue;
        }
        this.observations++;
        for (let i = 0; i < labels.length; i++) this.known[i].add(cellAt(labels[i], row));
      }
    }
    return this.summaries;
  }

  /** The first row from `from` on that is not plainly an observation, as nearly all labelled rows are. */
  private firstUnusual(from: number, end: number): number {
    const { body, known, knownUpTo, numbersUpTo } = this;
    const { values, labels, formulaRows } = body;
    if (!labels.length || this.isBelowGap) return from;
    let first = end;
    for (let i = 0; i < labels.length; i++) {
      knownUpTo[i] = firstNewLabel(labels[i], known[i], Math.max(from, knownUpTo[i]), end);
      first = Math.min(first, knownUpTo[i]);
    }
    for (let i = 0; i < values.length; i++) {
      numbersUpTo[i] = firstNonNumber(values[i], Math.max(from, numbersUpTo[i]), end);
      first = Math.min(first, numbersUpTo[i]);
    }
    if (formulaRows?.size) for (let row = from; row < first; row++) if (formulaRows.has(row)) return row;
    return first;
  }

  /** Whether a row without numbers is empty or a caption, and not an observation that was lost. */
  private isGapInFoot(row: number): boolean {
    const isCaption = (column: Strip, i: number) => this.isOwnLabel(i, row) && !this.recurs(column, row);
    const { labels, end } = this.body;
    return end - row <= FOOT && labels.every((column, i) => isBlank(cellAt(column, row)) || isCaption(column, i));
  }

  private hasNumber(row: number): boolean {
    for (const column of this.body.values) if (!Number.isNaN(numberIn(cellAt(column, row)))) return true;
    return false;
  }

  private nextWithNumber(row: number): number {
    let next = row + 1;
    while (next < this.body.end && !this.hasNumber(next)) next++;
    return next;
  }

  /** Whether a label is on another row further down, or on an earlier summary. */
  private recurs(column: Strip, row: number): boolean {
    const cell = cellAt(column, row);
    for (let below = row + 1; below < Math.min(this.body.end, row + REACH); below++)
      if (cellAt(column, below) === cell) return true;
    return this.summaries.slice(-FOOT).some((summary) => cellAt(column, summary.row) === cell);
  }

  /** Whether a row has a word that no observation has, and that neither starts a group nor goes on with a series. */
  private isOwnLabel(i: number, row: number): boolean {
    const column = this.body.labels[i];
    const cell = cellAt(column, row);
    if (this.known[i].has(cell) || (row + 1 < this.body.end && cellAt(column, row + 1) === cell)) return false;
    if (!isWord(cell)) return false;
    const stem = stemOf(cellText(cell));
    if (!stem) return true;
    const [first] = this.known[i];
    return stem !== stemOf(cellText(first)) && stem !== stemOf(cellText(cellAt(column, row - 1)));
  }

  /** Whether a row has a blank where every observation has a label. */
  private lacksLabel(row: number): boolean {
    return this.body.labels.some(
      (column, i) => isBlank(cellAt(column, row)) && !this.known[i].has(cellAt(column, row)),
    );
  }

  private ownLabel(row: number): Strip | undefined {
    const { values, labels } = this.body;
    for (const column of values) if (isWord(cellAt(column, row))) return column;
    for (let i = 0; i < labels.length; i++) if (this.isOwnLabel(i, row)) return labels[i];
    return undefined;
  }

  /** Whether a row's label is a word among numbers, or ends a run of one label, or is alone among groups. */
  private standsOut(column: Strip, row: number, first: number): boolean {
    const known = this.known[this.body.labels.indexOf(column)];
    if (!known || cellAt(column, first - 1) === cellAt(column, first - 2)) return true;
    return 2 * known.size <= this.observations && !this.recurs(column, row);
  }

  /** The run of summaries that starts at a row. They are judged together, as an SD confirms the mean above it. */
  private summariesFrom(first: number): Summary[] | null {
    const { labels, start, end } = this.body;
    const leader = this.summaryAt(first, first);
    if (!leader) return null;
    const found = [leader];
    let next = this.nextWithNumber(first);
    for (; next < end && found.length < FOOT; next = this.nextWithNumber(next)) {
      const summary = this.summaryAt(next, first);
      // Only a table of groups holds the same statistic twice.
      const isRepeat = found.some((earlier) => earlier.statistic === summary?.statistic && !earlier.isOfGroup);
      if (!summary || (isRepeat && summary.statistic && !summary.isOfGroup && !this.isGrandTotal(summary))) break;
      found.push(summary);
    }
    const isAtFoot = next === end;
    // Rows that were not recognised are part of the run only if nothing else follows.
    if (!isAtFoot) while (found.length > 1 && !found[found.length - 1].evidence) found.pop();
    const evidence = sumOf(found, (summary) => summary.evidence);
    if (evidence === Infinity) return found;
    if (isAtFoot && this.observations < 3) return null;

    const { labelled } = leader;
    // A label that comes again is judged in the end, on all its rows.
    if (labelled && labels.includes(labelled) && this.recurs(labelled, first)) return found;
    const isUnlabelled = labels.some((column) => isBlank(cellAt(column, first)));
    // Rows with the labels of observations are summaries only as a table of their own.
    if (labels.length && !labelled && !isUnlabelled && !(isAtFoot && found.length > 1)) return null;
    // The more rows that could have matched by chance, the more evidence it takes.
    const isAlone = isAtFoot || this.lacksLabel(first);
    const tries = isAlone ? 1 : labelled && this.standsOut(labelled, first, first) ? this.newLabels : end - start;
    return evidence >= CONVINCING + 2 * Math.log(tries) ? found : null;
  }

  /** Under the last subtotal, a grand total is the same statistic of more rows. */
  private isGrandTotal({ labelled }: Summary): boolean {
    return labelled !== undefined && this.summaries.length > 0;
  }

  /** A row as one of the run that starts at `first`. */
  private summaryAt(row: number, first: number): Summary | null {
    const { labels, end, formulaRows } = this.body;
    const labelled = this.ownLabel(row);
    const isFormula = formulaRows?.has(row) ?? false;
    const lacksLabel = this.lacksLabel(row);
    const isFootOfMerged = end - row <= 3 && labels.some((column) => isBlank(cellAt(column, row)));
    if (labels.length && !labelled && !lacksLabel && !isFootOfMerged && !isFormula && !this.isBelowGap) return null;
    this.above.tallyUpTo(first);
    if (labelled && row === first) this.newLabels++;

    const label = labelled ? cellText(cellAt(labelled, row)) : "";
    const standsOut = labelled ? this.standsOut(labelled, row, first) : lacksLabel;
    const isInFoot = end - row <= FOOT;
    const isSetApart = isInFoot && (standsOut || this.isBelowGap);
    const hasWord = label !== "" && SUMMARY_WORD.test(label);
    const isLastOfWide = !labels.length && row === end - 1;
    const leading = isSetApart || isLastOfWide ? LEADING_STATISTICS : SUM_AND_MEAN;
    const statistics = row > first || hasWord ? STATISTICS : leading;
    const match = this.above.bestMatch(row, statistics, isSetApart ? this.groupColumn() : undefined);
    const isNamed = match ? hasWord : label !== "" && (SUMMARY_NAME.test(label) || SUBTOTAL_NAME.test(label));
    // A lone label among the summaries at the foot is doubtful, whatever its numbers are.
    const isLone = labelled !== undefined && standsOut && isInFoot && !this.recurs(labelled, row);
    const isDeclared = isNamed || isFormula || (isLone && row === end - 1 && this.options.get("totals"));
    if (!match && !isDeclared && !(isLone && row > first)) return null;

    const summary = { row, labelled, statistic: "", ...match, evidence: Infinity };
    if (isListed(this.options, "keep", cellAt(markOf(summary, this.body), row))) return null;
    // A misspelt label is asked about later.
    if (!isNamed && !isFormula && label && this.resemblesKnown(label)) return null;
    return isDeclared ? summary : { ...summary, evidence: match ? match.evidence + (standsOut ? STANDS_OUT : 0) : 0 };
  }

  /** The first column of labels that has a few groups. */
  private groupColumn(): Strip | undefined {
    return this.body.labels[this.known.findIndex(({ size }) => size > 1 && size < Math.min(FOOT, this.observations))];
  }

  private resemblesKnown(label: string): boolean {
    return this.known.some((set) => set.size <= REACH && [...set].some((known) => isSlip(label, cellText(known))));
  }
}

/** The column of the cell by which a summary is named: its own label, or else its first number. */
export function markOf({ row, labelled }: Summary, { values }: Body): Strip {
  return labelled ?? (values.find((column) => !isBlank(cellAt(column, row))) as Strip);
}
