import * as Plot from "@observablehq/plot";
import type { Figure } from "../report/report";
import { type Chart, dotStyle, type Key, numberAt, observedKey, rowChart, SMOOTHED, smoothedKey } from "./marks";

export function contrastsChart({ table, valueLabel }: Figure, width: number): Chart {
  const keys = [observedKey("Unsmoothed"), smoothedKey("Smoothed")];
  return rowChart(table.rows, { width, valueLabel, rowHeight: 16, keys }, (rows, y) => [
    Plot.ruleX([0]),
    Plot.ruleY(rows, { y, x1: numberAt(1), x2: numberAt(2), strokeOpacity: 0.35 }),
    keys.map((key, index) => Plot.dot(rows, { y, x: numberAt(index + 1), ...dotStyle(key) })),
  ]);
}

export function contrastDfChart({ table, valueLabel }: Figure, width: number): Chart {
  return rowChart(table.rows, { width, valueLabel, rowHeight: 16, keys: [] }, (rows, y) => [
    Plot.ruleX([0, 1], { strokeOpacity: 0.6 }),
    Plot.ruleY(rows, { y, x1: 0, x2: numberAt(1), stroke: SMOOTHED, strokeWidth: 6 }),
  ]);
}

export function differencesChart({ table, valueLabel }: Figure, width: number): Chart {
  const keys = [smoothedKey("Smoothed"), observedKey("Unsmoothed")];
  return rowChart(table.rows, { width, valueLabel, rowHeight: 30, keys }, (rows, y) => [
    Plot.ruleX([0], { strokeDasharray: "3 3" }),
    keys.map((key, index) => {
      const [first, dy] = [1 + 3 * index, 8 * index - 4];
      return [
        Plot.ruleY(rows, {
          y,
          dy,
          x1: numberAt(first + 1),
          x2: numberAt(first + 2),
          stroke: key.colour,
          strokeWidth: 2 - index,
        }),
        Plot.dot(rows, { y, dy, x: numberAt(first), ...dotStyle(key) }),
      ];
    }),
  ]);
}

const MAX_POINTS = 1500;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

export function groupMeansChart({ table, valueLabel, points = [] }: Figure, width: number): Chart {
  const keys: Key[] = [observedKey("Data"), { ...smoothedKey("Mean and interval"), symbol: "diamond" }];
  return rowChart(table.rows, { width, valueLabel, rowHeight: 34, keys }, (rows, y) => {
    // Spread evenly, and the same way each time, so that equal values do not hide each other.
    const data = points.slice(0, rows.length).flatMap((values, row) => {
      const step = Math.ceil((values.length * rows.length) / MAX_POINTS);
      const kept = values.filter((_, index) => index % step === 0);
      return kept.map((value, index) => [value, row + 0.1 + 0.25 * ((index * GOLDEN_RATIO) % 1)]);
    });
    return [
      Plot.dot(data, { ...dotStyle(keys[0]), r: 2.2, strokeOpacity: 0.6 }),
      Plot.ruleY(rows, { y, dy: -3, x1: numberAt(3), x2: numberAt(4), stroke: SMOOTHED, strokeWidth: 2 }),
      Plot.dot(rows, { y, dy: -3, x: numberAt(2), ...dotStyle(keys[1]), r: 4 }),
    ];
  });
}
