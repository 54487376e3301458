import {
  IDefinedNamesService,
  type IDefinedNamesServiceParam,
  RemoveDefinedNameMutation,
  SetDefinedNameMutation,
} from "@univerjs/preset-sheets-core";
import { generateRandomId } from "@univerjs/presets";
import { formatAddress, parseAddress } from "./address";
import type { Sheet } from "./sheet";

/** Univer keeps a name's reference up to date through renames, inserts and deletions. */
export type DefinedName = IDefinedNamesServiceParam;
type NewName = Omit<DefinedName, "id" | "localSheetId">;

/** Every name scoped to the sheet, hidden ones included. */
export function namesOf(sheet: Sheet): DefinedName[] {
  const names = sheet.facade.getInject().get(IDefinedNamesService).getDefinedNameMap(sheet.target.unitId);
  return Object.values(names ?? {}).filter(({ localSheetId }) => localSheetId === sheet.id);
}

export function addName(sheet: Sheet, name: NewName): DefinedName {
  const added = { ...name, id: generateRandomId(), localSheetId: sheet.id };
  changeName(sheet, added);
  return added;
}

export function changeName(sheet: Sheet, name: DefinedName): void {
  sheet.execute(SetDefinedNameMutation.id, name);
}

export function removeName(sheet: Sheet, name: DefinedName): void {
  sheet.execute(RemoveDefinedNameMutation.id, name);
}

/** The cells that a name refers to; null once they are deleted. */
export const referenceOf = (name: DefinedName) => parseAddress(name.formulaOrRefString.replace(/^=/, ""));

/** As in Excel, names of the original's own cells name the copy's cells, and the rest stay as they are. */
export function copyNames(original: Sheet, copy: Sheet): void {
  for (const { name, formulaOrRefString, hidden, comment, id } of namesOf(original)) {
    const reference = referenceOf({ id, name, formulaOrRefString });
    const isOwn = reference?.sheetName === original.name;
    const cells = isOwn ? formatAddress(copy.name, reference.box, "$") : formulaOrRefString;
    addName(copy, { name, hidden, comment, formulaOrRefString: cells });
  }
}
