import { ISheetDrawingService, type ISheetImage } from "@univerjs/preset-sheets-drawing";
import { DrawingTypeEnum, generateRandomId, ImageSourceType } from "@univerjs/presets";
import type { Sheet } from "./sheet";

/** An image over the cells. Lengths are in pixels from the sheet's corner. */
export interface Picture {
  id: string;
  /** A data: URL. */
  source: string;
  name: string;
  altTitle: string;
  altText: string;
  left: number;
  top: number;
  width: number;
  height: number;
}

type Drawing = ISheetImage & { title?: string };

export function picturesOf(sheet: Sheet): Picture[] {
  const { unitId, subUnitId } = sheet.target;
  const drawings = sheet.facade.getInject().get(ISheetDrawingService).getDrawingData(unitId, subUnitId);
  return (Object.values(drawings) as Drawing[]).map(({ axisAlignSheetTransform: { from }, transform, ...drawing }) => ({
    id: drawing.drawingId,
    source: drawing.source,
    name: drawing.name ?? "",
    altTitle: drawing.title ?? "",
    altText: drawing.description ?? "",
    left: sheet.leftOf(from.column) + from.columnOffset,
    top: sheet.topOf(from.row) + from.rowOffset,
    width: transform?.width ?? 0,
    height: transform?.height ?? 0,
  }));
}

export function addPicture(sheet: Sheet, picture: Omit<Picture, "id">): string {
  const id = generateRandomId();
  sheet.facade.insertImages([drawingOf(sheet, { ...picture, id })]);
  return id;
}

export function changePicture(sheet: Sheet, picture: Picture): void {
  sheet.facade.updateImages([drawingOf(sheet, picture)]);
}

/** The cell under a point, and how far into that cell the point lies. */
export function anchorAt(sheet: Sheet, left: number, top: number) {
  const [column, columnOffset] = locate(left, (index) => sheet.model.getColumnWidth(index));
  const [row, rowOffset] = locate(top, (index) => sheet.shownHeight(index));
  return { column, columnOffset, row, rowOffset };
}

function locate(distance: number, sizeOf: (index: number) => number): [index: number, offset: number] {
  const rounding = 1e-6;
  let index = 0;
  for (; distance + rounding >= sizeOf(index); index++) distance -= sizeOf(index);
  return [index, Math.max(distance, 0)];
}

function drawingOf(sheet: Sheet, { id, source, name, altTitle, altText, left, top, width, height }: Picture): Drawing {
  const anchors = { from: anchorAt(sheet, left, top), to: anchorAt(sheet, left + width, top + height) };
  const { rowHeader, columnHeader } = sheet.model.getConfig();
  return {
    ...sheet.target,
    drawingId: id,
    drawingType: DrawingTypeEnum.DRAWING_IMAGE,
    imageSourceType: ImageSourceType.BASE64,
    source,
    name,
    title: altTitle,
    description: altText,
    sheetTransform: anchors,
    axisAlignSheetTransform: anchors,
    transform: { left: left + rowHeader.width, top: top + columnHeader.height, width, height },
  };
}
