// The map itself: a grid of answers that takes clicks and the arrow keys.

/** @import { Answer, Plane, Square } from "../types.js" */
import { fill, h, svg, uniqueId } from "../dom.js";
import { pair } from "../format.js";

const MOST_SIDE_WITH_TEXT = 25;
const MOST_TICKS = 15;
/** @type {Record<string, Square | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @param {Answer} answer */
export const isWrong = ({ verdict }) => verdict !== null && verdict !== "AC";

/** Whether it gave an answer, and a wrong one. @param {Answer} answer */
export const differs = ({ verdict }) => verdict === "WA";

/** @param {Square} range */
const span = ([least, most]) =>
  Array.from({ length: most - least + 1 }, (_, index) => least + index);

/** @param {Plane} plane @param {string[]} names @param {(answer: Answer) => void} chosen */
export function answerGrid({ ranges, squares }, names, chosen) {
  const [xs, ys] = [span(ranges[0]), span(ranges[1]).reverse()];
  const side = Math.max(xs.length, ys.length);
  const heat = heatScale(squares);
  const cells = new Map(
    squares.map((answer) => [answer.at.join(), { answer, element: cell(answer) }]),
  );
  const rows = ys.map((y) =>
    h(
      "div",
      { role: "row" },
      xs.map(
        (x) =>
          cells.get(`${x},${y}`)?.element ??
          h("div", { role: "gridcell", "aria-label": `${pair([x, y])}: not a legal input` }),
      ),
    ),
  );
  const grid = h(
    "div",
    {
      role: "grid",
      tabindex: 0,
      "aria-label": "Your answers",
      "data-key": "map",
      onkeydown: press,
    },
    rows,
  );
  const overlay = svg("svg", { viewBox: `0 0 ${xs.length} ${ys.length}`, "aria-hidden": "true" });
  let current = squares[0];

  /** @param {Answer} answer */
  function cell(answer) {
    const { at, actual, expected, verdict } = answer;
    const words = `${pair(at)}: ${actual ?? answer.words ?? "untried"}${isWrong(answer) ? `, expected ${expected}` : ""}`;
    const text =
      actual !== null && actual.length <= 4 && side <= MOST_SIDE_WITH_TEXT
        ? actual
        : isWrong(answer) && "×";
    const element = h(
      "div",
      {
        id: uniqueId(),
        role: "gridcell",
        class: differs(answer) ? "wrong" : isWrong(answer) ? "none" : verdict ? "same" : "untried",
        title: words,
        "aria-label": words,
        onclick: () => choose(answer),
      },
      text,
    );
    element.style.setProperty("--heat", String(heat(answer)));
    return element;
  }

  /** @param {Answer} answer */
  function select(answer) {
    cells.get(current.at.join())?.element.removeAttribute("aria-selected");
    current = answer;
    const element = cells.get(answer.at.join())?.element;
    element?.setAttribute("aria-selected", "true");
    grid.setAttribute("aria-activedescendant", element?.id ?? "");
    fill(overlay);
  }

  /** @param {Answer} answer */
  function choose(answer) {
    select(answer);
    chosen(answer);
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const move = ARROWS[event.key];
    if (!move || event.altKey || event.metaKey) return;
    event.preventDefault();
    // The legal inputs may have gaps between them.
    for (let far = 1; far < side; far++) {
      const next = cells.get(`${current.at[0] + move[0] * far},${current.at[1] + move[1] * far}`);
      if (next) return choose(next.answer);
    }
  }

  /** @param {Square[]} path */
  function showPath(path) {
    const places = path.map(([x, y]) => [x - xs[0] + 0.5, ys[0] - y + 0.5]);
    const radius = 0.36;
    // Each line runs between two rings, and leaves the answers inside them clear.
    const lines = places.slice(1).map(([x2, y2], index) => {
      const [x1, y1] = places[index];
      const part = radius / (Math.hypot(x2 - x1, y2 - y1) || 1);
      const [dx, dy] = [(x2 - x1) * part, (y2 - y1) * part];
      return svg("line", { x1: x1 + dx, y1: y1 + dy, x2: x2 - dx, y2: y2 - dy });
    });
    fill(
      overlay,
      lines,
      places.map(([cx, cy]) => svg("circle", { cx, cy, r: radius })),
    );
  }

  /** @param {string} name @param {number[]} values */
  const axis = (name, values) =>
    h(
      "div",
      { class: name, "aria-hidden": "true" },
      values.map((value) => h("span", {}, (side <= MOST_TICKS || value % 5 === 0) && value)),
    );
  /** @param {string} kind @param {string} text */
  const key = (kind, text) => h("li", {}, h("i", { class: `swatch ${kind}` }), text);
  const map = h(
    "div",
    { class: "answer-map" },
    axis("y-axis", ys),
    h("div", { class: "squares" }, grid, overlay),
    axis("x-axis", xs),
  );
  map.style.setProperty("--columns", String(xs.length));
  map.style.setProperty("--rows", String(ys.length));
  const element = h(
    "div",
    { class: "card stack" },
    map,
    h(
      "ul",
      { class: "legend", "aria-label": "Legend" },
      key("same", "Same as the reference"),
      key("wrong", "Different"),
      squares.some((one) => isWrong(one) && !differs(one)) && key("none", "No answer"),
      squares.some(({ verdict }) => !verdict) && key("untried", "Untried"),
      h(
        "li",
        {},
        `${names[0]} runs across and ${names[1]} up. Click a square, or use the arrow keys.`,
      ),
    ),
  );
  return { element, select, choose, showPath };
}

/**
 * Places each numeric answer between the least, 0, and the greatest, 1.
 * @param {Answer[]} squares
 */
function heatScale(squares) {
  const numbers = squares.map(({ expected }) => Number(expected)).filter(Number.isFinite);
  const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
  return (/** @type {Answer} */ { expected }) => (Number(expected) - least) / (most - least) || 0;
}
