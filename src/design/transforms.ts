interface Scale {
  apply(value: number): number;
  /** NaN where a value on this scale stands for none on the original one. */
  invert(value: number): number;
  accepts(value: number): boolean;
  /** What it accepts, in words. */
  domain: string;
  /** The scale, as in "The interaction disappears on logs". */
  name: string;
}

const POSITIVE = { accepts: (value: number) => value > 0, domain: "positive values" };

export const TRANSFORMS = {
  none: { apply: (y) => y, invert: (z) => z, accepts: () => true, domain: "", name: "the original scale" },
  log10: { apply: Math.log10, invert: (z) => 10 ** z, ...POSITIVE, name: "logs" },
  ln: { apply: Math.log, invert: Math.exp, ...POSITIVE, name: "logs" },
  sqrt: {
    apply: Math.sqrt,
    invert: (z) => Math.max(0, z) ** 2,
    accepts: (y) => y >= 0,
    domain: "values of 0 or more",
    name: "square roots",
  },
  reciprocal: {
    apply: (y) => 1 / y,
    invert: (z) => (z > 0 ? 1 / z : NaN),
    // The sum of squares of larger reciprocals would overflow.
    accepts: (y) => y > 1e-100,
    domain: "positive values",
    name: "reciprocals",
  },
  logit: {
    apply: (y) => Math.log(y / (1 - y)),
    invert: (z) => 1 / (1 + Math.exp(-z)),
    accepts: (y) => y > 0 && y < 1,
    domain: "proportions above 0 and below 1",
    name: "logits",
  },
} satisfies Record<string, Scale>;

export type Transform = keyof typeof TRANSFORMS;

export const isLog = (transform: Transform): boolean => transform === "log10" || transform === "ln";

function largestSize(values: Float64Array): number {
  let largest = 0;
  for (let row = 0; row < values.length; row++) {
    const size = Math.abs(values[row]);
    if (size > largest) largest = size;
  }
  return largest;
}

/** The response on a scale, with the size of its rounding error. Excel keeps 15 digits. */
export function transformed(name: string, values: Float64Array, transform: Transform) {
  const response = transform === "none" ? values : values.map(TRANSFORMS[transform].apply);
  // A log turns a relative error into an absolute one.
  const largest = Math.max(Number(isLog(transform) || transform === "logit"), largestSize(response));
  return { responseName: transform === "none" ? name : `${transform}(${name})`, response, resolution: 1e-15 * largest };
}
