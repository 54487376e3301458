import type { Figure } from "../report/report";
import { drawFigure } from "./draw";

/** A PNG image in base64, with its size in points. */
export interface Picture {
  base64: string;
  width: number;
  height: number;
  title: string;
  altText: string;
}

const WIDTH_PIXELS = 500;
const POINTS_PER_PIXEL = 0.75;
/** Sharp in print and on dense screens. */
const OVERSAMPLING = 2;

/** Excel takes no SVG, so a figure goes to a sheet as a PNG, black on white. */
export async function figurePicture(figure: Figure): Promise<Picture> {
  const svg = drawFigure(figure, WIDTH_PIXELS);
  const [width, height] = [WIDTH_PIXELS, Number(svg.getAttribute("height"))];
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
