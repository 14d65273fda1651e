// A row of tabs over their panels, with the keys that ARIA's pattern gives them.

import { h, uniqueId } from "../dom.js";

/**
 * @param {string} label
 * @param {{title: string, panel: HTMLElement}[]} entries
 * @param {(index: number) => void} chosen Hears the reader's choices, but not calls of `select`.
 */
export function tabs(label, entries, chosen) {
  const buttons = entries.map(({ title, panel }, index) => {
    const id = uniqueId();
    Object.assign(panel, { id: `${id}-panel`, role: "tabpanel" });
    panel.setAttribute("aria-labelledby", id);
    return h(
      "button",
      {
        id,
        role: "tab",
        "aria-controls": panel.id,
        onclick: () => choose(index),
        onkeydown: (event) => press(event, index),
      },
      title,
    );
  });

  /** @param {number} wanted */
  function select(wanted) {
    buttons.forEach((button, index) => {
      button.ariaSelected = String(index === wanted);
      button.tabIndex = index === wanted ? 0 : -1;
      entries[index].panel.hidden = index !== wanted;
    });
  }

  /** @param {number} index */
  function choose(index) {
    select(index);
    buttons[index].focus();
    chosen(index);
  }

  /** @param {KeyboardEvent} event @param {number} index */
  function press(event, index) {
    const next = { ArrowRight: index + 1, ArrowLeft: index - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    choose((next + buttons.length) % buttons.length);
  }

  select(0);
  return { list: h("div", { role: "tablist", "aria-label": label }, buttons), select };
}
