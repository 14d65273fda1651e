// The form that says which input to run.

/** @import { Invalid, Param } from "../types.js" */
/** @import { Binding } from "./keys.js" */
/** @import { Theatre } from "./theatre.js" */
import { fill, h, uniqueId } from "../dom.js";
import { capitalised, clamp, pair } from "../format.js";
import { withCode } from "../parts/notices.js";

/** A preset with more characters than this is shown as a number. */
const LONGEST_PRESET = 16;
const MOST_ROWS = 6;

/**
 * @param {Param[]} params @param {string[][]} presets
 * @param {(values: string[]) => Promise<void>} run @param {Theatre} theatre
 */
export function inputForm(params, presets, run, theatre) {
  const fields = params.map((param) => field(param, submit));
  const complaint = h("p", { class: "complaint", role: "alert" });
  const chips = presets.map((values, index) => {
    const text = values.length > 1 ? pair(values) : values[0];
    const isShort = text.length <= LONGEST_PRESET;
    const name = isShort ? text : `Preset ${index + 1}`;
    return h(
      "button",
      { type: "button", class: "chip", "aria-label": name, onclick: () => run(values) },
      isShort ? text : index + 1,
    );
  });

  const read = () =>
    fields.map(({ input }, index) => (params[index].is_text ? input.value : oneLine(input.value)));

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    theatre.takeFocus();
    await run(read());
    const refused = fields.find(({ input }) => input.ariaInvalid === "true");
    if (refused || complaint.hasChildNodes()) (refused ?? fields[0]).input.focus();
    else theatre.reveal();
  }

  /** @param {string[]} values */
  function write(values) {
    fields.forEach(({ input, resize }, index) => {
      input.value = params[index].is_text ? values[index] : rowByRow(values[index]);
      resize();
    });
    chips.forEach((chip, index) => {
      chip.ariaPressed = String(presets[index].every((value, at) => value === values[at]));
    });
    complain([]);
  }

  /** Returns what to show in place of a run. @param {Invalid[]} invalid */
  function complain(invalid) {
    const about = (/** @type {string | null} */ name) =>
      invalid.find(({ field }) => field === name)?.message;
    fields.forEach(({ input, message }, index) => {
      const text = about(params[index].name);
      input.ariaInvalid = String(Boolean(text));
      fill(message, text && withCode(text));
    });
    const whole = about(null);
    fill(complaint, whole && withCode(capitalised(whole)));
    return h("p", { class: "muted" }, "There is nothing to play until the input is a legal one.");
  }

  const element = h(
    "form",
    { class: "setup", "aria-label": "What to run", onsubmit: submit },
    h(
      "div",
      { class: "row fields inputs" },
      fields.map(({ element }) => element),
      h("button", {}, "Run"),
    ),
    chips.length > 0 &&
      h(
        "div",
        { class: "field presets", role: "group", "aria-label": "Presets" },
        h("span", { class: "label", "aria-hidden": "true" }, "Presets"),
        h("div", { class: "row tight" }, chips),
      ),
    // Below all the rest, so that a message moves no control.
    fields.map(({ message }) => message),
    complaint,
  );
  return { element, read, write, complain };
}

/** @param {string[][]} presets @param {(values: string[]) => unknown} run @returns {Binding[]} */
export function presetKeys(presets, run) {
  const keys = presets.slice(0, 9).map((values, index) => [index + 1, () => run(values)]);
  const shown = ["1", "…", String(keys.length)];
  return keys.length > 1 ? [{ shown, does: "Load a preset", keys: Object.fromEntries(keys) }] : [];
}

/** Matches a quoted string too, so that what is inside one is left alone. */
const BETWEEN_ROWS = /"(?:\\.|[^"\\])*"|\],\s*\[/g;

/** A grid gets a line for each row. @param {string} text */
const rowByRow = (text) =>
  text.replace(BETWEEN_ROWS, (match) => (match[0] === '"' ? match : "],\n ["));

/** @param {string} text */
const oneLine = (text) =>
  text.trim().replace(BETWEEN_ROWS, (match) => (match[0] === '"' ? match : "], ["));

/** @param {Param} param @param {(event: Event) => void} submit */
function field({ name, type, is_integer, is_text, range }, submit) {
  const id = uniqueId();
  const message = h("p", { id: `${id}-message`, class: "complaint", role: "alert" });
  const attributes = {
    id,
    spellcheck: "false",
    autocomplete: "off",
    "aria-describedby": message.id,
    title: range ? `From ${range[0]} to ${range[1]}` : `${type}. Ctrl and Enter runs it.`,
  };
  /** Enter runs the input, unless it is starting another row. @param {KeyboardEvent} event */
  function onkeydown(event) {
    const before = input.value.slice(0, input.selectionStart ?? 0);
    const isOpen = is_text || before.split("[").length > before.split("]").length;
    const runs = event.ctrlKey || event.metaKey || !(isOpen || event.shiftKey);
    if (event.key === "Enter" && runs) submit(event);
  }
  function resize() {
    const least = is_text || /Vec<Vec|\[\[|calls/.test(type) ? 3 : 1;
    if (input instanceof HTMLTextAreaElement)
      input.rows = clamp(input.value.split("\n").length, least, MOST_ROWS);
  }
  const input = is_integer
    ? h("input", attributes)
    : h("textarea", { ...attributes, wrap: "off", onkeydown, oninput: resize });
  const element = h(
    "div",
    { class: is_integer ? "field" : "field long" },
    h("label", { class: "label name", for: id }, name),
    input,
  );
  resize();
  return { element, input, message, resize };
}
