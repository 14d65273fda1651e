// The learner's code at one step: its board, variables, sentence and source.

/** @import { Replay, Step } from "../types.js" */
/** @import { Camera } from "../visualiser/camera.js" */
/** @import { Pane } from "../visualiser/theatre.js" */
/** @import { Layer } from "./layers.js" */
import { h, setText } from "../dom.js";
import { counted } from "../format.js";
import { report } from "../parts/notices.js";
import { verdictLine } from "../parts/verdict.js";
import { sourceView } from "../visualiser/source.js";
import { variablesBoard } from "./board.js";
import { variablesView } from "./variables.js";

/**
 * @param {Replay} replay @param {Layer[]} layers @param {string[]} chosen
 * @param {(names: string[]) => void} choose @param {Camera} camera @param {AbortSignal} signal
 * @returns {Pane}
 */
export function replayPane(replay, layers, chosen, choose, camera, signal) {
  const { steps } = replay;
  const stage = variablesBoard(replay, layers, chosen, choose, camera, signal);
  const [variables, source] = [variablesView(replay, chosen), sourceView(replay.files)];
  const sentence = h("p", { class: "narration sentence" });
  const element = h(
    "section",
    { class: stage.board ? "pane replay" : "pane replay boardless", "aria-label": "Your code" },
    h("header", {}, outcome(replay)),
    stage.element,
    variables.element,
    sentence,
    source.element,
  );

  /** @param {number} index @param {boolean} isPlaying */
  function show(index, isPlaying) {
    const step = steps[index];
    sentence.ariaLive = isPlaying ? "off" : "polite";
    const ending = index === steps.length - 1 && replay.is_truncated;
    setText(
      sentence,
      !step
        ? "No step was recorded."
        : ending
          ? `The recording ends here, after ${counted(steps.length, "step")}, but the run went on.`
          : happening(step),
    );
    if (step) source.mark(step.file, step.line);
    variables.show(index);
    stage.show(index);
  }

  const drawn = layers.filter(({ name, role }) => chosen.includes(name) && role !== "square");
  const track = { length: steps.length, stops: changes(steps, drawn) };
  return { element, track, board: stage.board, show };
}

/**
 * The steps that change a collection on the board, or any variable if there is none.
 * @param {Step[]} steps @param {Layer[]} drawn
 */
function changes(steps, drawn) {
  const isStop = (/** @type {number} */ index) =>
    index === 0 ||
    index === steps.length - 1 ||
    (drawn.length
      ? drawn.some(({ values }) => values[index] !== values[index - 1])
      : steps[index].variables.some(([, , isNew]) => isNew));
  return steps.length ? [...steps.keys()].filter(isStop) : [-1];
}

/** @param {Replay} replay */
function outcome({ verdict, words, expected, actual, message }) {
  const answers = [actual !== null && `It returns ${actual}`, expected && `expected ${expected}`];
  const aside = verdict === "WA" ? answers.filter(Boolean).join("; ") : message?.split("\n")[0];
  return verdict === "AC"
    ? verdictLine(true, expected === null ? "It runs" : "Right on this input", answers[0])
    : verdictLine(false, words, aside);
}

/** What goes under the pane, where there is room. @param {Replay} replay */
export function remarks({ varies, repeats_html }) {
  const unsteady =
    "The answer varies between runs, and this is the recorded run's. Look for the order of a HashMap or HashSet, a race between threads, or the clock.";
  return [
    varies && h("p", { class: "notice" }, unsteady),
    repeats_html && h("div", { class: "card" }, report(repeats_html, "What it kept repeating")),
  ];
}

/** @param {Step} step */
function happening({ event, line, function: name, returned, variables }) {
  const changed = variables.filter(([, , isNew]) => isNew).map(([name]) => name);
  const sets = changed.length ? ` It sets ${changed.join(", ")}.` : "";
  if (event === "return") return `${name} returns${returned === null ? "" : ` ${returned}`}.`;
  /** @type {Record<string, string | undefined>} */
  const sentences = {
    call: `${name} is called.`,
    true: `The condition on line ${line} is true.`,
    false: `The condition on line ${line} is false.`,
    turn: `The loop on line ${line} takes a turn.`,
    arm: `The arm on line ${line} matches.`,
    resume: `Line ${line} finishes.`,
  };
  return (sentences[event] ?? `Line ${line} runs.`) + sets;
}
