// Light or dark: the system's choice until the reader makes one.

import { fill, h } from "./dom.js";
import { icon } from "./parts/icons.js";
import { prefer, preference } from "./preferences.js";

const system = matchMedia("(prefers-color-scheme: dark)");
const changes = new EventTarget();

const isDark = () => (preference("theme") ?? (system.matches ? "dark" : "light")) === "dark";

/** Applies the theme, and returns the button that switches it. */
export function themeSwitch() {
  const button = h("button", { class: "quiet square" });
  const apply = () => {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
    button.title = button.ariaLabel = `Switch to the ${isDark() ? "light" : "dark"} theme`;
    fill(button, icon(isDark() ? "sun" : "moon"));
    changes.dispatchEvent(new Event("change"));
  };
  button.addEventListener("click", () => {
    prefer("theme", isDark() ? "light" : "dark");
    apply();
  });
  system.addEventListener("change", apply);
  apply();
  return button;
}

/** @param {() => void} listener @param {AbortSignal} signal */
export function onThemeChange(listener, signal) {
  changes.addEventListener("change", listener, { signal });
}
