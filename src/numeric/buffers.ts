/** Hands out zeroed arrays. */
export type Allocate = (length: number) => Float64Array;

/** Takes turns between `count` buffers, so that each array lasts until `count` more are asked for. Fresh megabytes cost more than filling them. */
export function rotatingBuffers(count: number): Allocate {
  const buffers = new Array<Float64Array | undefined>(count);
  let turn = 0;
  return (length) => {
    turn = (turn + 1) % count;
    const buffer = buffers[turn];
    return buffer && buffer.length >= length
      ? buffer.subarray(0, length).fill(0)
      : (buffers[turn] = new Float64Array(length));
  };
}
