import type { Book } from "../grid/book";
import { fail } from "./checks";
import { Protection } from "./protection";
import { Range } from "./range";
import { TableCollection } from "./tables";
import { WorksheetCollection } from "./worksheet";

export class Workbook {
  constructor(
    private readonly book: Book,
    private readonly runtimeEndpoint: object,
  ) {}

  get customFunctions() {
    return this.runtimeEndpoint;
  }

  get worksheets() {
    return new WorksheetCollection(this.book);
  }

  get tables() {
    return new TableCollection(this.book, this.book.sheets);
  }

  get protection() {
    return new Protection(this.book.isProtected, (isProtected) => (this.book.isProtected = isProtected));
  }

  getSelectedRange() {
    const [box, ...others] = this.book.selection;
    if (others.length > 0) fail("InvalidSelection", "The current selection is invalid for this operation.");
    return new Range(this.book, this.book.activeSheet, box);
  }
}
