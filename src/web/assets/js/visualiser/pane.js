// One solver at one moment: its board, counters, sentence and code.

/** @import { Context, Solver, Square } from "../types.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Recording } from "./recording.js" */
/** @import { Pane } from "./theatre.js" */
import * as api from "../api.js";
import { h, setText } from "../dom.js";
import { grouped, route } from "../format.js";
import { action } from "../parts/action.js";
import { withCode } from "../parts/notices.js";
import { Bitmap } from "./bitmap.js";
import { Board } from "./board.js";
import { legend } from "./legend.js";
import { paintSearch } from "./paint-search.js";
import { sourceView } from "./source.js";

/** A longer answer is written out under the sentence, since a counter has no room for it. */
const LONGEST_RESULT = 8;

/**
 * @typedef {object} Run
 * @property {Solver} solver
 * @property {Recording} recording
 * @property {{answer: string, isSame: boolean} | null} right What a pitfall should have returned.
 */

/**
 * @param {Run} run @param {Camera} camera @param {((square: Square) => void) | null} choose
 * @param {Context} context Its signal aborts when the pane is taken away.
 * @returns {Pane}
 */
export function pane(run, camera, choose, context) {
  const { solver, recording } = run;
  const names = [...recording.counters(-1).map(([name]) => name), "Visited", "Queue", "Result"];
  const figures = names.map((name) => h("dd", { "aria-label": name }));
  const sentence = h("p", { class: "sentence" });
  const outcome = ending(run);
  const narration = h("div", { class: "narration" }, sentence, outcome);
  const source = sourceView([recording.code]);
  /** @type {Bitmap | undefined} */
  let bitmap;
  let shown = -1;
  /** @param {import("./paint.js").Scene} scene */
  function content(scene) {
    if (bitmap?.palette !== scene.palette) bitmap = new Bitmap(recording, scene.palette);
    bitmap.seek(shown);
    paintSearch({ ...scene, recording, bitmap });
  }
  const board = new Board(recording, camera, content, choose, context.signal);

  const element = h(
    "section",
    { class: "pane", "aria-label": solver.title },
    h(
      "header",
      {},
      h(
        "div",
        { class: "row tight" },
        h("h2", {}, solver.title),
        solver.is_pitfall && h("span", { class: "badge pitfall" }, "Pitfall"),
      ),
      solver.about && h("p", { class: "muted" }, withCode(solver.about)),
    ),
    h(
      "dl",
      { class: "counters" },
      names.map((name, index) => h("div", {}, h("dt", {}, name), figures[index])),
    ),
    h(
      "div",
      { class: "stage" },
      board.element,
      h("footer", {}, legend(recording, solver.is_pitfall), board.zoomButtons),
    ),
    narration,
    gated(source.element, context),
  );
  board.describe(`The board of ${solver.title}. The counters and the sentence say what it shows.`);

  /** @param {number} event @param {boolean} isPlaying */
  function show(event, isPlaying) {
    const isOver = event === recording.length - 1;
    const verdict = run.right?.isSame === false ? "Wrong" : "Done";
    const result = recording.answer.length <= LONGEST_RESULT ? recording.answer : verdict;
    const counts = [
      ...recording.counters(event).map(([, value]) => value),
      ...[recording.visited, recording.queued].map((column) => column[event] ?? 0),
    ].map(grouped);
    // A screen reader could not keep up with a search that is playing.
    narration.ariaLive = isPlaying ? "off" : "polite";
    [...counts, isOver ? result : "–"].forEach((text, index) => setText(figures[index], text));
    setText(
      sentence,
      event < 0 ? "The solver answers without searching." : recording.sentence(event),
    );
    outcome.hidden = !isOver;
    element.classList.toggle("is-over", isOver);
    source.mark(0, event < 0 ? 0 : recording.steps[recording.step[event]].line);
    shown = event;
    board.repaint();
  }

  return { element, track: recording, board, show };
}

/** Our code, or a question in its place while it would spoil the problem. @param {HTMLElement} code @param {Context} context */
function gated(code, context) {
  const { state, signal } = context;
  if (!state.disk.code_spoils) return code;
  const { button, trouble } = action("Show the code anyway", null, async () => {
    await api.seeCode(context);
    gate.replaceWith(code);
    await state.refresh(signal);
  });
  const gate = h(
    "div",
    { class: "code gate" },
    h(
      "p",
      {},
      h("strong", {}, "The code gives the solution away. "),
      "You have not solved this problem yet.",
    ),
    button,
    trouble,
  );
  state.watch(
    () => [state.disk.code_spoils],
    () => !state.disk.code_spoils && gate.replaceWith(code),
    signal,
  );
  return gate;
}

/** @param {Run} run */
function ending({ recording: { answer, path }, right }) {
  const isLong = answer.length > LONGEST_RESULT;
  const reproach = isLong
    ? "That is not the right answer."
    : `It returns ${answer}, but the right answer is ${right?.answer}.`;
  return h(
    "div",
    { class: "outcome" },
    isLong && h("p", {}, "It returns ", h("code", {}, answer)),
    right?.isSame && h("p", {}, "The mistake does not change this answer. Try another input."),
    right?.isSame === false && h("p", { class: "bad" }, h("strong", {}, reproach)),
    path.length > 0 && h("p", { class: "route", role: "group", "aria-label": "Path" }, route(path)),
  );
}
