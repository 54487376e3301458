import * as Plot from "@observablehq/plot";
import type { Figure } from "../report/figure";
import { interactionChart, meansChart, needsRows } from "./level-charts";
import { type Chart, dotStyle, MARGIN_BOTTOM } from "./marks";
import { priorScaleChart } from "./prior-scale-chart";
import { fittedChart, quantilesChart, residualsChart } from "./residual-charts";
import { contrastDfChart, contrastsChart, differencesChart, meanRowsChart, variationChart } from "./row-charts";
import { FONT_SIZE, textWidth } from "./text";

export function chartOf(figure: Figure, width: number): Chart {
  switch (figure.kind) {
    case "contrasts":
      return contrastsChart(figure, width);
    case "contrast-df":
      return contrastDfChart(figure, width);
    case "differences":
      return differencesChart(figure, width);
    case "interaction":
      return interactionChart(figure, width);
    case "residuals":
      return residualsChart(figure, width);
    case "means":
      return needsRows(figure, width) ? meanRowsChart(figure, width) : meansChart(figure, width);
    case "quantiles":
      return quantilesChart(figure, width);
    case "fitted":
      return fittedChart(figure, width);
    case "prior-scale":
      return priorScaleChart(figure, width);
    case "variation":
      return variationChart(figure, width);
  }
}

const LEGEND_LINE_HEIGHT = 16;

/** A figure as one SVG element, in the text colour of wherever it is put. */
export function drawFigure(figure: Figure, width: number, chart = chartOf(figure, width)): SVGSVGElement {
  const legend = layOutLegend(chart, width);
  const marginTop = 10 + legend.lineCount * LEGEND_LINE_HEIGHT;
  const { options } = chart;
  // Marks without data are anchored to the frame, whose corner is this far into the picture.
  const at = (x: number, line: number) =>
    ({
      frameAnchor: "top-left",
      dx: x - Number(options.marginLeft),
      dy: (line + 0.5) * LEGEND_LINE_HEIGHT - marginTop,
    }) as const;
  const svg = Plot.plot({
    marginBottom: MARGIN_BOTTOM,
    ...options,
    width,
    height: options.height + marginTop,
    marginTop,
    style: { fontSize: `${FONT_SIZE}px`, fontFamily: '"Segoe UI", Arial, sans-serif' },
    marks: [
      options.marks,
      legend.entries.map(({ key, text, x, line }) => [
        key && Plot.dot([key], { ...at(x + 5, line), ...dotStyle(key) }),
        Plot.text([text], { ...at(key ? x + 13 : x, line), lineAnchor: "middle" }),
      ]),
    ],
  }) as SVGSVGElement;
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", figure.altText);
  // Plot labels its groups, which have no role that may carry a label.
  for (const group of svg.querySelectorAll("[aria-label]")) group.removeAttribute("aria-label");
  return svg;
}

/** Plot's own legends are HTML beside the SVG, which a picture on a sheet would lose. */
function layOutLegend({ keys, notes }: Chart, width: number) {
  const items = [...keys.map((key) => ({ key, text: key.label })), ...notes.map((text) => ({ key: null, text }))];
  let x = 2;
  let line = 0;
  const entries = items.map((item) => {
    const length = textWidth(item.text) + 24;
    if (x > 2 && x + length > width) {
      x = 2;
      line++;
    }
    x += length;
    return { ...item, x: x - length, line };
  });
  return { entries, lineCount: items.length > 0 ? line + 1 : 0 };
}
