/** Called as work advances, with the share done. */
export type Progress = (share: number) => void;

/** The progress of a step that takes the whole from `from` to `to`. */
export function stage(onProgress: Progress | undefined, from: number, to: number): Progress {
  return (share) => onProgress?.(from + share * (to - from));
}
