import { addPicture, changePicture, type Picture, picturesOf } from "../grid/pictures";
import { PIXELS_PER_POINT, type Sheet } from "../grid/sheet";
import { asNumber, asText, check, fail, found, unprotected } from "./checks";

const asPixels = (points: number) => asNumber(points, 0) * PIXELS_PER_POINT;

export class ShapeCollection {
  constructor(private readonly sheet: Sheet) {}

  get items() {
    return picturesOf(this.sheet).map(({ id }) => new Shape(this.sheet, id));
  }

  async addImage(base64: string) {
    const type = asText(base64).startsWith("iVBORw0KGgo") ? "png" : base64.startsWith("/9j/") && "jpeg";
    check(type, "The image must be a PNG or JPEG in base 64, without a data: prefix.");
    const image = Object.assign(new Image(), { src: `data:image/${type};base64,${base64}` });
    await image.decode().catch(() => fail("InvalidArgument", "The image is damaged."));
    const { src: source, width, height } = image;
    const labels = { name: `Picture ${this.items.length + 1}`, altTitle: "", altText: "" };
    return this.getItem(addPicture(unprotected(this.sheet), { source, ...labels, left: 0, top: 0, width, height }));
  }

  getItem(id: string) {
    const shape = this.items.find((item) => item.id === id);
    return found(shape, `shape ${id}`);
  }
}

class Shape {
  constructor(
    private readonly sheet: Sheet,
    private readonly pictureId: string,
  ) {}

  get id() {
    return this.pictureId;
  }

  set name(name: string) {
    this.#change({ name: asText(name) });
  }

  set altTextTitle(title: string) {
    this.#change({ altTitle: asText(title) });
  }

  set altTextDescription(text: string) {
    this.#change({ altText: asText(text) });
  }

  set left(points: number) {
    this.#change({ left: asPixels(points) });
  }

  set top(points: number) {
    this.#change({ top: asPixels(points) });
  }

  get width() {
    return this.#picture().width / PIXELS_PER_POINT;
  }

  set width(points: number) {
    this.#change({ width: asPixels(points) });
  }

  set height(points: number) {
    this.#change({ height: asPixels(points) });
  }

  #picture() {
    const picture = picturesOf(this.sheet).find(({ id }) => id === this.id);
    return found(picture, "a deleted shape");
  }

  #change(change: Partial<Picture>) {
    changePicture(unprotected(this.sheet), { ...this.#picture(), ...change });
  }
}
