// Line icons on a 20 by 20 grid. They are decoration: the control around one carries the name.

import { svg } from "../dom.js";

const PATHS = {
  play: "M6.5 4v12l9.5-6z",
  pause: "M6 4.5h2v11H6zM12 4.5h2v11h-2z",
  back: "M12.5 4.5 7 10l5.5 5.5",
  forward: "M7.5 4.5 13 10l-5.5 5.5",
  reset: "M5 4.5v11M15 4.5 8.5 10l6.5 5.5z",
  end: "M15 4.5v11M5 4.5l6.5 5.5L5 15.5z",
  plus: "M10 4.5v11M4.5 10h11",
  minus: "M4.5 10h11",
  fit: "M3.5 7.5v-4h4M12.5 3.5h4v4M16.5 12.5v4h-4M7.5 16.5h-4v-4",
  tick: "m4.5 10.5 3.7 3.7 7.3-8",
  cross: "m5.5 5.5 9 9m0-9-9 9",
  arrow: "M4 10h12m-5-5 5 5-5 5",
  moon: "M16.5 11.7A6.8 6.8 0 0 1 8.3 3.5a6.8 6.8 0 1 0 8.2 8.2z",
  sun: "M10 7a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM10 2v1.5M10 16.5V18M2 10h1.5M16.5 10H18M4.3 4.3l1.1 1.1M14.6 14.6l1.1 1.1M4.3 15.7l1.1-1.1M14.6 5.4l1.1-1.1",
  keys: "M2.5 5h15v10h-15zM6 8.3h.1M10 8.3h.1M14 8.3h.1M6.5 12h7",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return svg(
    "svg",
    { class: `icon icon-${name}`, viewBox: "0 0 20 20", "aria-hidden": "true" },
    svg("path", { d: PATHS[name] }),
  );
}
