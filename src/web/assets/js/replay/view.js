// The learner's own code, step by step. It is recorded again at each save.

/** @import { Context, Replay, Step } from "../types.js" */
/** @import { Binding } from "../visualiser/keys.js" */
import * as api from "../api.js";
import { fill, h } from "../dom.js";
import { compileError, withCode } from "../parts/notices.js";
import { nothingToRun } from "../parts/starter.js";
import { inputQuery, readInput } from "../visualiser/address.js";
import { inputForm, presetKeys } from "../visualiser/input-form.js";
import { Theatre } from "../visualiser/theatre.js";
import { findLayers } from "./layers.js";
import { remarks, replayPane } from "./pane.js";

/** Between the names in the address's `draw`. A name may hold a comma. */
const SEPARATOR = ";";

/** @param {Context} context */
export function replayView(context) {
  const { state, query, slug } = context;
  const { fields } = state.problem;
  const presets = state.problem.trace?.presets ?? [];
  const given = readInput(query, fields);
  /** @type {string[] | string | undefined} Its values or its case. With neither, a failing one is found. */
  let input = given.some((value) => value !== null)
    ? given.map((value) => value ?? "")
    : (query.get("case") ?? undefined);
  /** The variables to draw, once the learner has changed the guess. */
  let chosen = query.get("draw")?.split(SEPARATOR);
  /** @type {Step[]} */
  let steps = [];
  const [obstacle, notes] = [h("div", { class: "card" }), h("div", { class: "stack" })];
  const theatre = new Theatre(context, ["Line", "Change"], keys(), () => {
    const kept = inputQuery(fields, input);
    if (chosen) kept.set("draw", chosen.join(SEPARATOR));
    return kept;
  });
  const form = inputForm(fields, presets, run, theatre);

  /** @param {string[]} values */
  function run(values) {
    input = values;
    theatre.camera.view = null;
    return load(0);
  }

  /** @returns {Binding[]} */
  function keys() {
    /** @param {1 | -1} way @param {number} deeper How much deeper the step to stop at may be. */
    function skip(way, deeper) {
      const { player, panes } = theatre;
      if (!panes.length || !steps.length) return;
      let index = player.eventOf(panes[0].track);
      const most = steps[index].depth + deeper;
      do index += way;
      while (steps[index]?.depth > most);
      player.countBy(false);
      player.seek(index);
    }
    return [
      {
        shown: ["K", "J"],
        does: "Step back or forward over calls",
        keys: { k: () => skip(-1, 0), j: () => skip(1, 0) },
      },
      { shown: ["O"], does: "Step out of this call", keys: { o: () => skip(1, -1) } },
      ...presetKeys(presets, run),
    ];
  }

  /** @param {Replay} replay */
  function panesOf(replay) {
    const layers = findLayers(replay);
    const guess = layers.filter(({ isGuessed }) => isGuessed).map(({ name }) => name);
    /** @param {string[]} names */
    function choose(names) {
      chosen = names;
      const { player, panes } = theatre;
      const [index, isCoarse] = [player.eventOf(panes[0].track), player.isCoarse];
      player.countBy(false);
      theatre.present(build, index);
      player.countBy(isCoarse);
    }
    const build = (/** @type {AbortSignal} */ signal) => [
      replayPane(replay, layers, chosen ?? guess, choose, theatre.camera, signal),
    ];
    return build;
  }

  /** @param {number} at */
  function load(at) {
    const why = nothingToRun(context) ?? (state.problem.is_rust ? null : onlyRust(slug));
    fill(obstacle, why);
    obstacle.hidden = !why;
    form.element.hidden = theatre.element.hidden = Boolean(why);
    if (Array.isArray(input)) form.write(input);
    fill(notes);
    const doing = input ? "Recording your code…" : "Looking for an input that fails…";
    return theatre.load(doing, at, async (request) => {
      if (why) return null;
      const wanted = Array.isArray(input) ? { values: input } : { case: input };
      const answer = await api.replay(request, wanted);
      if ("invalid" in answer) return form.complain(answer.invalid);
      if ("compile_error_html" in answer) return compileError(answer.compile_error_html);
      // The input stays, so that a fix is seen on the input that it was for.
      if (!Array.isArray(input)) {
        input = answer.input ?? answer.case ?? undefined;
        if (answer.input) form.write(answer.input);
      }
      steps = answer.steps;
      fill(notes, remarks(answer));
      return panesOf(answer);
    });
  }

  // Whoever follows a link to one input has come to watch it, so the page scrolls to it once.
  let mayScroll = Boolean(input);
  async function record() {
    await load(theatre.at);
    if (mayScroll && theatre.panes.length) theatre.reveal();
    mayScroll = false;
  }

  state.watch(() => [state.disk.version], record, context.signal);
  return h("div", { class: "visualiser" }, obstacle, form.element, theatre.element, notes);
}

/** @param {string} slug */
const onlyRust = (slug) =>
  h(
    "p",
    {},
    withCode(
      `Only Rust can be recorded step by step. \`judge run ${slug}\` runs your solution on one input, and shows what it prints.`,
    ),
  );
