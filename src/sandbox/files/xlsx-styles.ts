import { BorderStyleTypes, type IColorStyle, type IStyleData, type Nullable, WrapStrategy } from "@univerjs/presets";
import type { Alignment, BorderStyle, Color, FillPattern, Style } from "exceljs";
import { HORIZONTAL_ALIGNMENTS, PIXELS_PER_INDENT, VERTICAL_ALIGNMENTS } from "../grid/style";

export const PIXELS_PER_CHARACTER = 7;
export const POINTS_PER_INCH = 72;
export const EMUS_PER_PIXEL = 9525;

const SIDES = { top: "t", bottom: "b", left: "l", right: "r" } as const;
const LINES = {
  thin: BorderStyleTypes.THIN,
  medium: BorderStyleTypes.MEDIUM,
  thick: BorderStyleTypes.THICK,
  dashed: BorderStyleTypes.DASHED,
  dotted: BorderStyleTypes.DOTTED,
  double: BorderStyleTypes.DOUBLE,
};
const { Left: left, Center: center, Right: right, Justify: justify } = HORIZONTAL_ALIGNMENTS;
const HORIZONTAL = { left, center, right, justify };
const VERTICAL = {
  top: VERTICAL_ALIGNMENTS.Top,
  middle: VERTICAL_ALIGNMENTS.Center,
  bottom: VERTICAL_ALIGNMENTS.Bottom,
};

const keyOf = (table: object, value: unknown) => Object.entries(table).find(([, entry]) => entry === value)?.[0];
const entryOf = <T>(table: Record<string, T>, key?: string) => (key ? table[key] : undefined);

function toArgb(color: Nullable<IColorStyle>) {
  const hex = /^#([0-9a-f]{6})$/i.exec(color?.rgb ?? "")?.[1];
  return hex ? { argb: `FF${hex.toUpperCase()}` } : undefined;
}

/** A theme's colours are not read. */
const toRgb = (color?: Partial<Color>) => (color?.argb ? { rgb: `#${color.argb.slice(-6)}` } : undefined);

export function toFileStyle({ n, fs, bl, it, cl, bg, ht, vt, tb, pd, bd }: IStyleData): Partial<Style> {
  const fgColor = toArgb(bg);
  const borders = Object.entries(SIDES).flatMap(([side, key]) => {
    const style = keyOf(LINES, bd?.[key]?.s) as BorderStyle | undefined;
    return style ? [[side, { style, color: toArgb(bd?.[key]?.cl) }]] : [];
  });
  return {
    numFmt: n?.pattern,
    font: { name: "Calibri", family: 2, size: fs ?? 11, bold: Boolean(bl), italic: Boolean(it), color: toArgb(cl) },
    fill: fgColor && { type: "pattern", pattern: "solid", fgColor },
    border: Object.fromEntries(borders),
    alignment: {
      horizontal: keyOf(HORIZONTAL, ht) as Alignment["horizontal"],
      vertical: keyOf(VERTICAL, vt) as Alignment["vertical"],
      wrapText: tb === WrapStrategy.WRAP,
      indent: Math.floor((pd?.l ?? 0) / PIXELS_PER_INDENT),
    },
  };
}

export function fromFileStyle({ numFmt, font, fill, border, alignment }: Partial<Style>): IStyleData {
  const indent = (alignment?.indent ?? 0) * PIXELS_PER_INDENT;
  const borders = Object.entries(SIDES).flatMap(([side, key]) => {
    const line = border?.[side as keyof typeof SIDES];
    const cl = toRgb(line?.color) ?? { rgb: "#000000" };
    return line?.style ? [[key, { s: entryOf(LINES, line.style) ?? LINES.thin, cl }]] : [];
  });
  const style: IStyleData = {
    n: numFmt && numFmt !== "General" ? { pattern: numFmt } : undefined,
    fs: font?.size === 11 ? undefined : font?.size,
    bl: font?.bold ? 1 : undefined,
    it: font?.italic ? 1 : undefined,
    cl: toRgb(font?.color),
    bg: toRgb((fill as FillPattern | undefined)?.fgColor),
    bd: borders.length > 0 ? Object.fromEntries(borders) : undefined,
    ht: entryOf(HORIZONTAL, alignment?.horizontal),
    vt: entryOf(VERTICAL, alignment?.vertical),
    tb: alignment?.wrapText ? WrapStrategy.WRAP : undefined,
    pd: indent ? { l: indent, r: indent } : undefined,
  };
  return Object.fromEntries(Object.entries(style).filter(([, value]) => value !== undefined));
}
