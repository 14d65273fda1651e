// What every view of a problem shares: its title, its status and the links between the views.

/** @import { Context, Problem } from "../types.js" */
import { currentQuery, problemAddress } from "../addresses.js";
import { Refusal } from "../api.js";
import { fill, h } from "../dom.js";
import { difficultyBadge, statusBadge } from "../parts/badges.js";
import { brokenPage, failure } from "../parts/notices.js";
import { verdictCue } from "../parts/verdict.js";
import { replayView } from "../replay/view.js";
import { followProblem } from "../state.js";
import { visualiserView } from "../visualiser/view.js";
import { benchView } from "./bench.js";
import { lessonView } from "./lesson.js";
import { mistakesView } from "./mistakes.js";
import { quizView } from "./quiz.js";
import { statementView } from "./statement.js";

/**
 * @typedef {{name: string, title: string, build: (context: Context) => Node | Promise<Node>}} View
 * @param {Problem} problem
 * @returns {View[]}
 */
function viewsOf({ has, trace, map, fields }) {
  return [
    { name: "", title: "Problem", build: statementView },
    fields.length > 0 && { name: "replay", title: "Your code", build: replayView },
    has.lesson && { name: "lesson", title: "Lesson", build: lessonView },
    trace && {
      name: "visualiser",
      title: "Visualiser",
      build: (/** @type {Context} */ context) => visualiserView(context, trace),
    },
    map && {
      name: "mistakes",
      title: "Mistakes",
      build: (/** @type {Context} */ context) => mistakesView(context, map),
    },
    has.bench && { name: "bench", title: "Bench", build: benchView },
    has.quiz && { name: "quiz", title: "Quiz", build: quizView },
  ].flatMap((view) => view || []);
}

/** @param {View | undefined} view @param {Context} context */
async function build(view, context) {
  try {
    if (!view) throw Refusal.saying("this problem has no such page", "choose one of those above");
    return await view.build(context);
  } catch (error) {
    return failure(error);
  }
}

/**
 * @param {string} slug @param {string} name @param {AbortSignal} signal
 * @param {() => void} rebuild Is called when the problem gains or loses a view.
 */
export async function problemPage(slug, name, signal, rebuild) {
  const state = await followProblem(slug, signal);
  const outline = () => state.problem && String(viewsOf(state.problem).map((view) => view.name));
  const built = outline();
  state.watch(
    () => [outline()],
    () => outline() !== built && rebuild(),
    signal,
  );
  if (!state.problem) return brokenPage(state.trouble);

  /** @type {Context} */
  const context = { slug, signal, state, query: currentQuery() };
  const [heading, badges, trouble] = [h("h1"), h("span", { class: "row" }), h("div")];
  state.watch(
    () => [state.problem, state.trouble, state.isJudgementStale],
    () => {
      const { standing } = state.problem;
      // "Solved" would be about code that is no longer there.
      const isInDoubt = standing.status === "solved" && state.isJudgementStale;
      fill(heading, standing.title);
      fill(
        badges,
        difficultyBadge(standing),
        isInDoubt ? h("span", { class: "badge" }, "Changed since solved") : statusBadge(standing),
      );
      fill(trouble, failure(state.trouble));
    },
    signal,
  );
  const views = viewsOf(state.problem);
  const view = views.find((view) => view.name === name);
  const links = views.map((one) =>
    h(
      "a",
      { href: problemAddress(slug, one.name), "aria-current": one === view && "page" },
      one.title,
    ),
  );
  const content = h(
    "div",
    { class: "stack" },
    h(
      "header",
      { class: "heading" },
      h("div", { class: "row" }, heading, badges),
      h("nav", { class: "views", "aria-label": "This problem" }, links),
    ),
    trouble,
    await build(view, context),
    verdictCue(context),
  );
  const { title } = state.problem.standing;
  return { title: view?.name ? `${view.title} · ${title}` : title, content };
}
