import type { Level } from "../design/design";
import type { OptionRow } from "../design/refusal";
import { cellAddress } from "../input/address";
import { reference } from "./address";
import type { Block, Formula, TableBlock } from "./blocks";

/** One-way data, as references. */
export type OneWayCells =
  { values: string; labels: string; levels: Level[] } | { columns: { label: Level; values: string }[] };

const TRANSFORMS: Record<string, string> = { log10: "LOG10", ln: "LN", sqrt: "SQRT" };

/** Excel's TRIM leaves the no-break spaces of text pasted from a web page. */
const trimmed = (cells: string) => `TRIM(SUBSTITUTE(${cells},"\u00a0"," "))`;

/** True for numbers and for numbers stored as text; false for blanks, `NA` and errors. */
const isNumber = (cells: string) => `ISNUMBER(VALUE(TRIM(${cells})))`;

/** Relative, so that a copied row of the table refers to its own cells. */
function cellOf(table: TableBlock, row: number, column: number): Formula {
  return (locate) => cellAddress(locate(table).row + row, column);
}

function columnOf(table: TableBlock, column: number): Formula {
  return (locate) => reference({ ...locate(table), column, columnCount: 1 });
}

/** Joins text and references into a formula. */
function formula(texts: TemplateStringsArray, ...parts: (Formula | string)[]): Formula {
  return (locate) =>
    String.raw({ raw: texts }, ...parts.map((part) => (typeof part === "string" ? part : part(locate))));
}

function table(headers: string[]): TableBlock {
  const columns = headers.map((header, index) => ({
    header,
    format: index === 0 ? ("label" as const) : ("wide" as const),
  }));
  return { kind: "table", columns, rows: [] };
}

/** Maruyama's one-way Bayes factor in Excel's own functions. Its logarithm is the second row of `result`. */
export function portableBlocks(cells: OneWayCells, options: OptionRow[]): { blocks: Block[]; result: TableBlock } {
  const settings = new Map(options);
  const transform = TRANSFORMS[String(settings.get("transform"))];
  const { groups, ungrouped } = groupTable(cells, settings, transform);
  const [counts, means, squares] = [1, 2, 3].map((column) => columnOf(groups, column));

  const working = table(["Quantity", "Value"]);
  const [n, p, mean, within, total, strays] = [0, 1, 2, 3, 4, 5].map((row) => cellOf(working, row, 1));
  working.rows = [
    ["Observations, N", formula`=SUM(${counts})`],
    ["Groups, p", formula`=COUNTIF(${counts},">0")`],
    ["Grand mean", formula`=SUMPRODUCT(${counts},${means})/${n}`],
    ["Sum of squares within groups, WE", formula`=SUM(${squares})`],
    ["Total sum of squares, WT", formula`=${within}+SUMPRODUCT(${counts},(${means}-${mean})^2)`],
    ["Values in no group above", ungrouped(n)],
  ];

  const result = table(["Result", "Value"]);
  const log = cellOf(result, 1, 1);
  const closedForm = formula`GAMMALN(${p}/2)+GAMMALN((${n}-${p})/2)-GAMMALN(1/2)-GAMMALN((${n}-1)/2)-(${n}-${p}-1)/2*LN(${within}/${total})`;
  result.rows = [
    ["BF10", formula`=IF(ISNUMBER(${log}),IF(ABS(${log})<700,EXP(${log}),"see ln BF10"),${log})`],
    [
      "ln BF10",
      formula`=IF(${strays}<>0,"a label is not listed",IF(OR(${p}<2,${n}-${p}<2,${within}=0),"too few data",${closedForm}))`,
    ],
  ];

  const blocks: Block[] = [
    { kind: "title", text: "One-way Bayes factor in Excel's own formulas" },
    {
      kind: "paragraph",
      text:
        "BF10 weighs “the group means differ” against “there is one mean”, by Maruyama's closed form (arXiv 0906.4329). " +
        "The formulas follow the data and need no add-in. Cells that hold no number are skipped." +
        (transform ? ` The values are transformed by ${transform}.` : ""),
    },
    { kind: "heading", text: "Bayes factor" },
    result,
    { kind: "heading", text: "Groups" },
    { kind: "note", text: "For a new group, insert a copy of a row between two others and type its label." },
    groups,
    { kind: "heading", text: "Working" },
    working,
  ];
  return { blocks, result };
}

/** Labels are matched by EXACT: COUNTIF and its kin would take *, ? and < for patterns, and "007" for 7. */
function groupTable(cells: OneWayCells, settings: Map<string, string | number>, transform: string | undefined) {
  const groups = table(["Group", "n", "Mean", "Sum of squares"]);
  const addGroup = (label: Level, values: string, isMember: Formula | string) => {
    const count = cellOf(groups, groups.rows.length, 1);
    const number = transform ? `${transform}(VALUE(${values}))` : `VALUE(${values})`;
    const members = formula`IF(${isMember}${isNumber(values)},${number},"")`;
    groups.rows.push([
      label,
      formula`=SUM(IF(${isMember}${isNumber(values)},1,0))`,
      formula`=IF(${count}=0,0,AVERAGE(${members}))`,
      formula`=IF(${count}=0,0,DEVSQ(${members}))`,
    ]);
  };
  if ("columns" in cells) {
    for (const { label, values } of cells.columns) addGroup(label, values, "");
    return { groups, ungrouped: () => 0 };
  }

  const { values, levels } = cells;
  const own = `IFERROR(${trimmed(cells.labels)},"")`;
  const rows = `ROW(${cells.labels})`;
  const labels =
    settings.get("blank labels") === "fill" ? `IFERROR(LOOKUP(${rows},${rows}/(${own}<>""),${own}),"")` : own;
  const fold = (text: string) => (settings.get("case") === "ignore" ? `UPPER(${text})` : text);
  levels.forEach((level, row) =>
    addGroup(level, values, (locate) => `EXACT(${fold(labels)},${fold(trimmed(cellOf(groups, row, 0)(locate)))})*`),
  );
  const isCounted = settings.get("blank labels") === "skip" ? `(${own}<>"")*` : "";
  return { groups, ungrouped: (n: Formula) => formula`=SUM(IF(${isCounted}${isNumber(values)},1,0))-${n}` };
}
