// The form that says what to run: one or two solvers, and the input.

/** @import { Invalid, Param, TracePlan } from "../types.js" */
/** @import { Choice } from "./address.js" */
import { fill, h, uniqueId } from "../dom.js";
import { capitalised, pair } from "../format.js";
import { withCode } from "../parts/notices.js";

/** A preset with more characters than this is shown as a number. */
const LONGEST_PRESET = 16;

/** @param {TracePlan} plan @param {(choice: Choice) => void} chosen */
export function setupForm(plan, chosen) {
  const solver = solverMenu(plan, null, submit);
  const versus = solverMenu(plan, "Nothing", submit);
  const fields = plan.params.map((param) => field(param, submit));
  const complaint = h("p", { class: "complaint", role: "alert" });
  const presets = plan.presets.map((values, index) => {
    const text = values.length > 1 ? pair(values) : values[0];
    const onclick = () => chosen({ ...read(), values });
    const isShort = text.length <= LONGEST_PRESET;
    const name = isShort ? text : `Preset ${index + 1}`;
    return h(
      "button",
      { type: "button", class: "chip", "aria-label": name, onclick },
      isShort ? text : index + 1,
    );
  });

  /** @returns {Choice} */
  const read = () => ({
    solver: solver.value,
    versus: versus.value,
    values: fields.map(({ input }) => input.value.trim()),
  });

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    chosen(read());
  }

  /** @param {Choice} choice */
  function write(choice) {
    solver.value = choice.solver;
    versus.value = choice.versus;
    fields.forEach(({ input }, index) => (input.value = choice.values[index]));
    presets.forEach(
      (button, index) =>
        (button.ariaPressed = String(
          plan.presets[index].every((value, at) => value === choice.values[at]),
        )),
    );
  }

  /** @param {Invalid[]} invalid */
  function complain(invalid) {
    const about = (/** @type {string | null} */ name) =>
      invalid.find(({ field }) => field === name)?.message;
    fields.forEach(({ input, message }, index) => {
      const text = about(plan.params[index].name);
      input.ariaInvalid = String(Boolean(text));
      fill(message, text && withCode(text));
    });
    const whole = about(null);
    fill(complaint, whole && withCode(capitalised(whole)));
  }

  /** @param {string} text @param {HTMLSelectElement} menu */
  const labelled = (text, menu) =>
    h("div", { class: "field menu" }, h("label", { class: "label", for: menu.id }, text), menu);
  const element = h(
    "form",
    { class: "setup", "aria-label": "What to run", onsubmit: submit },
    h(
      "div",
      { class: "row fields solvers" },
      labelled("Solver", solver),
      plan.solvers.length > 1 && labelled("Side by side with", versus),
    ),
    h(
      "div",
      { class: "row fields inputs" },
      fields.map(({ element }) => element),
      h("button", {}, "Run"),
    ),
    presets.length > 0 &&
      h(
        "div",
        { class: "field presets", role: "group", "aria-label": "Presets" },
        h("span", { class: "label", "aria-hidden": "true" }, "Presets"),
        h("div", { class: "row tight" }, presets),
      ),
    complaint,
  );
  return { element, write, complain };
}

/** @param {TracePlan} plan @param {string | null} none @param {(event: Event) => void} onchange */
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

/** @param {Param} param @param {(event: Event) => void} submit */
function field({ name, type, is_integer, range }, submit) {
  const id = uniqueId();
  const message = h("p", { id: `${id}-message`, class: "complaint", role: "alert" });
  const attributes = {
    id,
    spellcheck: "false",
    autocomplete: "off",
    "aria-describedby": message.id,
    title: range ? `From ${range[0]} to ${range[1]}` : type,
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) =>
    event.key === "Enter" && !event.shiftKey && submit(event);
  const input = is_integer
    ? h("input", attributes)
    : h("textarea", { ...attributes, rows: 1, onkeydown });
  const element = h(
    "div",
    { class: is_integer ? "field" : "field long" },
    h("label", { class: "label name", for: id }, name),
    input,
    message,
  );
  return { element, input, message };
}
