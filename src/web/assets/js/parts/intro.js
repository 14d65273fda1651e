// The card at the top of a page that runs something.

import { h } from "../dom.js";

/** @param {string} title @param {string} about @param {Element} control @param {Element[]} notices */
export function intro(title, about, control, ...notices) {
  const words = h("div", {}, h("h2", {}, title), h("p", { class: "muted" }, about));
  const header = h("header", { class: "row spread" }, words, control);
  return h("section", { class: "card stack" }, header, ...notices);
}
