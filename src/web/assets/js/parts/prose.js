// Markdown and code, as the server rendered them.

/** @import { Code, Link } from "../types.js" */
import { problemAddress } from "../addresses.js";
import { h, markup } from "../dom.js";
import { icon } from "./icons.js";

/** A table's cell this short, such as a cost, stays on one line. */
const LONGEST_UNBROKEN = 17;

/** @param {string} html */
export function prose(html) {
  const element = h("div", { class: "prose" }, markup(html));
  // The page has the title already.
  if (element.firstElementChild?.tagName === "H1") element.firstElementChild.remove();
  for (const table of element.querySelectorAll("table")) {
    const frame = h("div", { class: "table-frame" });
    table.replaceWith(frame);
    frame.append(table);
  }
  for (const cell of element.querySelectorAll("td")) {
    cell.classList.toggle("short", (cell.textContent ?? "").length <= LONGEST_UNBROKEN);
  }
  return element;
}

/**
 * Numbered lines, each a child of the element.
 * @param {Code} code
 */
export function listing(code) {
  const lines = code.lines_html.map((html) => h("code", {}, markup(html), "\n"));
  return h(
    "pre",
    { class: "listing", tabindex: 0, role: "group", "aria-label": `Code of ${code.file}` },
    lines,
  );
}

/** @param {Code} code */
export const fileName = (code) => code.file.split("/").slice(-2).join("/");

/** @param {Link[]} problems */
export function relatedLinks(problems) {
  const item = (/** @type {Link} */ { slug, title }) =>
    h("li", {}, h("a", { class: "button", href: problemAddress(slug) }, title, icon("arrow")));
  return h("ul", { class: "row", "aria-label": "Related problems" }, problems.map(item));
}
