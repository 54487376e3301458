import type { Argument, FunctionMetadata } from "../grid/add-in-function";
import { isError, type Value } from "../grid/cell";

/** Desktop Excel passes a blank cell to a custom function as 0; Excel on the web passes null. */
export type BlankMode = "zero" | "null";

export type WireResult = [id: number, succeeded: boolean, value: unknown, errorCode?: number];

const ERRORS: Record<number, string> = { 1: "#N/A", 5: "#DIV/0!", 6: "#NUM!", 8: "#NULL!", 9: "#NAME?", 10: "#NAME?" };
const ERRORS_WITH_MESSAGES = ["#N/A", "#VALUE!"];

export function encodeArguments({ parameters }: FunctionMetadata, args: Argument[], blanks: BlankMode): unknown[] {
  const blank = blanks === "zero" ? 0 : null;
  const encode = (value: Value) =>
    isError(value) ? { type: "CustomFunctionError", code: value.error } : (value ?? blank);
  return args.map((arg, index) => {
    const matrix = arg?.values.map((row) => row.map(encode)) ?? null;
    return matrix && parameters[index].dimensionality !== "matrix" ? matrix[0][0] : matrix;
  });
}

export function decodeResult([, succeeded, value, errorCode = 0]: WireResult): { result: Value[][]; message?: string } {
  if (!succeeded) {
    const error = ERRORS[errorCode] ?? "#VALUE!";
    return { result: [[{ error }]], message: ERRORS_WITH_MESSAGES.includes(error) ? String(value) : undefined };
  }
  const rows: unknown[] = Array.isArray(value) ? value : [[value]];
  const width = (rows[0] as unknown[] | undefined)?.length;
  if (!width || !rows.every((row): row is unknown[] => Array.isArray(row) && row.length === width)) {
    return { result: [[{ error: "#VALUE!" }]], message: "The function's result is not a rectangle." };
  }
  const decode = (cell: unknown) => (isError(cell) ? { error: (cell as { code?: string }).code ?? "#VALUE!" } : cell);
  return { result: rows.map((row) => row.map(decode) as Value[]) };
}

/** The members of the host that the custom functions runtime calls. */
export class RuntimeEndpoint {
  constructor(
    private readonly onReady: () => void,
    private readonly onResults: (results: WireResult[]) => void,
  ) {}

  _SetOsfControlContainerReadyForCustomFunctions(): void {
    this.onReady();
  }

  setInvocationArrayResults(results: WireResult[]): void {
    this.onResults(results);
  }

  _GetEnabledFeatures(): number[] {
    return [];
  }

  notifyActionHandlerReady(): undefined {
    return undefined;
  }
}
