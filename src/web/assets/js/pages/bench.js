// How the learner's solution grows, beside every approach.

/** @import { Bench, Context, Point, Series } from "../types.js" */
import * as api from "../api.js";
import { fill, h } from "../dom.js";
import { compact, duration, grouped } from "../format.js";
import { intro } from "../parts/intro.js";
import { compileError, failure, waiting } from "../parts/notices.js";
import { followSaves } from "../saves.js";
import { plot, seriesKey } from "./bench-plot.js";

/**
 * Each problem's latest measurement, since one takes a while.
 * @type {Map<string, {bench: Bench, method: string, fingerprint: string | null}>}
 */
const latest = new Map();

/** @param {Context} context */
export function benchView(context) {
  const [status, results, trouble] = [
    h("div", { role: "status" }),
    h("div", { class: "stack result" }),
    h("div"),
  ];
  const button = h("button", { class: "primary", onclick: measure }, "Measure");
  let isMeasuring = false;
  /** @type {string | null | undefined} */
  let onDisk;

  function show() {
    const known = latest.get(context.slug);
    if (!known) return;
    fill(button, "Measure again");
    fill(results, measurement(known.bench, known.method));
    noteStaleness();
  }

  function noteStaleness() {
    const known = latest.get(context.slug);
    if (isMeasuring || !known || onDisk === undefined) return;
    fill(
      status,
      known.fingerprint !== onDisk &&
        h("p", { class: "notice" }, "Your solution has changed since this was measured."),
    );
  }

  async function measure() {
    if (isMeasuring) return;
    isMeasuring = true;
    button.ariaDisabled = results.ariaBusy = "true";
    fill(status, waiting("Running each solver at each size. This can take half a minute…"));
    try {
      const { fingerprint } = await api.fingerprint(context);
      const answer = await api.bench(context);
      fill(status);
      latest.delete(context.slug);
      if ("bench" in answer) latest.set(context.slug, { ...answer, fingerprint });
      else fill(results, compileError(answer.compile_error_html));
      isMeasuring = false;
      show();
    } catch (error) {
      fill(status, failure(error));
    }
    isMeasuring = false;
    button.ariaDisabled = results.ariaBusy = "false";
  }

  show();
  followSaves(
    context,
    (fingerprint) => {
      onDisk = fingerprint;
      noteStaleness();
    },
    (error) => fill(trouble, failure(error)),
  );
  const who =
    context.problem.standing.status === "not-started"
      ? "every approach"
      : "your solution and every approach";
  return h(
    "div",
    { class: "column wide stack" },
    intro(
      "How the cost grows",
      `Runs ${who} on larger and larger inputs.`,
      button,
      status,
      trouble,
    ),
    results,
  );
}

/** @param {Bench} bench @param {string} method */
function measurement(bench, method) {
  const isWork = bench.fitted_to === "work";
  const cost = {
    name: isWork ? "Work" : "Time",
    of: (/** @type {Point} */ point) =>
      isWork ? Math.max(point.work ?? 1, 1) : Math.max(point.time_ms, 0.001),
    text: isWork ? compact : duration,
  };
  return [
    h(
      "section",
      { class: "card stack" },
      h(
        "div",
        { class: "conclusions" },
        bench.conclusions.map((sentence) => h("p", {}, withPowers(sentence))),
      ),
      plot(bench.solvers, cost),
      h(
        "p",
        { class: "muted" },
        `n is ${bench.size_means.replace(/\.$/, "")}. Both scales are logarithmic, so a steeper line grows faster. ${method}`,
      ),
    ),
    table(bench.solvers, cost),
  ];
}

/** @param {string} text */
function withPowers(text) {
  return text
    .split(/\^(-?\d+(?:\.\d+)?)/)
    .map((piece, index) => (index % 2 ? h("sup", {}, piece) : piece));
}

/** @param {Series[]} solvers @param {import("./bench-plot.js").Cost} cost */
function table(solvers, cost) {
  const sizes = [
    ...new Set(
      solvers.flatMap((series) =>
        [...series.sizes, ...(series.stopped ? [series.stopped] : [])].map(({ size }) => size),
      ),
    ),
  ].sort((a, b) => a - b);
  const rows = solvers.map((series, index) => {
    const at = (/** @type {number | undefined} */ size) =>
      series.sizes.find((point) => point.size === size);
    const costs = sizes.map((size) => {
      const point = at(size);
      return point
        ? cost.text(cost.of(point))
        : series.stopped?.size === size && series.stopped.verdict;
    });
    const last = at(sizes.at(-1));
    const growth =
      series.growth !== null &&
      withPowers(`n^${series.growth < 0.05 ? 0 : series.growth.toFixed(1)}`);
    const cells = [
      growth,
      ...costs,
      last && duration(last.time_ms),
      last && `${(last.memory_kib / 1024).toFixed(1)} MiB`,
    ];
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, seriesKey(series, index)),
      cells.map((cell) => h("td", { class: "right" }, cell || "–")),
    );
  });
  const titles = ["Growth", ...sizes.map((size) => `n = ${grouped(size)}`), "Time", "Memory"];
  return h(
    "div",
    { class: "table-frame figures", tabindex: 0, role: "group", "aria-label": "Measurements" },
    h(
      "table",
      {},
      h("caption", {}, `${cost.name} at each size. The last two columns are at the largest.`),
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          h("th", { scope: "col" }, "Solver"),
          titles.map((title) => h("th", { scope: "col", class: "right" }, title)),
        ),
      ),
      h("tbody", {}, rows),
    ),
  );
}
