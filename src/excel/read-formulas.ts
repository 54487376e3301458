import { splitAddress } from "./areas";

/** The formula in each sheet-qualified cell. */
export function readFormulas(addresses: string[]): Promise<string[]> {
  return Excel.run({ delayForCellEdit: true }, async (context) => {
    const ranges = addresses.map(splitAddress).map(({ sheetName, cells }) =>
      context.workbook.worksheets
        .getItem(sheetName ?? "")
        .getRange(cells)
        .load("formulas"),
    );
    await context.sync();
    return ranges.map(({ formulas }) => String(formulas[0][0]));
  });
}
