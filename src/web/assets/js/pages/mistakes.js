// The learner's answers over the plane, with those that differ from the reference marked.

/** @import { Answer, Context, Plane, Square } from "../types.js" */
import { keepInAddress, numbersIn } from "../addresses.js";
import * as api from "../api.js";
import { fill, h } from "../dom.js";
import { capitalised, clamp, counted, grouped, pair, route } from "../format.js";
import { icon } from "../parts/icons.js";
import { intro } from "../parts/intro.js";
import { compileError, failure, waiting } from "../parts/notices.js";
import { starter } from "../parts/starter.js";
import { followSaves } from "../saves.js";
import { visualiserAddress } from "../visualiser/address.js";
import { answerGrid, isWrong } from "./mistakes-grid.js";

const USUAL_RADIUS = 6;
const MOST_LISTED = 12;

/** @param {Context} context @param {{names: string[], most_radius: number}} map */
export function mistakesView(context, { names, most_radius }) {
  const { query } = context;
  const nextRequest = api.newestOnly(context);
  let centre = /** @type {Square} */ (numbersIn(query, "centre", 2)?.map(Math.round) ?? [0, 0]);
  let radius = clamp(
    Math.round(numbersIn(query, "radius", 1)?.[0] ?? USUAL_RADIUS),
    1,
    most_radius,
  );
  const [status, results, trouble] = [
    h("div", { role: "status" }),
    h("div", { class: "result" }),
    h("div"),
  ];
  const inputs = [
    ...centre.map((value) =>
      h("input", { type: "number", value, required: true, min: -1e15, max: 1e15 }),
    ),
    h("input", { type: "number", value: radius, required: true, min: 1, max: most_radius }),
  ];
  const labels = [...names.map((name) => `Centre ${name}`), "Radius"];
  const form = h(
    "form",
    { class: "row fields", onsubmit: submit },
    inputs.map((input, index) =>
      h("label", { class: "field" }, h("span", { class: "label" }, labels[index]), input),
    ),
    h("button", {}, "Draw the map"),
  );

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    centre = [inputs[0].valueAsNumber, inputs[1].valueAsNumber];
    radius = inputs[2].valueAsNumber;
    query.set("centre", centre.join());
    query.set("radius", String(radius));
    keepInAddress(query);
    draw();
  }

  async function draw() {
    const request = nextRequest();
    form.hidden = context.problem.standing.status === "not-started";
    if (form.hidden) {
      fill(status, starter(context, draw));
      fill(results);
      return;
    }
    fill(status, waiting("Running your solution on each square…"));
    results.ariaBusy = "true";
    try {
      const answer = await api.map(request, centre, radius);
      fill(status, "squares" in answer && summary(answer.squares));
      fill(
        results,
        "squares" in answer
          ? explorer(context, answer, names)
          : compileError(answer.compile_error_html),
      );
    } catch (error) {
      if (request.signal.aborted) return;
      fill(status, failure(error));
      fill(results);
    }
    results.ariaBusy = "false";
  }

  const showTrouble = (/** @type {unknown} */ error) => fill(trouble, failure(error));
  followSaves(context, () => context.refresh().then(draw, showTrouble), showTrouble);
  return h(
    "div",
    { class: "column wide stack" },
    intro(
      "Your answers, square by square",
      "The map is drawn again at every save.",
      form,
      status,
      trouble,
    ),
    results,
  );
}

/** @param {Answer[]} squares */
function summary(squares) {
  if (!squares.length)
    return h("p", { class: "notice" }, "No square here is a legal input. Move the centre.");
  const [wrong, tried] = [
    squares.filter(isWrong).length,
    squares.filter(({ verdict }) => verdict).length,
  ];
  return h(
    "p",
    { class: `verdict ${wrong ? "bad" : "good"}` },
    icon(wrong ? "cross" : "tick"),
    h(
      "strong",
      {},
      wrong
        ? `${wrong} of ${counted(tried, "square")} ${wrong === 1 ? "differs" : "differ"} from the reference`
        : `No mistakes in ${counted(tried, "square")}`,
    ),
    tried < squares.length &&
      h("span", {}, `Time ran out with ${grouped(squares.length - tried)} untried`),
  );
}

/** @param {Context} context @param {Plane} plane @param {string[]} names */
function explorer(context, plane, names) {
  if (!plane.squares.length) return null;
  const { slug, problem, query } = context;
  const nextRequest = api.newestOnly(context);
  const details = h("section", {
    class: "card stack",
    "aria-label": "Chosen square",
    "aria-live": "polite",
  });
  const grid = answerGrid(plane, names, (answer) => {
    query.set("square", answer.at.join());
    keepInAddress(query);
    describe(answer);
  });

  /** @param {Answer} answer */
  async function describe({ at, expected, actual, verdict, message }) {
    const [values, request, way] = [at.map(String), nextRequest(), h("div", { class: "stack" })];
    /** @param {string} name @param {string} value */
    const figure = (name, value) =>
      h("div", {}, h("dt", {}, name), h("dd", { "aria-label": name }, value));
    fill(
      details,
      h("h2", {}, pair(at)),
      h(
        "dl",
        { class: "counters" },
        figure("Expected", expected),
        figure("Yours", actual ?? verdict ?? "Untried"),
      ),
      actual === null && message && h("p", { class: "message" }, capitalised(message)),
      way,
      problem.trace &&
        h(
          "a",
          { class: "button", href: visualiserAddress(slug, problem.trace, { values }) },
          icon("play"),
          "Watch the search",
        ),
    );
    try {
      const right = await api.rightTrace(request, problem.trace, values);
      const path = right?.trace.path ?? [];
      if (!right?.board.size) grid.showPath(path);
      fill(
        way,
        path.length > 0 &&
          h(
            "div",
            {},
            h("h3", { class: "label" }, "A shortest path"),
            h("p", { class: "route" }, route(path)),
          ),
      );
    } catch (error) {
      fill(way, failure(error));
    }
  }

  const wrong = plane.squares.filter(isWrong);
  const first =
    plane.squares.find(({ at }) => at.join() === query.get("square")) ??
    wrong[0] ??
    plane.squares[0];
  grid.select(first);
  describe(first);
  const shortcuts = wrong
    .slice(0, MOST_LISTED)
    .map((answer) =>
      h(
        "li",
        {},
        h("button", { class: "chip", onclick: () => grid.choose(answer) }, pair(answer.at)),
      ),
    );
  return h(
    "div",
    { class: "explorer" },
    grid.element,
    h(
      "div",
      { class: "stack" },
      details,
      wrong.length > 0 &&
        h(
          "section",
          { class: "card stack" },
          h("h2", {}, wrong.length > MOST_LISTED ? "The nearest mistakes" : "Mistakes"),
          h("ul", { class: "row tight" }, shortcuts),
        ),
    ),
  );
}
