// One solver at one moment: its board, counters, sentence and code.

/** @import { Solver } from "../types.js" */
/** @import { Board } from "./board.js" */
/** @import { Recording } from "./recording.js" */
import { h, setText } from "../dom.js";
import { grouped, route } from "../format.js";
import { withCode } from "../parts/notices.js";
import { fileName, listing } from "../parts/prose.js";
import { legend } from "./legend.js";

/** A longer answer is written out under the sentence, since a counter has no room for it. */
const LONGEST_RESULT = 8;

/**
 * @typedef {object} Run
 * @property {Solver} solver
 * @property {Recording} recording
 * @property {{answer: string, isSame: boolean} | null} right What a pitfall should have returned.
 */

/** @param {Run} run @param {Board} board */
export function pane(run, board) {
  const { solver, recording } = run;
  const names = ["Level", "Visited", "Queue", "Result"];
  const figures = names.map((name) => h("dd", { "aria-label": name }));
  const sentence = h("p", { class: "sentence" });
  const outcome = ending(run);
  const narration = h("div", { class: "narration" }, sentence, outcome);
  const code = listing(recording.code);
  /** @type {Element | undefined} */
  let running;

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
    h(
      "div",
      { class: "code" },
      h("header", {}, h("span", { class: "file" }, fileName(recording.code))),
      code,
    ),
  );
  board.describe(`The board of ${solver.title}. The counters and the sentence say what it shows.`);

  /** @param {Element | undefined} line */
  function mark(line) {
    if (line === running) return;
    running?.removeAttribute("aria-current");
    running = line;
    line?.setAttribute("aria-current", "step");
    if (!(line instanceof HTMLElement)) return;
    // scrollIntoView would move the whole page too.
    const top = line.offsetTop - code.scrollTop;
    if (top < 0 || top + line.offsetHeight * 2 > code.clientHeight)
      code.scrollTop = line.offsetTop - code.clientHeight / 2;
  }

  /** @param {number} event @param {boolean} isPlaying */
  function show(event, isPlaying) {
    const isOver = event === recording.length - 1;
    const verdict = run.right?.isSame === false ? "Wrong" : "Done";
    const result = recording.answer.length <= LONGEST_RESULT ? recording.answer : verdict;
    const counts = [recording.level, recording.visited, recording.queued].map((column) =>
      grouped(column[event] ?? 0),
    );
    // A screen reader could not keep up with a search that is playing.
    narration.ariaLive = isPlaying ? "off" : "polite";
    [...counts, isOver ? result : "–"].forEach((text, index) => setText(figures[index], text));
    setText(
      sentence,
      event < 0 ? "The solver answers without searching." : recording.sentence(event),
    );
    outcome.hidden = !isOver;
    element.classList.toggle("is-over", isOver);
    mark(event < 0 ? undefined : code.children[recording.steps[recording.step[event]].line - 1]);
    board.show(event);
  }

  return { element, recording, board, show };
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
