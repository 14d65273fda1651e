// The verdict on the learner's file, and what to do next.

/** @import { Context, Judgement } from "../types.js" */
import { problemAddress } from "../addresses.js";
import * as api from "../api.js";
import { fill, h, refill } from "../dom.js";
import { action } from "../parts/action.js";
import { icon } from "../parts/icons.js";
import { failure, report, waiting, warnings } from "../parts/notices.js";
import { starter } from "../parts/starter.js";
import { tally, verdictLine } from "../parts/verdict.js";
import { prefer, preference } from "../preferences.js";
import { replayAddress, visualiserAddress } from "../visualiser/address.js";

/** @param {Context} context */
export function judgePanel(context) {
  const { state, signal } = context;
  const [body, status, details, file] = [
    h("div", { class: "stack" }),
    h("div", { role: "status" }),
    h("div", { class: "stack result" }),
    h("code"),
  ];
  const explanation = explanationBox(context);
  const { button } = action("Judge my solution", "primary", () => state.judge("press"));
  button.dataset.key = "judge";
  /** @type {HTMLInputElement} */
  const follows = h("input", {
    type: "checkbox",
    checked: preference("follow-saves") !== "no",
    onchange() {
      prefer("follow-saves", follows.checked ? "yes" : "no");
      state.changed();
    },
  });
  const controls = h(
    "div",
    { class: "row spread" },
    button,
    h("label", { class: "check" }, follows, "Judge at every save"),
  );

  function showJudgement() {
    const { judgement, check, problem } = state;
    file.hidden = !state.isStarted;
    fill(file, problem.solution);
    fill(status, headline(context));
    // The old details stay, faded, so that the page does not jump at each save.
    details.inert = check.isRunning && !judgement;
    details.ariaBusy = String(details.inert);
    if (details.inert) return;
    refill(
      details,
      judgement && [
        warnings(judgement.warnings),
        judgement.has_every_case && caseMarks(judgement),
        judgement.is_final && nextSteps(context, judgement),
        explanation,
        report(judgement.report_html),
      ],
    );
  }

  state.watch(
    () => [state.isStarted],
    () => refill(body, state.isStarted ? [controls, status, details] : starter(context)),
    signal,
  );
  state.watch(
    () => [state.judgement, state.problem, state.check.isRunning, state.disk.next?.slug],
    showJudgement,
    signal,
  );
  followSight(context, status);
  return h(
    "section",
    { class: "card stack judge", "aria-label": "Your solution" },
    h("header", { class: "row spread" }, h("h2", {}, "Your solution"), file),
    body,
  );
}

/** Tells the state whether the verdict can be seen. @param {Context} context @param {Element} status */
function followSight({ state, signal }, status) {
  const observer = new IntersectionObserver((entries) => {
    state.isVerdictInSight = entries[entries.length - 1].isIntersecting;
    state.changed();
  });
  observer.observe(status);
  signal.addEventListener("abort", () => {
    observer.disconnect();
    state.hasVerdictPanel = state.isVerdictInSight = false;
  });
  state.hasVerdictPanel = true;
  state.changed();
}

/** @param {Context} context */
function headline({ state }) {
  const { judgement, check } = state;
  if (judgement) return verdictLine(judgement.verdict === "AC", judgement.words, tally(judgement));
  if (check.isRunning) return waiting("Compiling and judging…");
  if (check.error) return failure(check.error);
  if (state.problem.is_starter)
    return h("p", { class: "muted" }, "This is still the starter. Write your solution, and save.");
  return state.isJudgementStale
    ? h("p", { class: "notice" }, "The file has changed. Judge it to see the new verdict.")
    : h("p", { class: "muted" }, "The verdict will appear here.");
}

/** @param {Judgement} judgement */
function caseMarks({ verdict, cases }) {
  const marks = cases.map(({ id, verdict, words }) => {
    const [kind, name] =
      verdict === "AC"
        ? ["good", icon("tick")]
        : verdict === "SKIP"
          ? ["", icon("minus")]
          : ["bad", icon("cross")];
    return h(
      "li",
      { class: kind, title: `${id}: ${words}`, "aria-label": `${id}: ${words}` },
      name,
    );
  });
  return verdict !== "CE" && h("ul", { class: "cases", "aria-label": "Cases" }, marks);
}

/** @param {string} href @param {string} text @param {string} [kind] */
const link = (href, text, kind = "") =>
  h("a", { class: `button ${kind}`, href, "data-key": text }, text, icon("arrow"));

/** @param {Context} context @param {Judgement} judgement */
function nextSteps({ slug, state }, judgement) {
  const { trace, map, has, fields, is_rust } = state.problem;
  const { verdict, pitfall, failing_case, failing_input: values, can_explain } = judgement;
  const { next } = state.disk;
  if (verdict === "AC") {
    return h(
      "p",
      { class: "row" },
      next && link(problemAddress(next.slug), `Next: ${next.title}`, "primary"),
      has.lesson && link(problemAddress(slug, "lesson"), "Read the lesson"),
      has.bench && is_rust && link(problemAddress(slug, "bench"), "See how it scales"),
      has.quiz && link(problemAddress(slug, "quiz"), "Take the quiz"),
    );
  }
  const solver = trace?.solvers.find(({ name }) => name === pitfall)?.name;
  const square = String(values);
  const explain = () =>
    state.explanation.isRunning || state.explanation.run(judgement.version, api.explain);
  return h(
    "p",
    { class: "row" },
    is_rust &&
      fields.length > 0 &&
      failing_case &&
      link(replayAddress(slug, fields, values ?? failing_case), "Watch your code on this input"),
    can_explain && h("button", { onclick: explain, "data-key": "explain" }, "Find the faulty line"),
    // Only Rust can be recorded, so for another language our copy of the mistake stands in.
    !is_rust &&
      trace &&
      values &&
      solver &&
      link(visualiserAddress(slug, trace, { values, solver }), "Watch this mistake"),
    map &&
      values &&
      link(
        problemAddress(slug, "mistakes", new URLSearchParams({ centre: square, square })),
        "Map your mistakes",
      ),
  );
}

/** The faulty line, and the edit only on request. @param {Context} context */
function explanationBox({ state, signal }) {
  const element = h("div", { class: "stack", role: "status", "aria-label": "The faulty line" });
  const task = state.explanation;
  function show() {
    const { result } = task;
    if (task.isRunning) return fill(element, waiting("Trying small edits to your code…"));
    if (!result) return fill(element, failure(task.error));
    const edit = result.is_edit_shown && result.edit_html;
    const reveal = () => {
      result.is_edit_shown = true;
      show();
      element.querySelector("pre")?.focus();
    };
    fill(
      element,
      report(edit || result.line_html, edit ? "The edit" : "The line"),
      !edit && result.edit_html && h("button", { onclick: reveal }, "Show the edit"),
    );
  }
  state.watch(() => [task.isRunning, task.result, task.error], show, signal);
  return element;
}
