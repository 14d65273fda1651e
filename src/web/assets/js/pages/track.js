// The kit's problems in order, with the learner's progress.

/** @import { Standing } from "../types.js" */
import { problemAddress } from "../addresses.js";
import * as api from "../api.js";
import { h, refill } from "../dom.js";
import { counted } from "../format.js";
import { difficultyBadge, statusBadge } from "../parts/badges.js";
import { icon } from "../parts/icons.js";
import { failure, warnings, withCode } from "../parts/notices.js";

const POLL_MS = 1000;

/** @param {AbortSignal} signal */
export async function trackPage(signal) {
  const content = h("div", { class: "column stack" });
  let shown = "";
  async function show() {
    const answer = await api.track(signal);
    if (shown === (shown = JSON.stringify(answer))) return;
    const { problems } = answer.track;
    const next = problems.find(({ slug }) => slug === answer.track.next);
    refill(
      content,
      warnings(answer.warnings),
      summary(problems, next),
      problems.length > 0 &&
        h(
          "ol",
          { class: "track", "aria-label": "Problems" },
          problems.map((standing, index) => row(standing, index, standing === next)),
        ),
    );
  }
  /** @param {unknown} error */
  function showFailure(error) {
    shown = "";
    if (!signal.aborted) refill(content, failure(error));
  }
  await show();
  (async () => {
    while (!signal.aborted) {
      await api.pause(POLL_MS);
      if (!document.hidden) await show().catch(showFailure);
    }
  })();
  return { title: "Your track", content };
}

/** @param {Standing[]} problems @param {Standing | undefined} next */
function summary(problems, next) {
  const solved = problems.filter(({ status }) => status === "solved").length;
  const words = problems.length
    ? `${solved} of ${counted(problems.length, "problem")} solved`
    : "This kit has no problems yet. `judge new` makes one.";
  return h(
    "header",
    { class: "summary" },
    h("div", {}, h("h1", {}, "Your track"), h("p", { class: "muted" }, withCode(words))),
    next &&
      h(
        "a",
        { class: "button primary", href: problemAddress(next.slug) },
        `${next.status === "attempted" ? "Continue" : "Next"}: ${next.title}`,
        icon("arrow"),
      ),
    h(
      "div",
      { class: "meter", "aria-hidden": "true" },
      problems.map(({ status }) => h("i", { class: status })),
    ),
  );
}

/** @param {Standing} standing @param {number} index @param {boolean} isNext */
function row(standing, index, isNext) {
  const { slug, title, status, hints_seen, quiz } = standing;
  const notes = [
    isNext && "Up next",
    hints_seen > 0 && `${counted(hints_seen, "hint")} seen`,
    quiz && `Quiz ${quiz.right} of ${quiz.questions}`,
  ];
  return h(
    "li",
    {},
    h(
      "a",
      { href: problemAddress(slug), "data-key": slug },
      h("span", { class: `number ${status}`, "aria-hidden": "true" }, index + 1),
      h("span", {}, h("strong", {}, title), h("small", {}, notes.filter(Boolean).join(" · "))),
      difficultyBadge(standing),
      statusBadge(standing),
    ),
  );
}
