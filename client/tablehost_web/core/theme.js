/** Light or dark: the device's choice until the person makes their own. */
import { recall, remember } from "./storage.js";

export const isDark = () =>
  recall("theme", matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light") === "dark";

export function applyTheme() {
  const chosen = recall("theme", "");
  if (chosen) document.documentElement.dataset.theme = chosen;
}

export function toggleTheme() {
  remember("theme", isDark() ? "light" : "dark");
  applyTheme();
}
