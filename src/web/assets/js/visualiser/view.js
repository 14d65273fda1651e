// The visualiser: asks the server for traces of our solutions, and joins the form and the theatre.

/** @import { Context, Invalid, Square, TracePlan } from "../types.js" */
/** @import { Choice } from "./address.js" */
/** @import { Binding } from "./keys.js" */
/** @import { Run } from "./pane.js" */
import * as api from "../api.js";
import { fill, h, uniqueId } from "../dom.js";
import { capitalised, grouped } from "../format.js";
import { choiceQuery, readChoice } from "./address.js";
import { inputForm, presetKeys } from "./input-form.js";
import { pane } from "./pane.js";
import { Recording } from "./recording.js";
import { Theatre } from "./theatre.js";

/** @param {Context} context @param {TracePlan} plan */
export function visualiserView(context, plan) {
  let choice = readChoice(context.query, plan);
  const hasTarget = plan.params.length === 2 && plan.params.every(({ is_integer }) => is_integer);
  const comparison = h("p", { class: "comparison" });
  const menus = {
    solver: solverMenu(plan, null, choose),
    versus: solverMenu(plan, "Nothing", choose),
  };
  /** @param {string} text @param {HTMLSelectElement} menu */
  const labelled = (text, menu) =>
    h("div", { class: "field menu" }, h("label", { class: "label", for: menu.id }, text), menu);
  const run = (/** @type {string[]} */ values) => load({ ...choice, values }, 0);
  const theatre = new Theatre(context, ["Square", "Level"], keys(), () =>
    choiceQuery(plan, choice),
  );
  const form = inputForm(plan.params, plan.presets, run, theatre);
  form.element.prepend(
    h(
      "div",
      { class: "row fields solvers" },
      labelled("Solver", menus.solver),
      plan.solvers.length > 1 && labelled("Side by side with", menus.versus),
    ),
  );

  function choose() {
    load({ values: form.read(), solver: menus.solver.value, versus: menus.versus.value }, 0);
  }

  /** @returns {Binding[]} */
  function keys() {
    /** @type {Binding} */
    const target = {
      shown: ["Shift", "arrows"],
      does: "Move the target, or click a square",
      keys: {
        "shift arrowleft": () => moveTarget(-1, 0),
        "shift arrowright": () => moveTarget(1, 0),
        "shift arrowup": () => moveTarget(0, 1),
        "shift arrowdown": () => moveTarget(0, -1),
      },
    };
    return [
      ...(hasTarget ? [target] : []),
      ...presetKeys(plan.presets, run),
      { shown: ["N"], does: "Next solver", keys: { n: () => cycle("solver") } },
      { shown: ["V"], does: "Next solver side by side", keys: { v: () => cycle("versus") } },
    ];
  }

  /** @param {"solver" | "versus"} which */
  function cycle(which) {
    const names = plan.solvers.map(({ name }) => name);
    const choices =
      which === "versus" ? ["", ...names.filter((name) => name !== choice.solver)] : names;
    load({ ...choice, [which]: choices[(choices.indexOf(choice[which]) + 1) % choices.length] }, 0);
  }

  /** A finished search stays finished, so that each click shows an answer. @param {Square} square */
  function setTarget(square) {
    const at = theatre.at === Infinity ? Infinity : 0;
    load({ ...choice, values: square.map(String) }, at, true);
  }

  /** @param {number} right @param {number} up */
  function moveTarget(right, up) {
    const [x, y] = choice.values.map((value) => Math.round(Number(value)) || 0);
    if (theatre.panes[0]?.board?.ground.isPlane !== false) setTarget([x + right, y + up]);
  }

  /** @param {Choice} wanted @param {number} at */
  async function load(wanted, at, keepsView = wanted.values.join() === choice.values.join()) {
    choice = wanted;
    form.write(choice.values);
    [menus.solver.value, menus.versus.value] = [choice.solver, choice.versus];
    const doing = theatre.panes.length
      ? "Running the search…"
      : "Compiling and running the search…";
    await theatre.load(doing, at, async (request) => {
      fill(comparison);
      const { runs, invalid } = await record(request, plan, wanted);
      if (invalid.length) return form.complain(invalid);
      if (!keepsView) theatre.camera.view = null;
      const areLevels = runs.every(({ recording }) => recording.stage === "level");
      theatre.units[1] = capitalised(areLevels ? "level" : "round");
      fill(comparison, runs.length > 1 && compare(runs));
      const click = hasTarget && runs[0].recording.isPlane ? setTarget : null;
      return (signal) =>
        runs.map((run) => pane(run, theatre.camera, click, { ...context, signal }));
    });
  }

  load(choice, theatre.at);
  return h("div", { class: "visualiser" }, form.element, comparison, theatre.element);
}

/** @param {TracePlan} plan @param {string | null} none @param {() => void} onchange */
function solverMenu({ solvers }, none, onchange) {
  /** @param {string} label @param {boolean} arePitfalls */
  const group = (label, arePitfalls) => {
    const options = solvers
      .filter(({ is_pitfall }) => is_pitfall === arePitfalls)
      .map(({ name, title }) => h("option", { value: name }, title));
    return options.length > 0 && h("optgroup", { label }, options);
  };
  return h(
    "select",
    { id: uniqueId(), onchange },
    none && h("option", { value: "" }, none),
    group("Approaches", false),
    group("Pitfalls", true),
  );
}

/**
 * @param {api.About} request @param {TracePlan} plan @param {Choice} choice
 * @returns {Promise<{runs: Run[], invalid: Invalid[]}>}
 */
async function record(request, plan, { values, solver, versus }) {
  const solvers = [solver, versus].flatMap(
    (wanted) => plan.solvers.find(({ name }) => name === wanted) ?? [],
  );
  /** @type {Run[]} */
  const runs = [];
  for (const solver of solvers) {
    const trace = await api.trace(request, { solver: solver.name, values });
    if ("invalid" in trace) return { runs: [], invalid: trace.invalid };
    const right = solver.is_pitfall ? await api.rightTrace(request, plan, values) : null;
    const isSame = JSON.stringify(right?.trace.answer) === JSON.stringify(trace.trace.answer);
    runs.push({
      solver,
      recording: new Recording(trace),
      right: right && { answer: right.answer_text, isSame },
    });
  }
  return { runs, invalid: [] };
}

/** @param {Run[]} runs */
function compare(runs) {
  const totals = runs.map(({ recording }) => recording.visited.at(-1) ?? 0);
  const [fewer, more] = [Math.min(...totals), Math.max(...totals)];
  const [left, right] = runs.map(({ solver }, index) =>
    h("span", {}, `${solver.title} `, h("strong", {}, grouped(totals[index]))),
  );
  const ratio = fewer > 0 && more / fewer >= 1.05 && `, a factor of ${(more / fewer).toFixed(1)}`;
  return ["Squares visited in all: ", left, " against ", right, ratio, "."];
}
