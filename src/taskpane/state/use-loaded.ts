import { useEffect, useState } from "react";

/** What `load` gives, once it has. It is called on mounting. */
export function useLoaded<T>(load: () => Promise<T>, onError: (error: unknown) => void): T | undefined {
  const [value, setValue] = useState<T>();
  useEffect(() => {
    let isWanted = true;
    load().then(
      (loaded) => isWanted && setValue(loaded),
      (error: unknown) => isWanted && onError(error),
    );
    return () => void (isWanted = false);
  }, [load, onError]);
  return value;
}
