// What every view of a problem shares: its title, its status and the links between the views.

/** @import { Context, Problem } from "../types.js" */
import { problemAddress } from "../addresses.js";
import * as api from "../api.js";
import { fill, h } from "../dom.js";
import { difficultyBadge, statusBadge } from "../parts/badges.js";
import { failure } from "../parts/notices.js";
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
function viewsOf({ has, trace, map }) {
  return [
    { name: "", title: "Problem", build: statementView },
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
    if (!view)
      throw api.Refusal.saying("this problem has no such page", "choose one of those above");
    return await view.build(context);
  } catch (error) {
    return failure(error);
  }
}

/** @param {string} slug @param {string} name @param {AbortSignal} signal */
export async function problemPage(slug, name, signal) {
  const badges = h("span", { class: "row" });
  const showBadges = () =>
    fill(badges, difficultyBadge(context.problem.standing), statusBadge(context.problem.standing));
  /** @type {Context} */
  const context = {
    slug,
    signal,
    query: new URLSearchParams(location.search),
    problem: await api.problem({ slug, signal }),
    async refresh() {
      context.problem = await api.problem(context);
      showBadges();
    },
  };
  showBadges();
  const { title } = context.problem.standing;
  const views = viewsOf(context.problem);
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
    {},
    h(
      "header",
      { class: "heading" },
      h("div", { class: "row" }, h("h1", {}, title), badges),
      h("nav", { class: "views", "aria-label": "This problem" }, links),
    ),
    await build(view, context),
  );
  return { title: view?.name ? `${view.title} · ${title}` : title, content };
}
