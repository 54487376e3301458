import { BorderStyleTypes, HorizontalAlign, VerticalAlign } from "@univerjs/presets";

/** Univer's values, by their names in Excel's API. */
export const HORIZONTAL_ALIGNMENTS = {
  General: HorizontalAlign.UNSPECIFIED,
  Left: HorizontalAlign.LEFT,
  Center: HorizontalAlign.CENTER,
  Right: HorizontalAlign.RIGHT,
  Justify: HorizontalAlign.JUSTIFIED,
};

export const VERTICAL_ALIGNMENTS = {
  Top: VerticalAlign.TOP,
  Center: VerticalAlign.MIDDLE,
  Bottom: VerticalAlign.BOTTOM,
};

export const LINE_STYLES = {
  None: BorderStyleTypes.NONE,
  Continuous: BorderStyleTypes.THIN,
  Dash: BorderStyleTypes.DASHED,
  Dot: BorderStyleTypes.DOTTED,
  Double: BorderStyleTypes.DOUBLE,
};

/** Univer has padding where Excel has indents. */
export const PIXELS_PER_INDENT = 9;
