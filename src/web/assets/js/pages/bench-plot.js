// A log-log plot. Each series has a shape as well as a colour.

/** @import { Point, Series } from "../types.js" */
import { h, svg } from "../dom.js";
import { compact, grouped } from "../format.js";

/** @typedef {{name: string, of: (point: Point) => number, text: (cost: number) => string}} Cost */

const [WIDTH, HEIGHT] = [760, 360];
const [LEFT, RIGHT, TOP, BOTTOM] = [64, WIDTH - 20, 28, HEIGHT - 48];
const MOST_TICKS = 8;
const COLOURS = 6;
const SHAPES = [
  "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
  "M-4-4h8v8h-8z",
  "M0-5.5 5.5 4h-11z",
  "M0-6 6 0 0 6-6 0z",
  "M0 5.5 5.5-4h-11z",
  "M-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4z",
  "M-4-5.5 6 0-4 5.5z",
];

/** @param {Series} series @param {number} index */
const classOf = ({ name }, index) =>
  `series ${name === "yours" ? "yours" : `hue-${index % COLOURS}`}`;

/** @param {number} index @param {number} x @param {number} y @param {string} [title] */
function marker(index, x, y, title) {
  return svg(
    "path",
    { d: SHAPES[index % SHAPES.length], transform: `translate(${x} ${y})` },
    title && svg("title", {}, title),
  );
}

/** @param {Series} series @param {number} index */
export function seriesKey(series, index) {
  const sample = svg(
    "svg",
    { class: classOf(series, index), viewBox: "0 0 28 14", "aria-hidden": "true" },
    svg("polyline", { points: "0,7 28,7" }),
    marker(index, 14, 7),
  );
  return h("span", { class: "series-key" }, sample, series.title);
}

/** @param {number} least @param {number} most @param {number} from @param {number} to */
function logScale(least, most, from, to) {
  return (/** @type {number} */ value) =>
    from + (to - from) * (most > least ? Math.log(value / least) / Math.log(most / least) : 0.5);
}

/** @param {Series[]} solvers @param {Cost} cost */
export function plot(solvers, cost) {
  const points = solvers.flatMap((series) => series.sizes).filter(({ size }) => size > 0);
  if (!points.length) return null;
  const sizes = [...new Set(points.map(({ size }) => size))];
  const powers = points.map((point) => Math.log10(cost.of(point)));
  const low = Math.floor(Math.min(...powers));
  const high = Math.max(low + 1, Math.ceil(Math.max(...powers)));
  const x = logScale(Math.min(...sizes), Math.max(...sizes), LEFT + 16, RIGHT - 16);
  const y = logScale(10 ** low, 10 ** high, BOTTOM, TOP);

  const stride = Math.ceil((high - low) / MOST_TICKS);
  const ticks = Array.from(
    { length: Math.floor((high - low) / stride) + 1 },
    (_, index) => 10 ** (low + index * stride),
  );
  const axes = svg(
    "g",
    { class: "axes" },
    ticks.flatMap((tick) => [
      svg("line", { x1: LEFT, x2: RIGHT, y1: y(tick), y2: y(tick) }),
      svg("text", { x: LEFT - 10, y: y(tick) + 4, "text-anchor": "end" }, cost.text(tick)),
    ]),
    sizes.flatMap((size) => [
      svg("line", { x1: x(size), x2: x(size), y1: BOTTOM, y2: BOTTOM + 5 }),
      svg(
        "text",
        { x: x(size), y: BOTTOM + 21, "text-anchor": "middle" },
        size < 1e4 ? grouped(size) : compact(size),
      ),
    ]),
    svg("text", { class: "title", x: LEFT - 10, y: 12, "text-anchor": "end" }, cost.name),
    svg(
      "text",
      { class: "title", x: (LEFT + RIGHT) / 2, y: HEIGHT - 4, "text-anchor": "middle" },
      "Size n",
    ),
  );

  const lines = solvers.map((series, index) => {
    const shown = series.sizes.filter(({ size }) => size > 0);
    return svg(
      "g",
      { class: classOf(series, index) },
      svg("polyline", {
        points: shown.map((point) => `${x(point.size)},${y(cost.of(point))}`).join(" "),
      }),
      shown.map((point) =>
        marker(
          index,
          x(point.size),
          y(cost.of(point)),
          `${series.title}: ${cost.text(cost.of(point))} at n = ${grouped(point.size)}`,
        ),
      ),
    );
  });
  const label = `${cost.name} against size, on logarithmic scales. The table below has the figures.`;
  return h(
    "figure",
    { class: "plot" },
    // The learner's comes first, and is drawn last so that nothing covers it.
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
      axes,
      lines.reverse(),
    ),
    h("figcaption", { class: "row" }, solvers.map(seriesKey)),
  );
}
