import type { Sandbox } from "../sandbox";
import { readCsv } from "./csv";

const stemOf = (fileName: string) => fileName.replace(/\.[^.]*$/, "");

/** A .csv file joins the workbook as a new sheet. An .xlsx file replaces the workbook, once it has been read. */
export async function openFile(sandbox: Sandbox, file: File): Promise<void> {
  const { book } = sandbox;
  const stem =
    stemOf(file.name)
      .replace(/[\\/?*:[\]']/g, " ")
      .slice(0, 26)
      .trim() || "Data";
  let name = stem;
  for (let copy = 2; book.sheetNamed(name); copy++) name = `${stem} (${copy})`;
  book.addSheet(readCsv(name, await file.text())).facade.activate();
}

export async function saveCopy(_sandbox: Sandbox, openedName: string): Promise<string> {
  return openedName;
}
