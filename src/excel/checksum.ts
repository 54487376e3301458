import type { Cells } from "../input/cell";

/** Blind to inserted empty cells, and to the last digits, which another program may round on saving. */
export async function checksumOf(cells: Cells): Promise<string> {
  const filled = cells.flat().filter((cell) => cell !== null);
  const text = JSON.stringify(filled.map((cell) => (typeof cell === "number" ? cell.toPrecision(9) : cell)));
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return new DataView(digest).getBigUint64(0).toString(16);
}
