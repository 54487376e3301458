import type { Factor, Level } from "./design";

/** A main effect or interaction: bit i is set when it holds factor i. Term 0 is the grand mean. */
export type Term = number;

export function factorIndices(term: Term): number[] {
  const indices: number[] = [];
  for (let index = 0; term >> index; index++) if ((term >> index) & 1) indices.push(index);
  return indices;
}

export function termOrder(term: Term): number {
  let order = 0;
  for (let rest = term; rest; rest &= rest - 1) order++;
  return order;
}

/** Terms up to `order`: main effects first, then A:B, A:C, B:C and so on. */
export function listTerms(factorCount: number, order = factorCount): Term[] {
  const lowestBit = (bits: number) => bits & -bits;
  return Array.from({ length: 2 ** factorCount - 1 }, (_, index) => index + 1)
    .filter((term) => termOrder(term) <= order)
    .sort((a, b) => termOrder(a) - termOrder(b) || (a & lowestBit(a ^ b) ? -1 : 1));
}

/** A name goes in double quotes when it holds a character that separates terms, lists or options. */
export function quoteName(name: Level): string {
  const text = String(name);
  return /[,;:+=["\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function termName(term: Term, factors: readonly Factor[]): string {
  return factorIndices(term)
    .map((index) => quoteName(factors[index].name))
    .join(":");
}

export function termDf(term: Term, factors: readonly Factor[]): number {
  return factorIndices(term).reduce((df, index) => df * (factors[index].levels.length - 1), 1);
}

export function contains(term: Term, margin: Term): boolean {
  return (term & margin) === margin;
}
