// The statement and its hints, beside the judge.

/** @import { Context, Problem } from "../types.js" */
import * as api from "../api.js";
import { fill, h, refill } from "../dom.js";
import { duration } from "../format.js";
import { action } from "../parts/action.js";
import { warnings, withCode } from "../parts/notices.js";
import { listing, prose, relatedLinks } from "../parts/prose.js";
import { judgePanel } from "./judge.js";

/** The style sheet has the same width. */
const WIDE = matchMedia("(width >= 1000px)");

/** @param {Context} context */
export function statementView(context) {
  const { state, signal } = context;
  const { related } = state.problem;
  const article = h("article", { class: "card stack", "aria-label": "Statement" });
  const reading = h(
    "div",
    { class: "stack" },
    article,
    hints(context),
    related.length > 0 &&
      h("section", { class: "card stack" }, h("h2", {}, "Related problems"), relatedLinks(related)),
  );
  const element = h("div", { class: "workbench" });
  const judge = judgePanel(context);
  // Beside an editor, Start and the verdict come first. Moving them keeps Tab in step with the eye.
  const arrange = () => refill(element, WIDE.matches ? [reading, judge] : [judge, reading]);
  WIDE.addEventListener("change", arrange, { signal });
  arrange();
  state.watch(
    () => [state.problem.statement_html, state.problem.time_ms, state.problem.memory_mib],
    () => fill(article, statement(state.problem)),
    signal,
  );
  return element;
}

/** @param {Problem} problem */
function statement(problem) {
  const { statement_html, signature, wanted, types } = problem;
  const text = statement_html
    ? prose(statement_html)
    : h("p", { class: "muted" }, "This problem has no statement.");
  const flat = (/** @type {string} */ code) => code.replace(/pub |[\s,]/g, "");
  const lacksSignature = signature && !flat(text.textContent ?? "").includes(flat(signature));
  return [
    text,
    lacksSignature && h("pre", {}, signature),
    wanted && h("p", {}, h("strong", {}, "Your solution. "), withCode(wanted)),
    types &&
      h(
        "div",
        { class: "code" },
        h("header", {}, h("span", { class: "file" }, "Types that are given to your solution")),
        listing(types),
      ),
    facts(problem),
  ];
}

/** @param {Problem} problem */
function facts({ time_ms, memory_mib, forbid, style, tags, source, credit, license }) {
  /** @param {string} name @param {Node | string} value */
  const fact = (name, value) => h("div", {}, h("dt", {}, name), h("dd", {}, value));
  return h(
    "dl",
    { class: "facts" },
    fact("Time limit", duration(time_ms)),
    fact("Memory limit", `${memory_mib} MiB`),
    forbid.length > 0 && fact("Forbidden", forbid.join(", ")),
    style.length > 0 && fact("Style is marked by", style.join(" and ")),
    tags.length > 0 && fact("Topics", tags.join(", ")),
    source && fact("Source", h("a", { href: source, rel: "noreferrer" }, source.split("/")[2])),
    credit && fact("Credit", credit),
    license && fact("Licence", license),
  );
}

/** @param {Context} context */
function hints(context) {
  const { state, signal } = context;
  const list = h("ol", { class: "hints" });
  const [count, notes] = [h("span", { class: "muted" }), h("div")];
  const { button, trouble } = action("", null, async () => {
    const answer = await api.hint(context, list.children.length);
    await state.refresh(signal);
    fill(notes, warnings(answer.warnings));
    [...list.querySelectorAll("li")].at(-1)?.focus();
  });
  const element = h(
    "section",
    { class: "card stack", "aria-label": "Hints" },
    h("header", { class: "row spread" }, h("h2", {}, "Hints"), count),
    list,
    button,
    notes,
    trouble,
  );

  function show() {
    const { total, seen_html } = state.problem.hints;
    fill(
      list,
      seen_html.map((html) => h("li", { tabindex: -1 }, prose(html))),
    );
    fill(count, `${seen_html.length} of ${total} seen`);
    fill(button, seen_html.length ? "Show another hint" : "Show a hint");
    button.hidden = seen_html.length >= total;
    element.hidden = total === 0;
  }

  state.watch(() => [JSON.stringify(state.problem.hints)], show, signal);
  return element;
}
