import { nextTask } from "../figures/next-task";
import type { Area } from "../input/sheet-source";
import { cellArea, rangeAt } from "./areas";
import { type ColumnPlan, spanOf } from "./column-widths";
import type { Locate, SheetContent, TablePart, TextPart } from "./sheet-parts";
import { columnFormats, formulaFormats } from "./number-style";
import { MARGIN, type PagePlan, PICTURE_GAP, type PlacedPicture, planPages } from "./page-plan";
import type { Watch } from "./read-grid";
import { ROW_HEIGHT } from "./text-size";
import { CellWriter, type Entry } from "./write-cells";

const ACCENT = "#1F4E79";

const LEFT = { horizontalAlignment: "Left" };
const INDENTED = { ...LEFT, indentLevel: 1 };

const FONTS = {
  title: { bold: true, size: 16, color: ACCENT },
  heading: { bold: true, size: 12, color: ACCENT },
  paragraph: {},
  note: { italic: true, color: "#595959" },
  warning: { bold: true, color: "#C00000" },
};

/** Fills an empty sheet, formatted for reading and printing. Returns where each table's body went. */
export async function writeParts(
  sheet: Excel.Worksheet,
  content: SheetContent,
  { signal, onProgress }: Watch,
): Promise<Locate> {
  const plan = planPages(content);
  await nextTask();
  const locate: Locate = (part) => {
    const area = plan.areas.get(part) as Area;
    return part.kind !== "table" ? area : { ...area, row: area.row + 1, rowCount: area.rowCount - 1 };
  };
  const writer = new CellWriter(signal);
  sizeCells(sheet, plan);
  setUpPages(sheet, plan);
  // The parts are written from the bottom, so that the options are in place before a formula that reads them is calculated.
  for (const [part, area] of [...plan.areas].reverse()) {
    if (part.kind === "table") {
      await writeTable(sheet, part, area, writer, locate);
      formatTable(sheet, part, area, plan.columns);
    } else {
      await writer.write(sheet, area, [[part.formula ? { formula: part.formula(locate) } : part.text]]);
      formatText(sheet, part, area);
    }
    onProgress?.(1 - area.row / plan.rowHeights.length);
  }
  for (const area of plan.longRemarks) mergeAndWrap(rangeAt(sheet, area));
  await placePictures(sheet, plan.pictures, writer);
  await writer.send(sheet.context);
  return locate;
}

/** Neighbours that are alike are formatted together, as each command costs Excel time. */
function runsOf<Value>(values: readonly Value[]): { value: Value; start: number; length: number }[] {
  const runs = [];
  for (let start = 0, end = 0; start < values.length; start = end) {
    while (end < values.length && values[end] === values[start]) end++;
    runs.push({ value: values[start], start, length: end - start });
  }
  return runs;
}

function sizeCells(sheet: Excel.Worksheet, { columns, rowHeights }: PagePlan) {
  sheet.showGridlines = false;
  for (const { value, start, length } of runsOf(columns.widths))
    rangeAt(sheet, { ...cellArea(0, start), columnCount: length }).format.columnWidth = value;
  const setHeight = (row: number, rowCount: number, height: number) =>
    (rangeAt(sheet, { ...cellArea(row, 0), rowCount }).format.rowHeight = height);
  setHeight(0, rowHeights.length, ROW_HEIGHT);
  for (const { value, start, length } of runsOf(rowHeights)) if (value !== ROW_HEIGHT) setHeight(start, length, value);
}

function setUpPages(sheet: Excel.Worksheet, { columns, printedRowCount, pageBreaks, printScale }: PagePlan) {
  const printed = { row: 0, column: 0, rowCount: printedRowCount, columnCount: columns.widths.length };
  sheet.pageLayout.setPrintArea(rangeAt(sheet, printed));
  // Excel ignores page breaks under "fit to page", so the sheet is scaled by a percentage.
  Object.assign(sheet.pageLayout, {
    orientation: "Landscape",
    zoom: { scale: printScale },
    leftMargin: MARGIN,
    rightMargin: MARGIN,
    topMargin: MARGIN,
    bottomMargin: MARGIN,
  });
  for (const row of pageBreaks) sheet.horizontalPageBreaks.add(rangeAt(sheet, cellArea(row, 0)));
}

function formatText(sheet: Excel.Worksheet, { kind }: TextPart, area: Area) {
  const range = rangeAt(sheet, area);
  Object.assign(range.format.font, FONTS[kind]);
  // A warning is one line, and its formula works on arrays, which merged cells do not allow.
  if (kind === "warning") return;
  mergeAndWrap(range);
  range.format.verticalAlignment = "Top";
  // The heading of a second panel keeps clear of the first.
  if (area.column > 0) Object.assign(range.format, INDENTED);
}

function mergeAndWrap(range: Excel.Range) {
  range.merge();
  range.format.wrapText = true;
}

async function writeTable(sheet: Excel.Worksheet, table: TablePart, area: Area, writer: CellWriter, locate: Locate) {
  const ofValues = columnFormats(table);
  const ofFormulas = formulaFormats(table);
  const formats = (row: Entry[]) =>
    table.spill
      ? ofFormulas
      : row.map((entry, column) => (typeof entry === "number" ? ofValues[column](entry) : "General"));
  const rows: Entry[][] = [
    table.columns.map(({ header }) => header),
    ...table.rows.map((row) => row.map((value) => (typeof value === "function" ? { formula: value(locate) } : value))),
  ];
  await writer.write(sheet, area, table.spill ? [[{ formula: table.spill(locate) }]] : rows);
  await writer.format(sheet, area, rows, formats);
  if (table.name) sheet.names.add(table.name, rangeAt(sheet, { ...area, rowCount: area.rowCount + 1 }));
}

function formatTable(sheet: Excel.Worksheet, table: TablePart, area: Area, columns: ColumnPlan) {
  const formatOf = (column: number, columnCount: number) => rangeAt(sheet, { ...area, column, columnCount }).format;
  const whole = formatOf(0, area.columnCount);
  Object.assign(whole, { horizontalAlignment: "Right", verticalAlignment: "Center" });
  (columns.withRemarks.has(table) ? formatOf(0, area.columnCount - 1) : whole).wrapText = true;
  const alignments = table.columns.map(({ format }, column) => format === "label" && (column ? INDENTED : LEFT));
  for (const { value, start, length } of runsOf(alignments)) if (value) Object.assign(formatOf(start, length), value);
  const covered = { ...area, columnCount: spanOf(table, columns) };
  const header = rangeAt(sheet, { ...covered, rowCount: 1 }).format;
  header.font.bold = true;
  header.fill.color = "#DDEBF7";
  // A formula's table may end on any row.
  for (const { borders } of table.spill ? [header] : [header, rangeAt(sheet, covered).format]) {
    Object.assign(borders.getItem("EdgeBottom"), { style: "Continuous", color: ACCENT });
  }
}

async function placePictures(sheet: Excel.Worksheet, pictures: PlacedPicture[], writer: CellWriter) {
  if (pictures.length === 0) return;
  const anchors = pictures.map(({ row, column }) => rangeAt(sheet, cellArea(row, column)).load("top,left"));
  await writer.send(sheet.context);
  for (const [index, { base64, title, altText, width, height }] of pictures.entries()) {
    const anchor = anchors[index];
    await writer.reserve(sheet.context, base64.length);
    Object.assign(sheet.shapes.addImage(base64), {
      altTextTitle: title,
      altTextDescription: altText,
      left: anchor.left + PICTURE_GAP,
      top: anchor.top,
      width,
      height,
    });
  }
}
