// The player's controls: its buttons, timeline, unit and speed.

/** @import { IconName } from "../parts/icons.js" */
/** @import { Player } from "./player.js" */
import { fill, h, setText, uniqueId } from "../dom.js";
import { grouped } from "../format.js";
import { icon } from "../parts/icons.js";
import { SPEEDS } from "./player.js";

/** @param {Player} player @param {HTMLElement} extra Goes at the end of the row. */
export function transport(player, extra) {
  /** @param {IconName} name @param {string} label @param {string} key @param {() => void} onclick */
  const button = (name, label, key, onclick) =>
    h(
      "button",
      { class: "square", title: `${label} (${key})`, "aria-label": label, onclick },
      icon(name),
    );
  const backwards = [
    button("reset", "Reset", "Home", () => player.seek(0)),
    button("back", "Step back", "←", () => player.step(-1)),
  ];
  const forwards = [
    button("forward", "Step forward", "→", () => player.step(1)),
    button("end", "Go to the end", "End", () => player.seek(Infinity)),
  ];
  const play = h("button", {
    class: "primary play",
    title: "Play or pause (Space)",
    onclick: () => player.toggle(),
  });
  /** @type {HTMLInputElement} */
  const timeline = h("input", {
    type: "range",
    min: 0,
    value: 0,
    "aria-label": "Timeline",
    oninput: () => player.seek(timeline.valueAsNumber),
  });
  const place = h("span", { class: "place", "aria-hidden": "true" });
  const name = uniqueId();
  const units = [false, true].map((isCoarse) =>
    h("input", { type: "radio", name, onchange: () => player.countBy(isCoarse) }),
  );
  const unitNames = units.map(() => h("span"));
  /** @type {HTMLSelectElement} */
  const speed = h(
    "select",
    { "aria-label": "Speed", title: "Speed", onchange: () => player.setSpeed(Number(speed.value)) },
    SPEEDS.map((value) => h("option", { value }, `${value}×`)),
  );

  const element = h(
    "div",
    { class: "transport", role: "group", "aria-label": "Player" },
    h("div", { class: "row tight" }, backwards, play, forwards),
    h("div", { class: "timeline" }, timeline, place),
    h(
      "div",
      { class: "row tight options" },
      h(
        "div",
        {
          class: "segments",
          role: "radiogroup",
          "aria-label": "Step by",
          title: "Take small steps or large ones (L)",
        },
        units.map((input, index) => h("label", {}, input, unitNames[index])),
      ),
      speed,
      extra,
    ),
  );

  /** @param {string[]} names What a small step and a large one are called. */
  function show(names) {
    const { position, last, isPlaying } = player;
    const action = isPlaying ? "Pause" : "Play";
    if (play.textContent !== action) fill(play, icon(isPlaying ? "pause" : "play"), action);
    // A button that was truly disabled would lose the focus.
    for (const one of backwards) one.ariaDisabled = String(position === 0);
    for (const one of forwards) one.ariaDisabled = String(position === last);
    timeline.max = String(last);
    timeline.value = String(position);
    timeline.ariaValueText = `Step ${grouped(position)} of ${grouped(last)}`;
    setText(place, `${grouped(position)} / ${grouped(last)}`);
    place.style.minWidth = `${grouped(last).length * 2 + 2}ch`;
    units[Number(player.isCoarse)].checked = true;
    unitNames.forEach((element, index) => setText(element, names[index]));
    if (speed.value !== String(player.speed)) speed.value = String(player.speed);
  }

  return { element, play, show };
}
