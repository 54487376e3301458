/** One row of an options table, in the user's vocabulary. */
export type OptionRow = readonly [name: string, value: string | number];

/** Option rows that would settle a refusal; the pane offers each remedy as a button. */
export interface Remedy {
  label: string;
  options: OptionRow[];
}

/** A cell of a function's argument, counted from 0. */
export interface Place {
  argument: "range" | "groups" | "options";
  row: number;
  column: number;
}

export type RefusalCode = "data" | "ambiguous" | "option" | "limit" | "design" | "improper" | "numerical" | "workbook";

/** The one error that users see. Its message names the cause and the remedy, within Excel's 255 characters. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly place?: Place;
  readonly remedies: Remedy[];

  constructor(
    readonly code: RefusalCode,
    message: string,
    { place, remedies = [] }: { place?: Place; remedies?: Remedy[] } = {},
  ) {
    super(message);
    this.place = place;
    this.remedies = remedies;
  }
}
