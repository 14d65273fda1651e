// The calls that are open at a step, and the variables in scope.

/** @import { Replay, Seen, Step } from "../types.js" */
import { fill, h } from "../dom.js";
import { counted } from "../format.js";
import { treeDrawing } from "./tree.js";

const MOST_CALLS = 6;
const MOST_TREES = 12;
const MOST_CELLS = 400;

/** @param {Replay} replay @param {string[]} onBoard The variables that the board draws. */
export function variablesView({ steps, seen }, onBoard) {
  const [stack, list] = [h("ol", { class: "calls", "aria-label": "Calls" }), h("dl")];
  const element = h(
    "div",
    {
      class: "variables",
      tabindex: 0,
      role: "group",
      "aria-label": "Variables",
      "data-key": "variables",
    },
    stack,
    list,
  );
  /** @type {Map<string, HTMLElement>} The rows of the step that is shown, since most outlast it. */
  let rows = new Map();

  /** @param {number} index */
  function show(index) {
    const step = steps[index];
    if (!step) return;
    fill(stack, calls(steps, step));
    const old = rows;
    rows = new Map();
    for (const [name, value, isNew] of step.variables) {
      const key = `${name} ${value}`;
      const row = old.get(key) ?? variable(name, seen[value], onBoard.includes(name));
      row.classList.toggle("is-new", isNew);
      rows.set(key, row);
    }
    fill(list, [...rows.values()]);
    const changed = list.querySelector(".is-new");
    if (!(changed instanceof HTMLElement)) return;
    const top = changed.offsetTop - element.scrollTop;
    if (top < stack.offsetHeight || top + changed.offsetHeight > element.clientHeight)
      element.scrollTop = changed.offsetTop - stack.offsetHeight - 8;
  }

  return { element, show };
}

/** The outermost first. @param {Step[]} steps @param {Step} step */
function calls(steps, step) {
  const open = [step];
  while (open.length < MOST_CALLS && open[0].caller !== null) open.unshift(steps[open[0].caller]);
  return [
    open[0].depth > 0 && h("li", {}, counted(open[0].depth, "earlier call")),
    ...open.map((call) => h("li", {}, h("code", {}, call.function), `:${call.line}`)),
  ];
}

/** @param {string} name @param {Seen} value @param {boolean} isOnBoard */
function variable(name, { text, grid, trees }, isOnBoard) {
  const drawings = trees.length <= MOST_TREES ? trees.map(treeDrawing) : [];
  const isTable =
    grid && !isOnBoard && grid.length > 1 && grid.length * grid[0].length <= MOST_CELLS;
  const row = (/** @type {string[]} */ cells) =>
    h(
      "tr",
      {},
      cells.map((cell) => h("td", {}, cell)),
    );
  return h(
    "div",
    {},
    h("dt", {}, name),
    h(
      "dd",
      { "aria-label": name },
      isTable ? h("table", {}, grid.map(row)) : h("span", { title: text }, text),
      drawings.some(Boolean) && h("div", { class: "row tight forest" }, drawings),
    ),
  );
}
