import { format } from "numfmt";
import { LINE_HEIGHT, shorten, textWidth } from "./text";

/** In pixels: the least distance between ticks, and between their labels. */
const TICK_SPACING = 36;
const LABEL_GAP = 14;
/** Room for the title of a vertical axis, and for its ticks. */
const TITLE_AND_TICKS = 30;
const MIN_MARGIN = 12;
/** A label up to this many characters long is easier to read in full than with an exponent. */
const MAX_PLAIN_LENGTH = 10;

type Values = readonly (number | null | undefined)[];

export const axisTitle = (title: string, length: number) =>
  ({ label: shorten(title, length), labelAnchor: "center", labelArrow: "none" }) as const;

/** Values that differ only by rounding are drawn as one. */
function extent(values: Values): [number, number] {
  let low = Infinity;
  let high = -Infinity;
  for (const value of values) {
    low = Math.min(low, value ?? low);
    high = Math.max(high, value ?? high);
  }
  const size = Math.max(Math.abs(low), Math.abs(high));
  if (high - low > 1e-13 * size) return [low, high];
  return size > 0 && low <= high ? [low - size / 10, high + size / 10] : [-1, 1];
}

/** Labels that tell the ticks apart, with every leading digit and the sign. `exponent` is that of the step. */
function tickLabels(ticks: number[], exponent: number): string[] {
  const decimals = (count: number) => (count > 0 ? `.${"0".repeat(count)}` : "");
  const largest = Math.floor(Math.log10(Math.max(...ticks.map(Math.abs))));
  const [plain, scientific] = [`#,##0${decimals(-exponent)}`, `0${decimals(largest - exponent)}E+0`].map((pattern) =>
    ticks.map((tick) => (tick === 0 ? "0" : format(pattern, tick).replaceAll("-", "−"))),
  );
  const longest = (labels: string[]) => Math.max(...labels.map(({ length }) => length));
  return longest(plain) <= Math.max(MAX_PLAIN_LENGTH, longest(scientific)) ? plain : scientific;
}

/** The finest ticks, in steps of 1, 2 or 5 times a power of ten, that cover the values and that `fits` accepts. */
function numberScale(values: Values, fits: (intervals: number, labelWidth: number) => boolean) {
  const [low, high] = extent(values);
  for (let exponent = Math.floor(Math.log10(high - low)) - 1; ; exponent++) {
    for (const digit of [1, 2, 5]) {
      const step = digit * 10 ** exponent;
      const first = Math.floor(low / step);
      const intervals = Math.ceil(high / step) - first;
      // Most steps are too fine even without labels, which are slow to make.
      if (intervals > 2 && !fits(intervals, 0)) continue;
      const ticks = Array.from({ length: intervals + 1 }, (_, index) => (first + index) * step);
      const labels = tickLabels(ticks, exponent);
      const labelWidth = Math.max(...labels.map(textWidth));
      // Values on both sides of a round number can never take fewer than two intervals.
      if (intervals > 2 && !fits(intervals, labelWidth)) continue;
      const isCrowded = intervals === 2 && !fits(intervals, labelWidth);
      const tickFormat = (_: number, index: number) => (isCrowded && index === 1 ? "" : labels[index]);
      return { labelWidth, scale: { domain: [ticks[0], ticks[intervals]], ticks, tickFormat, grid: true } };
    }
  }
}

/** Plot's options for a horizontal axis of numbers. The margins grow to hold the labels at its ends. */
export function horizontalAxis(title: string, values: Values, width: number, minMarginLeft: number) {
  const marginsFor = (labelWidth: number) => {
    const marginRight = Math.max(MIN_MARGIN, Math.ceil(labelWidth / 2) + 2);
    const marginLeft = Math.max(minMarginLeft, marginRight);
    return { marginLeft, marginRight, length: width - marginLeft - marginRight };
  };
  const { labelWidth, scale } = numberScale(
    values,
    (intervals, labelWidth) =>
      marginsFor(labelWidth).length / intervals >= Math.max(TICK_SPACING, labelWidth + LABEL_GAP),
  );
  const { length, ...margins } = marginsFor(labelWidth);
  return { ...margins, x: { ...axisTitle(title, length), ...scale } };
}

/** The Bayes factors that are marked above 1, as their log10: 3, 10, 100, 10,000 and so on. */
const evidenceMark = (index: number) => (index === 0 ? Math.log10(3) : 2 ** (index - 1));

function evidenceLabel(log10: number): string {
  if (Math.abs(log10) > 2) return `1E${log10 > 0 ? "+" : "−"}${Math.abs(log10)}`;
  return `${log10 < 0 ? "1/" : ""}${Math.round(10 ** Math.abs(log10))}`;
}

/**
 * Plot's options for a vertical axis of Bayes factors, which marks give as their natural logs. Far from 1 it takes the
 * log again, so that an extreme term does not flatten those whose evidence is in doubt.
 */
export function evidenceAxis(logs: readonly number[], length: number) {
  const [below, above] = [-1, 1].map((sign) => {
    const furthest = Math.max(...logs.map((log) => (sign * log) / Math.LN10));
    const marks = [evidenceMark(0)];
    while (marks[marks.length - 1] < furthest) marks.push(evidenceMark(marks.length));
    return marks.map((mark) => sign * mark);
  });
  const domain = [below[below.length - 1], above[above.length - 1]];
  const stretch = (log10: number) => Math.sign(log10) * Math.log1p(Math.abs(log10));
  const pixels = length / (stretch(domain[1]) - stretch(domain[0]));
  const spaced = (marks: number[]) => {
    const kept = [0];
    for (const mark of marks)
      if (pixels * Math.abs(stretch(mark) - stretch(kept[kept.length - 1])) >= LINE_HEIGHT - 1) kept.push(mark);
    return kept.slice(1);
  };
  const marks = [...spaced(below).reverse(), 0, ...spaced(above)];
  const labels = marks.map(evidenceLabel);
  const y = {
    ...axisTitle("Bayes factor", length),
    type: "symlog" as const,
    constant: Math.LN10,
    domain: domain.map((log10) => log10 * Math.LN10),
    ticks: marks.map((log10) => log10 * Math.LN10),
    tickFormat: (_: number, index: number) => labels[index],
    grid: true,
  };
  return { marginLeft: Math.ceil(Math.max(...labels.map(textWidth))) + TITLE_AND_TICKS, y };
}

/** Plot's options for a vertical axis of numbers, with a margin that holds its labels. */
export function verticalAxis(title: string, values: Values, length: number) {
  const { labelWidth, scale } = numberScale(values, (intervals) => length / intervals >= 0.7 * TICK_SPACING);
  return { marginLeft: Math.ceil(labelWidth) + TITLE_AND_TICKS, y: { ...axisTitle(title, length), ...scale } };
}
