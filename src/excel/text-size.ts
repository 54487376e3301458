import type { TextPart } from "./sheet-parts";

// Office.js cannot measure text, so sizes are estimated, in points, for Excel's default font at 11 points.
export const ROW_HEIGHT = 15;
const CELL_PADDING = 8;
const PARAGRAPH_GAP = 3;
/** Excel allows rows of 409 points. */
const MAX_ROW_HEIGHT = 405;

/** The size of each kind of text, relative to that of a paragraph. */
const TEXT_SIZES = { title: 1.6, heading: 1.2, paragraph: 1, note: 1 };

/** A little more than Calibri's widths. The last pattern is for scripts such as Chinese. */
const CHARACTER_WIDTHS: [RegExp, number][] = [
  [/[\sijl.,:;'’]/, 2.7],
  [/[frtI()-]/, 3.8],
  [/[cszx]/, 4.7],
  [/[mwMW%]/, 9],
  [/[A-Z]/, 6.6],
  [/[\u2e80-\u{10ffff}]/u, 11],
];
const USUAL_WIDTH = 5.6;
const characterWidth = (character: string) =>
  CHARACTER_WIDTHS.find(([kind]) => kind.test(character))?.[1] ?? USUAL_WIDTH;
const ASCII_WIDTHS = Array.from({ length: 128 }, (_, code) => characterWidth(String.fromCharCode(code)));

function textWidth(text: string): number {
  let width = 0;
  for (const character of text) width += ASCII_WIDTHS[character.charCodeAt(0)] ?? characterWidth(character);
  return width;
}

/** The width of a table's cell that shows any of these texts on one line. */
export const cellWidth = (texts: string[]) =>
  Math.ceil(texts.reduce((widest, text) => Math.max(widest, textWidth(text)), 0) + CELL_PADDING);

/** The height of a text that is wrapped between its words, at `size` times the usual size. */
export function wrappedHeight(text: string, width: number, size = 1): number {
  const room = (width - CELL_PADDING) / size;
  if (textWidth(text) <= room) return size * ROW_HEIGHT;
  let lines = 1;
  let used = 0;
  for (const word of text.split(/\s/)) {
    const length = textWidth(word);
    if (used > 0 && used + length > room) {
      lines++;
      used = 0;
    }
    const fullLines = Math.max(0, Math.ceil(length / room) - 1);
    lines += fullLines;
    used += length - fullLines * room + textWidth(" ");
  }
  return Math.min(MAX_ROW_HEIGHT, lines * size * ROW_HEIGHT);
}

export function textHeight({ kind, text }: TextPart, width: number): number {
  if (kind === "warning") return ROW_HEIGHT;
  const gap = kind === "paragraph" ? PARAGRAPH_GAP : 0;
  return Math.min(MAX_ROW_HEIGHT, wrappedHeight(text, width, TEXT_SIZES[kind]) + gap);
}
