// How the learner's solution grows, beside every approach.

/** @import { Bench, Context, Point, Series } from "../types.js" */
import * as api from "../api.js";
import { fill, h } from "../dom.js";
import { compact, duration, grouped } from "../format.js";
import { intro } from "../parts/intro.js";
import { compileError, failure, waiting } from "../parts/notices.js";
import { plot, seriesKey } from "./bench-plot.js";

/** A smaller power of n would be written as 0.0. */
const CONSTANT_BELOW = 0.05;

/** @param {Context} context */
export function benchView({ state, signal }) {
  const task = state.bench;
  const [status, results] = [h("div", { role: "status" }), h("div", { class: "stack" })];
  const button = h("button", { class: "primary", onclick: measure });

  function measure() {
    state.wasBenchStopped = false;
    if (!task.isRunning) task.run(state.disk.version, api.bench);
  }

  function showStatus() {
    fill(button, task.result ? "Measure again" : "Measure");
    button.ariaDisabled = String(task.isRunning);
    const note = remark(state);
    fill(
      status,
      task.isRunning
        ? waiting("Running each solver at each size. This can take half a minute…")
        : (failure(task.error) ?? (note && h("p", { class: "notice" }, note))),
    );
  }

  function showResult() {
    const { result } = task;
    if (result && "bench" in result) fill(results, measurement(result.bench, result.method));
    else fill(results, result && compileError(result.compile_error_html));
  }

  state.watch(() => [task.isRunning, task.result, state.problem], showStatus, signal);
  state.watch(() => [task.result], showResult, signal);
  const about = "Runs your solution and every approach on larger and larger inputs.";
  return h(
    "div",
    { class: "column wide stack" },
    intro("How the cost grows", about, button, status),
    results,
  );
}

/** @param {Context["state"]} state */
function remark({ bench, disk, problem, isStarted, wasBenchStopped }) {
  if (wasBenchStopped) return "Your solution changed, so the measuring was stopped.";
  if (bench.result && bench.version !== disk.version)
    return "Your solution has changed since this was measured.";
  if (!isStarted || problem.is_starter)
    return "You have not written a solution yet, so only the approaches are measured.";
  return problem.is_rust ? null : "Only Rust can be measured, so your solution is left out.";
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
      (series.growth < CONSTANT_BELOW ? "constant" : withPowers(`n^${series.growth.toFixed(1)}`));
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
