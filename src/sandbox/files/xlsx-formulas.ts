/** Functions newer than Excel 2007, other than those with a dot in their name. */
const NEWER = new Set(
  `CHOOSECOLS CHOOSEROWS CONCAT DROP FORMULATEXT GAMMA HSTACK IFNA IFS ISFORMULA MAXIFS MINIFS NUMBERVALUE RANDARRAY
  SEQUENCE SORTBY SWITCH TAKE TEXTJOIN TOCOL TOROW UNICHAR UNIQUE VSTACK XLOOKUP XMATCH XOR`.split(/\s+/),
);
const OLD_WITH_DOT = ["ERROR.TYPE", "ISO.CEILING", "NETWORKDAYS.INTL", "WORKDAY.INTL"];

const storedAddInName = (name: string) => `_xldudf_${name.replaceAll(".", "_")}`;

/** Renames the functions that a formula calls, and leaves text and sheet names alone. */
function renameCalls(formula: string, rename: (name: string) => string): string {
  return formula.replace(/"[^"]*"|'[^']*'|([A-Z_][\w.]*)(?=\()/gi, (text, name) => (name ? rename(name) : text));
}

/** A file marks an add-in's functions, and Excel's newer ones, with a prefix. */
export function toStoredFormula(formula: string, addInFunctions: string[]): string {
  return renameCalls(formula.slice(1), (typed) => {
    const name = typed.toUpperCase();
    if (addInFunctions.includes(name)) return storedAddInName(name);
    if (name === "FILTER" || name === "SORT") return `_xlfn._xlws.${name}`;
    return NEWER.has(name) || (name.includes(".") && !OLD_WITH_DOT.includes(name)) ? `_xlfn.${name}` : name;
  });
}

export function fromStoredFormula(stored: string, addInFunctions: string[]): string {
  const plainName = (name: string) =>
    addInFunctions.find((candidate) => storedAddInName(candidate) === name) ?? name.replace(/^(_xl\w+\.)+/, "");
  return `=${renameCalls(stored, plainName)}`;
}

/** Whether a range meets an operator or a nested call, which works cell by cell only in a formula saved as an array. */
export function needsArrayEvaluation(formula: string): boolean {
  const code = formula.slice(1).replace(/"[^"]*"|'[^']*'/g, "");
  return code.includes(":") && /\(.*\(|[-+*/^&=<>]/s.test(code);
}
