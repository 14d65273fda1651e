// The visualiser: asks the server for traces, and joins the form, the player and the panes.

/** @import { Context, Invalid, Solver, Square, TracePlan } from "../types.js" */
/** @import { Choice } from "./address.js" */
/** @import { Run } from "./pane.js" */
import { keepInAddress } from "../addresses.js";
import * as api from "../api.js";
import { fill, h } from "../dom.js";
import { grouped } from "../format.js";
import { failure, waiting } from "../parts/notices.js";
import { readState, writeState } from "./address.js";
import { Board, ZOOM_STEP } from "./board.js";
import { Camera } from "./camera.js";
import { listenForKeys } from "./keys.js";
import { pane } from "./pane.js";
import { Player } from "./player.js";
import { Recording } from "./recording.js";
import { setupForm } from "./setup.js";
import { transport } from "./transport.js";

/** Browsers limit how often the address may change, so it waits for a lull this long. */
const ADDRESS_MS = 150;
const PAN_PIXELS = 60;

/** @param {Context} context @param {TracePlan} plan */
export function visualiserView(context, plan) {
  const { by, at, speed, view, ...first } = readState(context.query, plan);
  const [nextRequest, nextPanes] = [api.newestOnly(context), api.newestOnly(context)];
  const hasTarget = plan.params.length === 2 && plan.params.every(({ is_integer }) => is_integer);
  /** What was last asked for, and what is on the boards. They differ after a bad input. */
  let [wanted, loaded] = [first, first];
  /** @type {ReturnType<typeof pane>[]} */
  let panes = [];
  let addressTimer = 0;

  const player = new Player(by, speed, show);
  const camera = new Camera(view, show);
  const form = setupForm(plan, (choice) => load(choice, 0));
  const [status, comparison] = [h("div", { role: "status" }), h("p", { class: "comparison" })];
  const stage = h("div", { class: "panes result" });
  const keys = listenForKeys(
    {
      player,
      pan: (right, down) =>
        panes[0] && camera.pan(panes[0].board.size, right * PAN_PIXELS, down * PAN_PIXELS),
      zoom: (steps) => panes[0] && camera.zoom(panes[0].board.size, ZOOM_STEP ** steps),
      fit: () => camera.fit(),
      preset: (index) => plan.presets[index] && load({ ...wanted, values: plan.presets[index] }, 0),
      cycle,
      moveTarget: hasTarget ? moveTarget : null,
    },
    context.signal,
  );
  const controls = transport(player, keys);

  function show() {
    if (context.signal.aborted) return;
    controls.show();
    for (const one of panes) one.show(player.eventOf(one.recording), player.isPlaying);
    clearTimeout(addressTimer);
    if (panes.length) addressTimer = window.setTimeout(keepState, ADDRESS_MS);
  }

  function keepState() {
    const { unit, position, speed, isAtEnd } = player;
    keepInAddress(
      writeState(plan, {
        ...loaded,
        by: unit,
        at: isAtEnd ? Infinity : position,
        speed,
        view: camera.view,
      }),
    );
  }

  /** @param {"solver" | "versus"} which */
  function cycle(which) {
    const names = plan.solvers.map(({ name }) => name);
    const choices =
      which === "versus" ? ["", ...names.filter((name) => name !== wanted.solver)] : names;
    load({ ...wanted, [which]: choices[(choices.indexOf(wanted[which]) + 1) % choices.length] }, 0);
  }

  /** A finished search stays finished, so that each click shows an answer. @param {Square} square */
  function setTarget(square) {
    load({ ...wanted, values: square.map(String) }, player.isAtEnd ? Infinity : 0, true);
  }

  /** @param {number} right @param {number} up */
  function moveTarget(right, up) {
    const [x, y] = wanted.values.map((value) => Math.round(Number(value)) || 0);
    if (panes[0]?.recording.isPlane) setTarget([x + right, y + up]);
  }

  /** @param {Choice} choice @param {number} position @param {boolean} keepsView */
  async function load(choice, position, keepsView = choice.values.join() === loaded.values.join()) {
    const request = nextRequest();
    form.write((wanted = choice));
    stage.ariaBusy = "true";
    fill(
      status,
      waiting(panes.length ? "Running the search…" : "Compiling and running the search…"),
    );
    try {
      const { runs, invalid } = await record(request, plan, choice);
      form.complain(invalid);
      fill(status);
      if (runs.length) {
        loaded = choice;
        if (!keepsView) camera.view = null;
        present(runs, position);
      }
    } catch (error) {
      if (request.signal.aborted) return;
      fill(status, failure(error));
    }
    stage.ariaBusy = "false";
  }

  /** @param {Run[]} runs @param {number} position */
  function present(runs, position) {
    const { signal } = nextPanes();
    const hadFocus = stage.contains(document.activeElement);
    const recordings = runs.map(({ recording }) => recording);
    camera.cover(recordings);
    panes = runs.map((run) => {
      const { recording } = run;
      const board = new Board(
        recording,
        camera,
        hasTarget && recording.isPlane ? setTarget : null,
        signal,
      );
      return pane(run, board);
    });
    stage.classList.toggle("pair", runs.length > 1);
    fill(
      stage,
      panes.map(({ element }) => element),
    );
    fill(comparison, runs.length > 1 && compare(runs));
    if (hadFocus) stage.querySelector("canvas")?.focus({ preventScroll: true });
    player.load(recordings, position);
  }

  context.signal.addEventListener("abort", () => {
    clearTimeout(addressTimer);
    player.pause();
  });
  load(first, at);
  return h(
    "div",
    { class: "visualiser" },
    form.element,
    controls.element,
    comparison,
    h("div", { class: "theatre" }, status, stage),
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
