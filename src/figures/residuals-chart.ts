import * as Plot from "@observablehq/plot";
import type { Figure, Value } from "../report/report";
import { type Chart, dotStyle, HIGHLIGHT, type Key, numberAt, observedKey, shorten, valueAxis } from "./marks";

const MAX_NAMED = 6;
const MAX_ORDINARY = 1000;

export function residualsChart({ table, valueLabel }: Figure, width: number): Chart {
  const [x, y] = [numberAt(1), numberAt(2)];
  const keys: Key[] = [
    observedKey("Cell"),
    { label: "Stands out", colour: HIGHLIGHT, symbol: "diamond", filled: true },
  ];
  const standOut = table.rows.filter((row) => row[3] === "yes").sort((a, b) => Math.abs(y(b)) - Math.abs(y(a)));
  const ordinary = table.rows.filter((row) => row[3] !== "yes");
  const step = Math.ceil(ordinary.length / MAX_ORDINARY);
  const fitted = table.rows.map(x).sort((a, b) => a - b);
  const isOnLeft = (row: Value[]) => 2 * x(row) < fitted[0] + fitted[fitted.length - 1];
  const names = (left: boolean) =>
    Plot.text(
      standOut.slice(0, MAX_NAMED).filter((row) => isOnLeft(row) === left),
      {
        x,
        y,
        text: ([cell]) => shorten(cell, 0.45 * width - 20),
        textAnchor: left ? "start" : "end",
        dx: left ? 8 : -8,
      },
    );
  return {
    keys: standOut.length > 0 ? keys : [],
    note: step > 1 ? `One in ${step} of the cells that do not stand out` : undefined,
    options: {
      height: 250,
      marginLeft: 52,
      x: { ...valueAxis(table.columns[1].header, width), ticks: width / 70 },
      y: valueAxis(valueLabel, 210),
      marks: [
        Plot.ruleY([0]),
        Plot.dot(
          ordinary.filter((_, index) => index % step === 0),
          { x, y, ...dotStyle(keys[0]), r: 2.5, strokeOpacity: 0.7 },
        ),
        Plot.dot(standOut.slice(0, MAX_ORDINARY), { x, y, ...dotStyle(keys[1]), r: 4 }),
        names(true),
        names(false),
      ],
    },
  };
}
