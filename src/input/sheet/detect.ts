import { cellText } from "../cell";
import { LAYOUT_KINDS, type Arrangement, type LayoutKind } from "../sheet-source";
import { guessRoles, hasRepeats } from "./column-roles";
import type { SheetColumn, Survey } from "./survey";

const names = (columns: SheetColumn[]) => columns.map((column) => column.name);

export function possibleLayouts({ columns, upper }: Survey): LayoutKind[] {
  const numeric = columns.filter((column) => column.numeric).length;
  const isPossible = {
    long: true,
    columns: numeric > 1,
    "two-way": numeric > 1 && columns.length > 2,
    "two-headers": upper >= 0,
    repeated: numeric > 1,
  };
  return LAYOUT_KINDS.filter((layout) => isPossible[layout]);
}

/** The columns that a layout would most likely use. */
export function arrangeAs(survey: Survey, layout: LayoutKind, rows: Arrangement["rows"]): Arrangement {
  const { measures, labels, subject } = guessRoles(survey);
  // Free text and constant columns are no factors.
  const factors = labels
    .filter((column) => hasRepeats(column) || column.filled < survey.end - survey.start)
    .filter((column) => column.counts?.size !== 1 && column.filled > 1);
  if (layout === "long") {
    const response = measures.at(-1) ?? survey.columns[0];
    const fallback = survey.columns.filter((column) => column !== response).slice(0, 1);
    return { layout, values: [response.name], labels: names(factors.length ? factors : fallback), rows };
  }
  // Once the user has chosen a wide layout, columns of ratings are values too.
  const values =
    measures.length > 1 ? measures : survey.columns.filter((column) => column.numeric && column !== subject);
  const [firstValue] = values;
  const side = (layout === "repeated" ? factors : labels).filter(
    (column) => !values.includes(column) && (layout === "repeated" || column.index < firstValue?.index),
  );
  if (layout === "columns") return { layout, values: names(values), labels: [], rows };
  if (layout === "two-way" && !side.length) {
    const [first] = survey.columns;
    return { layout, values: names(values.filter((column) => column !== first)), labels: [first.name], rows };
  }
  const person = layout !== "two-way" && subject && !hasRepeats(subject) ? [subject] : [];
  return { layout, values: names(values), labels: names([...person, ...side]), rows };
}

/** The layouts that fit, likeliest first. More than one means that the user must choose. */
export function detectLayouts(survey: Survey): LayoutKind[] {
  const { measures, labels, subject } = guessRoles(survey);
  if (survey.upper >= 0) return ["two-headers"];
  if (measures.length < 2) return ["long"];
  if (subject) return labels.length ? ["repeated", "long"] : ["repeated"];
  const [first] = survey.columns;
  const hasBlankCorner = survey.header >= 0 && !cellText(first.headings[0]);
  if (!labels.length) return hasBlankCorner && measures.length > 2 ? ["two-way"] : ["columns"];
  if (labels.length > 1 || labels[0] !== first) return ["long", "repeated"];
  // Row labels that stand once, on a row or a block of rows, belong to a table.
  return hasBlankCorner || !hasRepeats(first) ? ["two-way"] : ["two-way", "long", "repeated"];
}
