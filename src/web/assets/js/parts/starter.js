// Stands in for whatever needs a solution, until there is one.

/** @import { Context } from "../types.js" */
import * as api from "../api.js";
import { fill, h } from "../dom.js";
import { failure } from "./notices.js";

/** @param {Context} context @param {() => unknown} started */
export function starter(context, started) {
  const trouble = h("div");
  async function start() {
    try {
      await api.start(context);
      await context.refresh();
      await started();
    } catch (error) {
      fill(trouble, failure(error));
    }
  }
  return h(
    "div",
    { class: "stack" },
    h(
      "p",
      {},
      "Starting writes ",
      h("code", {}, context.problem.solution),
      ". Open it in your editor, and this page will follow each save.",
    ),
    h("p", {}, h("button", { class: "primary", onclick: start }, "Start this problem")),
    trouble,
  );
}
