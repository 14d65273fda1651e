// A verdict in one line, and the cue that gives it when its own place is out of sight.

/** @import { Context, Judgement } from "../types.js" */
import { problemAddress } from "../addresses.js";
import { fill, h } from "../dom.js";
import { capitalised, counted, grouped } from "../format.js";
import { icon } from "./icons.js";

/** @param {boolean} isGood @param {string} words @param {string | false | null} [aside] */
export function verdictLine(isGood, words, aside) {
  return h(
    "p",
    { class: `verdict ${isGood ? "good" : "bad"}` },
    icon(isGood ? "tick" : "cross"),
    h("strong", {}, capitalised(words)),
    aside && h("span", {}, aside),
  );
}

/** Accounts for every case. @param {Judgement} judgement */
export function tally({ verdict, cases, has_every_case }) {
  if (!has_every_case) return "The other cases are still running…";
  if (verdict === "CE" || !cases.length) return null;
  const count = (/** @type {string} */ wanted) =>
    cases.filter((one) => one.verdict === wanted).length;
  const [passed, skipped] = [count("AC"), count("SKIP") + count("JE")];
  if (!skipped) return `${grouped(passed)} of ${counted(cases.length, "case")} passed`;
  const failed = cases.length - passed - skipped;
  return `${grouped(passed)} passed, ${grouped(failed)} failed, ${grouped(skipped)} not run`;
}

/** @param {Context} context */
export function verdictCue({ slug, state, signal }) {
  const element = h("div", { class: "cue", role: "status" });
  const dismiss = () => {
    state.hasNews = false;
    state.changed();
  };
  function show() {
    const { judgement, check } = state;
    const words = judgement?.words ?? (check.isRunning ? "judging…" : check.error && "not judged");
    if (!state.hasNews || state.isVerdictInSight || !words) return fill(element);
    const kind = judgement?.verdict === "AC" ? "good" : judgement || check.error ? "bad" : "";
    fill(
      element,
      h("a", { href: problemAddress(slug), class: kind }, `Your solution: ${words}`, icon("arrow")),
      h(
        "button",
        { class: "quiet square", "aria-label": "Dismiss", onclick: dismiss },
        icon("cross"),
      ),
    );
  }
  state.watch(
    () => [state.hasNews, state.isVerdictInSight, state.judgement, state.check.isRunning],
    show,
    signal,
  );
  return element;
}
