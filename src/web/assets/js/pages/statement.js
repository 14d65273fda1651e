// The statement and its hints, beside the judge.

/** @import { Context, Hints, Problem } from "../types.js" */
import * as api from "../api.js";
import { fill, h } from "../dom.js";
import { duration } from "../format.js";
import { failure, warnings } from "../parts/notices.js";
import { prose, relatedLinks } from "../parts/prose.js";
import { judgePanel } from "./judge.js";

/** @param {Context} context */
export function statementView(context) {
  const { problem } = context;
  const statement = problem.statement_html
    ? prose(problem.statement_html)
    : h("p", { class: "muted" }, "This problem has no statement.");
  const signature = problem.signature?.replace(/^pub /, "");
  const lacksSignature = signature && !statement.textContent?.includes(signature.split("(")[0]);
  return h(
    "div",
    { class: "workbench" },
    h(
      "article",
      { class: "card stack", "aria-label": "Statement" },
      statement,
      lacksSignature && h("pre", {}, problem.signature),
      facts(problem),
    ),
    judgePanel(context),
    h(
      "div",
      { class: "stack" },
      problem.hints.total > 0 && hints(context),
      problem.related.length > 0 &&
        h(
          "section",
          { class: "card stack" },
          h("h2", {}, "Related problems"),
          relatedLinks(problem.related),
        ),
    ),
  );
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
  const list = h("ol", { class: "hints" });
  const [count, trouble] = [h("span", { class: "muted" }), h("div")];
  const button = h("button", { onclick: reveal });

  /** @param {Hints} hints */
  function show({ total, seen_html }) {
    fill(
      list,
      seen_html.map((html) => h("li", { tabindex: -1 }, prose(html))),
    );
    fill(count, `${seen_html.length} of ${total} seen`);
    fill(button, seen_html.length ? "Show another hint" : "Show a hint");
    button.hidden = seen_html.length >= total;
  }

  async function reveal() {
    try {
      const answer = await api.hint(context);
      show(answer.hints);
      fill(trouble, warnings(answer.warnings));
      [...list.querySelectorAll("li")].at(-1)?.focus();
    } catch (error) {
      fill(trouble, failure(error));
    }
  }

  show(context.problem.hints);
  return h(
    "section",
    { class: "card stack", "aria-label": "Hints" },
    h("header", { class: "row spread" }, h("h2", {}, "Hints"), count),
    list,
    button,
    trouble,
  );
}
