import * as Plot from "@observablehq/plot";
import type { Figure, Value } from "../report/report";
import { type Chart, dotStyle, HIGHLIGHT, type Key, numberAt, shorten, SMOOTHED, textWidth, valueAxis } from "./marks";

const COLOURS = [SMOOTHED, HIGHLIGHT, "#2f9e44", "#c2559c", "#8a8a8a", "#0f9b9b", "#a07d00", "#8f6fe0"];
const SYMBOLS = ["circle", "square", "triangle", "diamond", "star", "cross", "wye"] as const;
const MAX_LINES = 10;
const MAX_POSITIONS = 30;
const MARGIN_LEFT = 52;

export function interactionChart({ table, valueLabel }: Figure, width: number): Chart {
  const levelsIn = (column: number) => [...new Set(table.rows.map((row) => row[column]))];
  const positions = levelsIn(0).slice(0, MAX_POSITIONS);
  const lines = levelsIn(1).slice(0, MAX_LINES);
  const rows = table.rows.filter(([position, line]) => positions.includes(position) && lines.includes(line));
  const keys = lines.map((line, index): Key => ({
    label: shorten(`${table.columns[1].header} ${line}`, width / 2 - 30),
    colour: COLOURS[index % COLOURS.length],
    symbol: SYMBOLS[index % SYMBOLS.length],
    filled: true,
  }));
  const labels = positions.map((position) => shorten(position, 100));
  const longest = Math.max(...labels.map(textWidth));
  const isSlanted = longest + 4 > (width - MARGIN_LEFT) / positions.length;
  const marginBottom = isSlanted ? 40 + 0.75 * longest : 36;
  const x = ([position]: Value[]) => positions.indexOf(position);
  const omitted = rows.length < table.rows.length ? ` (first ${positions.length} × ${lines.length} levels)` : "";
  return {
    keys,
    note: `Lines smoothed, open marks observed${omitted}`,
    options: {
      height: 220 + marginBottom,
      marginLeft: MARGIN_LEFT,
      marginBottom,
      x: {
        ...valueAxis(table.columns[0].header, width - MARGIN_LEFT),
        type: "point",
        grid: false,
        tickFormat: (index: number) => labels[index],
        tickRotate: isSlanted ? -45 : 0,
      },
      y: valueAxis(valueLabel, 220),
      marks: keys.map((key, index) => {
        const own = rows.filter(([, line]) => line === lines[index]);
        return [
          Plot.dot(own, { x, y: numberAt(2), ...dotStyle({ ...key, filled: false }) }),
          Plot.line(own, { x, y: numberAt(3), stroke: key.colour }),
          Plot.dot(own, { x, y: numberAt(3), ...dotStyle(key), r: 2.6 }),
        ];
      }),
    },
  };
}
