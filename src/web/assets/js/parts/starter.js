// Stands in for whatever needs a solution, until there is one.

/** @import { Context } from "../types.js" */
import * as api from "../api.js";
import { fill, h } from "../dom.js";
import { preference, prefer } from "../preferences.js";
import { action } from "./action.js";

/** @param {Context} context */
export function starter(context) {
  const { state, signal } = context;
  const { languages, solution } = state.problem;
  const file = h("code");
  const menu = h(
    "select",
    { "aria-label": "Language", hidden: languages.length < 2, onchange: showFile },
    languages.map(({ id, name }) => h("option", { value: id }, name)),
  );
  const usual =
    languages.find(({ name }) => name === preference("language")) ??
    languages.find((language) => language.solution === solution);
  if (usual) menu.value = usual.id;
  function showFile() {
    fill(file, languages[menu.selectedIndex]?.solution ?? solution);
  }
  const { button, trouble } = action("Start this problem", "primary", async () => {
    const language = languages[menu.selectedIndex];
    await api.start(context, language?.id);
    if (languages.length > 1) prefer("language", language.name);
    await state.refresh(signal);
  });
  button.dataset.key = "judge";
  showFile();
  return h(
    "div",
    { class: "stack" },
    h("p", { class: "row" }, button, menu),
    h(
      "p",
      {},
      "Starting writes ",
      file,
      ". Open it in your editor, and this page will follow each save.",
    ),
    trouble,
  );
}

/**
 * What a view shows in place of a run of the learner's code, or null if there is code to run.
 * @param {Context} context
 */
export function nothingToRun(context) {
  const { isStarted, problem } = context.state;
  if (!isStarted) return starter(context);
  if (!problem.is_starter) return null;
  return h(
    "p",
    { class: "notice" },
    h(
      "span",
      {},
      h("code", {}, problem.solution),
      " is still the starter. Write your solution there and save it.",
    ),
  );
}
