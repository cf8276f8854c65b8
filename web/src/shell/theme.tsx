// Light or dark: as the system is, unless the user has chosen the other.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { keep, kept } from "./storage";

export type Theme = "light" | "dark";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const changes = new EventTarget();

const systemTheme = (): Theme => (systemIsDark.matches ? "dark" : "light");
const currentTheme = (): Theme => (kept("theme") as Theme | undefined) ?? systemTheme();

export function applyTheme(): void {
  document.documentElement.dataset.theme = currentTheme();
  changes.dispatchEvent(new Event("change"));
}
systemIsDark.addEventListener("change", applyTheme);

/** A canvas depends on this, to be drawn again in the new colours. */
export function useTheme(): Theme {
  const [theme, setTheme] = useState(currentTheme);
  useEffect(() => {
    const onChange = (): void => setTheme(currentTheme());
    changes.addEventListener("change", onChange);
    return () => changes.removeEventListener("change", onChange);
  }, []);
  return theme;
}

/** One of the style's colours, such as "--ink". */
export const themeColor = (name: string): string =>
  getComputedStyle(document.documentElement).getPropertyValue(name).trim();

export function ThemeButton(): JSX.Element {
  const other = useTheme() === "dark" ? "light" : "dark";
  const toggle = (): void => {
    keep("theme", other === systemTheme() ? undefined : other);
    applyTheme();
  };
  return (
    <button
      class="theme"
      onClick={toggle}
      aria-label={`Switch to ${other} colours`}
      title={`Switch to ${other} colours`}
    >
      <svg viewBox="0 0 20 20" width="18" height="18" aria-hidden="true">
        <circle cx="10" cy="10" r="8" fill="none" stroke="currentColor" stroke-width="2" />
        <path d="M10 2a8 8 0 0 1 0 16z" fill="currentColor" />
      </svg>
    </button>
  );
}
