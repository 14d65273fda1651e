// The player's keys, and the list of them. One table makes both.

/** @import { Player } from "./player.js" */
import { h } from "../dom.js";
import { icon } from "../parts/icons.js";

/**
 * @typedef {object} Actions
 * @property {Player} player
 * @property {(right: number, down: number) => void} pan
 * @property {(steps: number) => void} zoom
 * @property {() => void} fit
 */

/** @typedef {{shown: string[], does: string, keys: Record<string, () => void>}} Binding */

/** @param {Actions} actions @returns {Binding[]} */
function bindings({ player, pan, zoom, fit }) {
  return [
    { shown: ["Space"], does: "Play or pause", keys: { " ": () => player.toggle() } },
    {
      shown: ["←", "→"],
      does: "Step back or forward",
      keys: { arrowleft: () => player.step(-1), arrowright: () => player.step(1) },
    },
    {
      shown: ["Home", "End"],
      does: "Reset, or go to the end",
      keys: { home: () => player.seek(0), end: () => player.seek(Infinity) },
    },
    {
      shown: ["L"],
      does: "Take small steps or large ones",
      keys: { l: () => player.countBy(!player.isCoarse) },
    },
    {
      shown: ["[", "]"],
      does: "Slower or faster",
      keys: { "[": () => player.shiftSpeed(-1), "]": () => player.shiftSpeed(1) },
    },
    {
      shown: ["W", "A", "S", "D"],
      does: "Pan, or drag the board",
      keys: { w: () => pan(0, -1), a: () => pan(-1, 0), s: () => pan(0, 1), d: () => pan(1, 0) },
    },
    {
      shown: ["+", "−"],
      does: "Zoom, or hold Ctrl and scroll",
      keys: { "+": () => zoom(1), "=": () => zoom(1), "-": () => zoom(-1) },
    },
    { shown: ["F"], does: "Fit the whole search", keys: { f: fit } },
  ];
}

/**
 * Whether the control that has the focus has its own use for a key.
 * @param {KeyboardEvent} event
 */
function isTaken({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.matches("textarea, select, input:not([type=range], [type=radio], [type=checkbox])"))
    return true;
  if (key === " ") return target.matches("button, [type=checkbox]");
  return key.startsWith("Arrow") && target.matches("[type=radio], pre");
}

/**
 * A control that was used with the pointer gives up the focus, or it would take Space and the arrows.
 * @param {AbortSignal} signal
 */
function releaseAfterPointer(signal) {
  let isPointer = false;
  /** @param {string} selector @returns {(event: Event) => void} */
  const release =
    (selector) =>
    ({ target }) => {
      const control = target instanceof Element && target.closest(selector);
      if (isPointer && control instanceof HTMLElement) control.blur();
    };
  document.addEventListener("pointerdown", () => (isPointer = true), { signal });
  document.addEventListener("keydown", () => (isPointer = false), { signal });
  document.addEventListener("click", release("button, [type=radio], [type=checkbox]"), { signal });
  document.addEventListener("change", release("select"), { signal });
}

/**
 * Listens for the keys, and returns the button that lists them.
 * @param {Actions} actions @param {Binding[]} own Those of one view. @param {AbortSignal} signal
 */
export function listenForKeys(actions, own, signal) {
  /** @type {Binding} */
  const help = {
    shown: ["?"],
    does: "Show or hide this list",
    keys: { "?": () => list.togglePopover() },
  };
  const all = [...bindings(actions), ...own, help];
  const handlers = new Map(all.flatMap(({ keys }) => Object.entries(keys)));
  const rows = all.map(({ shown, does }) =>
    h(
      "div",
      {},
      h(
        "dt",
        {},
        shown.map((key) => (["…", "arrows"].includes(key) ? key : h("kbd", {}, key))),
      ),
      h("dd", {}, does),
    ),
  );
  const list = h(
    "div",
    { id: "keys", class: "card stack keys", popover: "auto", role: "dialog", "aria-label": "Keys" },
    h(
      "header",
      { class: "row spread" },
      h("h2", {}, "Keys"),
      h(
        "button",
        { class: "quiet square", popovertarget: "keys", "aria-label": "Close" },
        icon("cross"),
      ),
    ),
    h("dl", {}, rows),
  );

  releaseAfterPointer(signal);
  document.addEventListener(
    "keydown",
    (event) => {
      // Some layouts need AltGr for the brackets, and it reports Ctrl and Alt.
      const isChord =
        (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
      if (isChord || isTaken(event)) return;
      const key = event.key.toLowerCase();
      const handler = handlers.get(
        event.shiftKey && key.startsWith("arrow") ? `shift ${key}` : key,
      );
      if (!handler) return;
      event.preventDefault();
      handler();
    },
    { signal },
  );
  return h(
    "div",
    {},
    h(
      "button",
      { popovertarget: "keys", title: "List the keys (?)", class: "square", "aria-label": "Keys" },
      icon("keys"),
    ),
    list,
  );
}
