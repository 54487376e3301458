import { Refusal } from "../design/refusal";
import { readCells } from "../excel/read-cells";
import { readFormulas } from "../excel/read-formulas";
import type { Cell, Cells } from "../input/cell";
import { batched } from "./batched";

const readRange = batched(readCells);
const readFormula = batched(readFormulas);

/** Where an argument came from. A constant or a computed array has no address. */
export interface Origin {
  parameter: string;
  address?: string;
  /** The cell that holds the formula. */
  caller?: string;
}

const holds = (cells: Cells, value: Cell) => cells.some((row) => row.includes(value));
const isEmpty = (cell: Cell) => cell === null || cell === "";

/** Desktop Excel passes a blank cell as 0. This finds out which zeros are blanks, or refuses; it never guesses. */
export async function restoreBlanks(passed: Cells, { parameter, address, caller }: Origin): Promise<Cells> {
  if (!holds(passed, 0)) return passed;
  if (!address) {
    // A null shows that this Excel passes blanks as such.
    if (holds(passed, null) || (await isConstant(passed, caller))) return passed;
    throw unsure(parameter, "it is a computed array, with no cells to check");
  }
  const onSheet = await readRange(address).catch(() => {
    throw unsure(parameter, "its cells could not be read again");
  });
  return passed.map((cells, row) =>
    cells.map((cell, column) => {
      const actual = onSheet[row]?.[column] ?? null;
      if (!agree(cell, actual)) throw unsure(parameter, "its cells changed while they were being checked");
      return isEmpty(actual) ? null : cell;
    }),
  );
}

function agree(passed: Cell, actual: Cell): boolean {
  if (isEmpty(actual)) return passed === 0 || isEmpty(passed);
  // Excel may give a value to 15 digits by one route and in full by the other.
  if (typeof passed === "number" && typeof actual === "number")
    return Math.abs(passed - actual) <= 1e-14 * Math.abs(passed);
  // Custom functions are not told every kind of error.
  return typeof actual === "object" ? typeof passed === "object" && passed !== null : passed === actual;
}

/** Whether the values were typed into the formula: a lone 0, or an array such as {0,1;2,3}. */
async function isConstant(passed: Cells, caller?: string): Promise<boolean> {
  const values = passed.flat();
  if (values.length === 1) return true;
  const formula = caller ? await readFormula(caller).catch(() => "") : "";
  const arrays = formula.replace(/"[^"]*"/g, "x").match(/\{[^}]*/g) ?? [];
  return arrays
    .map((array) => array.slice(1).split(/[,;]/).map(Number))
    .some(
      (typed) =>
        typed.length === values.length && values.every((value, i) => typeof value !== "number" || value === typed[i]),
    );
}

function unsure(parameter: string, reason: string): Refusal {
  return new Refusal(
    "workbook",
    `A 0 in ${parameter} may be a blank cell, as Excel passes both alike, and ${reason}. ` +
      `Add &"" to the range in the formula, as in A1:A30&"", which keeps blanks and zeros apart.`,
  );
}
