// A solution's code, with the running line marked and kept in view.

/** @import { Code } from "../types.js" */
import { h, refill, setText } from "../dom.js";
import { fileName, listing } from "../parts/prose.js";

/** @param {Code[]} files */
export function sourceView(files) {
  const listings = files.map(listing);
  const name = h("span", { class: "file" });
  const header = h("header", {}, name);
  const element = h("div", { class: "code" });
  /** @type {HTMLElement | undefined} */
  let running;
  let shown = -1;

  /** @param {number} file @param {number} line From 1. No line is marked for 0. */
  function mark(file, line) {
    const code = listings[file];
    if (file !== shown) {
      shown = file;
      code.dataset.key = "code";
      setText(name, fileName(files[file]));
      refill(element, header, code);
    }
    const wanted = /** @type {HTMLElement | undefined} */ (code.children[line - 1]);
    if (wanted === running) return;
    running?.removeAttribute("aria-current");
    running = wanted;
    running?.setAttribute("aria-current", "step");
    follow();
  }

  function follow() {
    const code = listings[shown];
    if (!running) return;
    // scrollIntoView would move the whole page too.
    const top = running.offsetTop - code.scrollTop;
    if (top < 0 || top + running.offsetHeight * 2 > code.clientHeight)
      code.scrollTop = running.offsetTop - code.clientHeight / 2;
  }

  // It has no height until it is in the page.
  new ResizeObserver(follow).observe(element);
  mark(0, 0);
  return { element, mark };
}
