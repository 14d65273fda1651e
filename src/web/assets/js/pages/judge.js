// Judges the learner's file, at the press of a button and at each save.

/** @import { Context, Judgement } from "../types.js" */
import { problemAddress } from "../addresses.js";
import * as api from "../api.js";
import { fill, h } from "../dom.js";
import { capitalised, counted } from "../format.js";
import { icon } from "../parts/icons.js";
import { failure, report, waiting, warnings } from "../parts/notices.js";
import { starter } from "../parts/starter.js";
import { prefer, preference } from "../preferences.js";
import { followSaves } from "../saves.js";
import { visualiserAddress } from "../visualiser/address.js";

/**
 * Each problem's latest judgement, so that it is still there after a look at another view.
 * @type {Map<string, Judgement>}
 */
const latest = new Map();

/** @param {Context} context */
export function judgePanel(context) {
  const nextRequest = api.newestOnly(context);
  const [body, status, details, trouble] = [
    h("div", { class: "stack" }),
    h("div", { role: "status" }),
    h("div", { class: "stack result" }),
    h("div"),
  ];
  const button = h("button", { class: "primary", onclick: judge }, "Judge my solution");
  /** @type {HTMLInputElement} */
  const follows = h("input", {
    type: "checkbox",
    checked: preference("follow-saves") !== "no",
    onchange: () => prefer("follow-saves", follows.checked ? "yes" : "no"),
  });
  const file = h("code");
  /** The fingerprint of the file as it last was. */
  let seen = latest.get(context.slug)?.fingerprint;
  const showTrouble = (/** @type {unknown} */ error) => fill(trouble, failure(error));
  const isStarted = () => context.problem.standing.status !== "not-started";

  function showControls() {
    if (isStarted() && button.isConnected) return;
    file.hidden = !isStarted();
    fill(file, context.problem.solution);
    const hadFocus = body.contains(document.activeElement);
    if (isStarted()) {
      fill(
        body,

        h(
          "div",
          { class: "row spread" },
          button,
          h("label", { class: "check" }, follows, "Judge at every save"),
        ),
        status,
        details,
      );
    } else {
      latest.delete(context.slug);
      seen = null;
      fill(body, starter(context, started));
    }
    showJudgement();
    if (hadFocus) button.focus();
  }

  function showJudgement() {
    const judgement = latest.get(context.slug);
    fill(
      status,
      judgement ? verdict(judgement) : h("p", { class: "muted" }, "The verdict will appear here."),
    );
    fill(
      details,
      judgement && [
        warnings(judgement.warnings),
        caseMarks(judgement),
        nextSteps(context, judgement),
        report(judgement.report_html),
      ],
    );
    details.ariaBusy = "false";
  }

  async function judge() {
    const request = nextRequest();
    fill(status, waiting("Compiling and judging…"));
    details.ariaBusy = "true";
    try {
      latest.set(context.slug, await api.check(request));
      await context.refresh();
      if (!request.signal.aborted) showJudgement();
    } catch (error) {
      if (request.signal.aborted) return;
      fill(status, failure(error));
      fill(details);
    }
  }

  /** The starter is not worth judging, but the first save after it is. */
  async function started() {
    seen = (await api.fingerprint(context)).fingerprint;
    showControls();
  }

  /** @param {string | null} fingerprint */
  async function saved(fingerprint) {
    const isEdit = seen && fingerprint && seen !== fingerprint;
    seen = fingerprint ?? seen;
    if ((fingerprint !== null) !== isStarted()) {
      await context.refresh().then(showControls, showTrouble);
    } else if (isEdit && follows.checked) {
      await judge();
    } else if (isEdit) {
      fill(
        status,
        h("p", { class: "notice" }, "The file has changed. Judge it to see the new verdict."),
      );
    }
  }

  showControls();
  followSaves(context, saved, showTrouble);
  return h(
    "section",
    { class: "card stack judge", "aria-label": "Your solution" },
    h("header", { class: "row spread" }, h("h2", {}, "Your solution"), file),
    trouble,
    body,
  );
}

/** @param {Judgement} judgement */
function verdict({ verdict, words, cases }) {
  const passed = cases.filter((one) => one.verdict === "AC").length;
  return h(
    "p",
    { class: `verdict ${verdict === "AC" ? "good" : "bad"}` },
    icon(verdict === "AC" ? "tick" : "cross"),
    h("strong", {}, capitalised(words)),
    verdict !== "CE" &&
      cases.length > 0 &&
      h("span", {}, `${passed} of ${counted(cases.length, "case")} passed`),
  );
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

/** @param {Context} context @param {Judgement} judgement */
function nextSteps({ slug, problem }, { verdict, pitfall, failing_input }) {
  const { trace, map, has } = problem;
  /** @param {string} href @param {string} text */
  const link = (href, text) => h("a", { class: "button", href }, text, icon("arrow"));
  if (verdict === "AC") {
    return h(
      "p",
      { class: "row" },
      has.lesson && link(problemAddress(slug, "lesson"), "Read the lesson"),
      has.bench && link(problemAddress(slug, "bench"), "See how it scales"),
      has.quiz && link(problemAddress(slug, "quiz"), "Take the quiz"),
    );
  }
  if (!failing_input) return null;
  const solver = trace?.solvers.find(({ name }) => name === pitfall)?.name;
  const square = failing_input.join();
  return h(
    "p",
    { class: "row" },
    trace &&
      link(
        visualiserAddress(slug, trace, { values: failing_input, solver }),
        solver ? "Watch this mistake" : "Watch a search of this input",
      ),
    map &&
      link(
        problemAddress(slug, "mistakes", new URLSearchParams({ centre: square, square })),
        "Map your mistakes",
      ),
  );
}
