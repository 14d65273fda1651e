// The learner's answers over the plane, with those that differ from the reference marked.

/** @import { Answer, Context, Plane, Square } from "../types.js" */
import { keepInAddress, numbersIn } from "../addresses.js";
import * as api from "../api.js";
import { fill, h, refill } from "../dom.js";
import { capitalised, clamp, counted, grouped, pair, route } from "../format.js";
import { icon } from "../parts/icons.js";
import { intro } from "../parts/intro.js";
import { compileError, failure, waiting } from "../parts/notices.js";
import { nothingToRun } from "../parts/starter.js";
import { verdictLine } from "../parts/verdict.js";
import { replayAddress, visualiserAddress } from "../visualiser/address.js";
import { answerGrid, differs, isWrong } from "./mistakes-grid.js";

const USUAL_RADIUS = 6;
const MOST_LISTED = 12;

/** @param {Context} context @param {{names: string[], most_radius: number}} map */
export function mistakesView(context, { names, most_radius }) {
  const { query, state, signal } = context;
  const nextRequest = api.newestOnly(context);
  let centre = /** @type {Square} */ (numbersIn(query, "centre", 2)?.map(Math.round) ?? [0, 0]);
  let radius = clamp(
    Math.round(numbersIn(query, "radius", 1)?.[0] ?? USUAL_RADIUS),
    1,
    most_radius,
  );
  const [status, results] = [
    h("div", { class: "stack", role: "status" }),
    h("div", { class: "result" }),
  ];
  /** Whether the map had the focus. It gets it back after a save that does not compile. */
  let hadFocus = false;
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
    keep();
    draw();
  }

  function keep() {
    query.set("centre", centre.join());
    query.set("radius", String(radius));
    keepInAddress(query);
  }

  /** The form and the address follow a centre that the bounds have moved. @param {Plane} plane */
  function recentre(plane) {
    if (String(plane.centre) === String(centre)) return null;
    const note = `${pair(centre)} is out of bounds, so the map is centred on ${pair(plane.centre)}.`;
    centre = plane.centre;
    centre.forEach((value, axis) => (inputs[axis].value = String(value)));
    keep();
    return h("p", { class: "notice" }, note);
  }

  /** @param {Node | null} result */
  function present(result) {
    hadFocus = results.contains(document.activeElement) || (hadFocus && isFocusLost());
    refill(results, result);
    const grid = hadFocus && isFocusLost() && results.querySelector("[role=grid]");
    if (grid instanceof HTMLElement) grid.focus({ preventScroll: true });
    results.ariaBusy = "false";
  }

  async function draw() {
    const request = nextRequest();
    const obstacle = nothingToRun(context);
    form.hidden = obstacle !== null;
    fill(status, obstacle ?? waiting("Running your solution on each square…"));
    if (obstacle) return present(null);
    results.ariaBusy = "true";
    try {
      const answer = await api.map(request, centre, radius);
      const isMap = "squares" in answer;
      fill(status, isMap && [recentre(answer), summary(answer.squares)]);
      present(isMap ? explorer(context, answer, names) : compileError(answer.compile_error_html));
    } catch (error) {
      if (request.signal.aborted) return;
      fill(status, failure(error));
      present(null);
    }
  }

  state.watch(() => [state.disk.version], draw, signal);
  return h(
    "div",
    { class: "column wide stack" },
    intro("Your answers, square by square", "The map is drawn again at every save.", form, status),
    results,
  );
}

const isFocusLost = () => document.activeElement === document.body;

/** A square with no answer is not said to differ. @param {Answer[]} squares */
function summary(squares) {
  if (!squares.length)
    return h("p", { class: "notice" }, "No square here is a legal input. Move the centre.");
  const tried = squares.filter(({ verdict }) => verdict);
  const unanswered = tried.filter((one) => isWrong(one) && !differs(one));
  const different = tried.filter(differs).length;
  const causes = [...new Set(unanswered.map(({ words }) => words))].join(" or ");
  const all = counted(squares.length, "square");
  const faults = [
    different > 0 &&
      `${grouped(different)} of ${all} ${different === 1 ? "differs" : "differ"} from the reference`,
    unanswered.length > 0 && `no answer on ${grouped(unanswered.length)} of ${all}: ${causes}`,
  ].filter(Boolean);
  return verdictLine(
    faults.length === 0,
    faults.join("; ") || `No mistakes in ${counted(tried.length, "square")}`,
    tried.length < squares.length &&
      `Time ran out with ${grouped(squares.length - tried.length)} untried`,
  );
}

/** @param {Context} context @param {Plane} plane @param {string[]} names */
function explorer(context, plane, names) {
  if (!plane.squares.length) return null;
  const { slug, state, query } = context;
  const { problem } = state;
  const nextRequest = api.newestOnly(context);
  const details = h("section", {
    class: "card stack",
    "aria-label": "Chosen square",
    "aria-live": "polite",
  });
  const grid = answerGrid(plane, names, (answer) => {
    query.set("square", answer.at.join());
    keepInAddress(query, true);
    describe(answer);
  });

  /** @param {string} href @param {string} text */
  const watch = (href, text) =>
    h("a", { class: "button", href, "data-key": "watch" }, icon("play"), text);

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
        figure("Yours", actual ?? (verdict ? "None" : "Untried")),
      ),
      actual === null && message && h("p", { class: "message" }, capitalised(message)),
      way,
      problem.is_rust
        ? watch(replayAddress(slug, problem.fields, values), "Watch your code")
        : problem.trace && watch(visualiserAddress(slug, problem.trace, { values }), "Watch ours"),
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
        h(
          "button",
          { class: "chip", "data-key": String(answer.at), onclick: () => grid.choose(answer) },
          pair(answer.at),
        ),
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
