// The style sheet's colours, resolved for the canvas.

import { h } from "../dom.js";

/** Groups take these hues in turn. */
export const HUES = 4;

/** @typedef {ReturnType<typeof readPalette>} Palette */

export function readPalette() {
  const probe = document.body.appendChild(h("span", { hidden: true }));
  const colour = (/** @type {string} */ name) => {
    probe.style.color = `var(--${name})`;
    return getComputedStyle(probe).color;
  };
  const pixel = (/** @type {string} */ name) => {
    const [red, green, blue] =
      colour(name)
        .match(/[\d.]+/g)
        ?.map(Number) ?? [];
    return new Uint32Array(Uint8Array.of(red, green, blue, 255).buffer)[0];
  };
  const hues = (/** @type {string} */ role) =>
    Array.from({ length: HUES }, (_, hue) => `${role}-${hue}`);
  const palette = {
    font: getComputedStyle(probe).fontFamily,
    surface: colour("surface"),
    tile: colour("tile"),
    ink: colour("ink"),
    muted: colour("muted"),
    onCurrent: colour("on-current"),
    onWall: colour("on-wall"),
    target: colour("target"),
    wall: colour("wall"),
    /** These have a colour for each hue. */
    fills: { visited: hues("visited-odd").map(colour), queued: hues("queued").map(colour) },
    frames: hues("frame").map(colour),
    pixels: {
      wall: pixel("wall"),
      current: pixel("current"),
      queued: hues("queued").map(pixel),
      /** For even levels and for odd ones, which makes the rings show. */
      visited: [hues("visited").map(pixel), hues("visited-odd").map(pixel)],
    },
  };
  probe.remove();
  return palette;
}
