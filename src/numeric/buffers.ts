/** Hands out arrays. They are zeroed, unless the caller says that it will set every entry. */
export type Allocate = (length: number, setsAll?: boolean) => Float64Array;

/** In numbers: 64 KB, which is all that a small array can keep alive. */
const SLAB_LENGTH = 2 ** 13;
let slab = new ArrayBuffer(0);
let used = SLAB_LENGTH;

/** Cuts short arrays from a shared slab, as one with a buffer of its own costs as much as some hundreds of multiplications. */
export function zeros(length: number): Float64Array {
  if (length > SLAB_LENGTH / 4) return new Float64Array(length);
  if (used + length >= SLAB_LENGTH) [slab, used] = [new ArrayBuffer(8 * SLAB_LENGTH), 0];
  used += length;
  return new Float64Array(slab, 8 * (used - length), length);
}

/** Takes turns between `count` buffers, so that each array lasts until `count` more are asked for. Fresh megabytes cost more than filling them. */
export function rotatingBuffers(count: number): Allocate {
  const buffers = new Array<Float64Array | undefined>(count);
  let turn = 0;
  return (length, setsAll) => {
    turn = (turn + 1) % count;
    const buffer = buffers[turn];
    if (!buffer || buffer.length < length) return (buffers[turn] = new Float64Array(length));
    return setsAll ? buffer.subarray(0, length) : buffer.subarray(0, length).fill(0);
  };
}
