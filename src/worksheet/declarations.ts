import declarations from "./declarations.json";

/** Each function is declared once, in declarations.json. Excel's metadata, the help page and sharing all follow it. */
export type FunctionName = keyof typeof declarations.functions;

export interface FunctionDeclaration {
  name: FunctionName;
  parameters: string[];
  /** It takes so little time on a small, plain factorial that the trip to a worker would take longer. */
  isQuick: boolean;
}

export const FUNCTIONS: FunctionDeclaration[] = Object.entries(declarations.functions).map(
  ([name, { required, optional, isQuick }]) => ({
    name: name as FunctionName,
    parameters: [...required, ...optional],
    isQuick,
  }),
);
