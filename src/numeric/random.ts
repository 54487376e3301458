export type Random = () => number;

/** Scrambles 32 bits; the constants are those of MurmurHash3's last step. */
export function mixBits(bits: number): number {
  let mixed = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return mixed ^ (mixed >>> 16);
}

/** Uniform numbers in (0, 1), the same on every run and machine. */
export function seededRandom(seed = 1): Random {
  const state = Int32Array.of(mixBits(seed));
  return () => ((mixBits((state[0] += 0x9e3779b9)) >>> 0) + 0.5) / 2 ** 32;
}
