import { useEffect, useState } from "react";

/** What `load` gives, once it has: it is called on mounting and whenever `key` changes. */
export function useLoaded<T>(load: () => Promise<T>, onError: (error: unknown) => void, key?: unknown): T | undefined {
  const [value, setValue] = useState<T>();
  useEffect(() => {
    let isWanted = true;
    load().then(
      (loaded) => isWanted && setValue(loaded),
      (error: unknown) => isWanted && onError(error),
    );
    return () => void (isWanted = false);
  }, [load, onError, key]);
  return value;
}
