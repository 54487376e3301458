import { type Theme, webDarkTheme, webLightTheme } from "@fluentui/react-components";
import { useEffect, useSyncExternalStore } from "react";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function subscribe(onChange: () => void) {
  systemIsDark.addEventListener("change", onChange);
  return () => systemIsDark.removeEventListener("change", onChange);
}

/** Older builds lack `isDarkTheme`, and a host that has no theme to tell throws. */
function officeIsDark(): boolean | null {
  try {
    return parseInt(Office.context.officeTheme.bodyBackgroundColor.slice(1, 3), 16) < 0x80;
  } catch {
    return null;
  }
}

/** Follows Office's theme where Excel tells it, or else the system's. High contrast comes through forced colours. */
export function useTheme(): Theme {
  const isDark = useSyncExternalStore(subscribe, () => officeIsDark() ?? systemIsDark.matches);
  useEffect(() => {
    document.documentElement.style.colorScheme = isDark ? "dark" : "light";
  }, [isDark]);
  return isDark ? webDarkTheme : webLightTheme;
}
