import type { Figure } from "../report/figure";
import { chartOf, drawFigure } from "./draw";
import { nextTask } from "./next-task";

const WIDTH_PIXELS = 460;
const POINTS_PER_PIXEL = 0.75;
/** Sharp in print and on dense screens. */
const OVERSAMPLING = 2;

/** Excel takes no SVG, so a figure goes to a sheet as a PNG, black on white. Its size is in points. */
export async function figurePicture(figure: Figure) {
  await nextTask();
  const chart = chartOf(figure, WIDTH_PIXELS);
  await nextTask();
  const svg = drawFigure(figure, WIDTH_PIXELS, chart);
  const width = WIDTH_PIXELS;
  const height = Number(svg.getAttribute("height"));
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
  await image.decode();

  const canvas = Object.assign(document.createElement("canvas"), {
    width: OVERSAMPLING * width,
    height: OVERSAMPLING * height,
  });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return {
    base64: canvas.toDataURL("image/png").split(",")[1],
    width: width * POINTS_PER_PIXEL,
    height: height * POINTS_PER_PIXEL,
    title: figure.title,
    altText: figure.altText,
  };
}
