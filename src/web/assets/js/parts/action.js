// A button that asks the server to change something.

import { fill, h } from "../dom.js";
import { failure } from "./notices.js";

/**
 * A double click, or a press while it is at work, does nothing more.
 * @param {string} text @param {string | null} kind @param {() => Promise<unknown> | void} work
 */
export function action(text, kind, work) {
  const trouble = h("div");
  const button = h("button", { class: kind, onclick: press }, text);
  /** @param {MouseEvent} event */
  async function press(event) {
    if (event.detail > 1 || button.ariaDisabled === "true") return;
    button.ariaDisabled = "true";
    fill(trouble);
    try {
      await work();
    } catch (error) {
      fill(trouble, failure(error));
    }
    button.ariaDisabled = null;
  }
  return { button, trouble };
}
