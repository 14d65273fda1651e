// A problem's status and difficulty.

/** @import { Standing } from "../types.js" */
import { h } from "../dom.js";
import { capitalised } from "../format.js";
import { icon } from "./icons.js";

const STATUS = { "not-started": "Not started", attempted: "In progress", solved: "Solved" };

/** @param {Standing} standing */
export function statusBadge({ status }) {
  return h(
    "span",
    { class: `badge ${status}` },
    status === "solved" && icon("tick"),
    STATUS[status],
  );
}

/** @param {Standing} standing */
export function difficultyBadge({ difficulty }) {
  const bars = h("span", { class: "bars", "aria-hidden": "true" }, h("i"), h("i"), h("i"));
  return h(
    "span",
    { class: "difficulty", "data-level": difficulty },
    difficulty && [bars, capitalised(difficulty)],
  );
}
