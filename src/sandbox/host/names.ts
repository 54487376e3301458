import { formatAddress, parseBox } from "../grid/address";
import type { Book } from "../grid/book";
import { addName, type DefinedName, namesOf, referenceOf, removeName } from "../grid/names";
import type { Sheet } from "../grid/sheet";
import { marksTable } from "../grid/tables";
import { asText, check, fail, found, unprotected } from "./checks";
import { Range } from "./range";

/** The names scoped to one sheet. */
export class NamedItemCollection {
  constructor(
    private readonly book: Book,
    private readonly sheet: Sheet,
  ) {}

  get items() {
    const names = namesOf(this.sheet).filter((name) => !marksTable(name));
    return names.map((name) => new NamedItem(this.book, this.sheet, name));
  }

  add(name: string, range: Range) {
    const looksLikeCell = parseBox(asText(name)) || /^(R\d*)?(C\d*)?$/i.test(name);
    check(/^[\p{L}_\\][\p{L}\d_.]{0,254}$/u.test(name) && !looksLikeCell, `"${name}" is not a valid name.`);
    check(range instanceof Range, "The sandbox names only ranges.");
    if (this.getItemOrNullObject(name)) fail("ItemAlreadyExists", `The name "${name}" already exists.`);
    const formulaOrRefString = formatAddress(range.sheet.name, range.box, "$");
    return new NamedItem(this.book, this.sheet, addName(unprotected(this.sheet), { name, formulaOrRefString }));
  }

  getItem(name: string) {
    return found(this.getItemOrNullObject(name), `name ${name}`);
  }

  getItemOrNullObject(name: string) {
    return this.items.find((item) => item.name.toLowerCase() === asText(name).toLowerCase()) ?? null;
  }
}

class NamedItem {
  constructor(
    private readonly book: Book,
    private readonly sheet: Sheet,
    private readonly definition: DefinedName,
  ) {}

  /** Office.js finds a name again by its id. */
  get id() {
    return this.name;
  }

  get name() {
    return this.definition.name;
  }

  getRangeOrNullObject() {
    const reference = referenceOf(this.definition);
    const sheet = reference?.sheetName ? this.book.sheetNamed(reference.sheetName) : undefined;
    return reference && sheet ? new Range(this.book, sheet, reference.box) : null;
  }

  delete() {
    removeName(unprotected(this.sheet), this.definition);
  }
}
