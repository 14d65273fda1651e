// The lesson, with a tab for each approach and for each language.

/** @import { Approach, Block, Code, Context } from "../types.js" */
import { keepInAddress, problemAddress } from "../addresses.js";
import * as api from "../api.js";
import { fill, h } from "../dom.js";
import { action } from "../parts/action.js";
import { icon } from "../parts/icons.js";
import { warnings } from "../parts/notices.js";
import { fileName, listing, prose, relatedLinks } from "../parts/prose.js";
import { tabs } from "../parts/tabs.js";
import { prefer, preference } from "../preferences.js";
import { visualiserAddress } from "../visualiser/address.js";

/** @param {Context} context */
export function lessonView(context) {
  const { state, signal } = context;
  if (!state.disk.lesson_spoils) return lesson(context);
  const { button, trouble } = action("Read the lesson anyway", null, async () => {
    const element = await lesson(context);
    gate.replaceWith(element);
    element.focus({ preventScroll: true });
  });
  const gate = h(
    "section",
    { class: "card stack invitation" },
    h("h2", {}, "The lesson gives the solution away"),
    h(
      "p",
      { class: "muted" },
      "You have not solved this problem yet. You will learn more if you try it first.",
    ),
    h(
      "p",
      { class: "row" },
      h(
        "a",
        { class: "button primary", href: problemAddress(context.slug) },
        "Back to the problem",
      ),
      button,
    ),
    trouble,
  );
  // A pass, here or in the terminal, opens it.
  state.watch(
    () => [state.disk.lesson_spoils],
    () => !state.disk.lesson_spoils && gate.isConnected && button.click(),
    signal,
  );
  return gate;
}

/** @param {Context} context */
async function lesson(context) {
  const answer = await api.lesson(context);
  const languages = new EventTarget();

  /** @param {Block} block @returns {HTMLElement} */
  function render(block) {
    switch (block.kind) {
      case "text":
        return prose(block.html);
      case "code":
        return code(block.files, languages);
      case "related":
        return relatedLinks(block.problems);
      case "approaches":
        return approaches(context, block.approaches, render);
    }
  }

  const article = h(
    "article",
    { class: "card stack" },
    warnings(answer.warnings),
    answer.blocks.map(render),
  );
  return h("div", { class: "lesson", tabindex: -1 }, article, contents(article));
}

/** @param {HTMLElement} article */
function contents(article) {
  const items = [...article.querySelectorAll(":scope > .prose > h2")].map((heading) => {
    const title = heading.textContent ?? "";
    heading.id = `on-${title.toLowerCase().replace(/\W+/g, "-")}`;
    return h("li", {}, h("a", { href: `#${heading.id}` }, title));
  });
  return (
    items.length > 1 &&
    h(
      "nav",
      { class: "contents", "aria-label": "In this lesson" },
      h("p", { class: "label" }, "In this lesson"),
      h("ul", {}, items),
    )
  );
}

/** @param {Context} context @param {Approach[]} all @param {(block: Block) => HTMLElement} render */
function approaches({ slug, state, query }, all, render) {
  const { trace } = state.problem;
  const entries = all.map(({ name, title, blocks }) => {
    const href =
      trace?.solvers.some((solver) => solver.name === name) &&
      visualiserAddress(slug, trace, { solver: name });
    const watch =
      href && h("p", {}, h("a", { class: "button", href }, icon("play"), "Watch it run"));
    return { title, panel: h("div", { class: "stack" }, blocks.map(render), watch) };
  });
  const { list, select } = tabs("Approaches", entries, (index) =>
    keepInAddress(new URLSearchParams({ approach: all[index].name })),
  );
  select(
    Math.max(
      0,
      all.findIndex(({ name }) => name === query.get("approach")),
    ),
  );
  return h(
    "div",
    { class: "approaches" },
    list,
    entries.map(({ panel }) => panel),
  );
}

/**
 * @param {Code[]} files The same code in each language.
 * @param {EventTarget} languages Tells every block when the reader chooses a language in one.
 */
function code(files, languages) {
  const name = h("span", { class: "file" });
  const entries = files.map((file) => ({
    title: file.language,
    panel: h(
      "div",
      {},
      listing(file),
      (file.modules ?? []).flatMap((module) => [
        h("header", {}, h("span", { class: "file" }, fileName(module))),
        listing(module),
      ]),
    ),
  }));
  const { list, select } = tabs("Language", entries, (index) => {
    const { top } = list.getBoundingClientRect();
    prefer("language", files[index].language);
    languages.dispatchEvent(new Event("change"));
    // Blocks further up may have changed their height.
    scrollBy(0, list.getBoundingClientRect().top - top);
  });
  function follow() {
    const index = Math.max(
      0,
      files.findIndex(({ language }) => language === preference("language")),
    );
    select(index);
    fill(name, fileName(files[index]));
  }
  languages.addEventListener("change", follow);
  follow();
  return h(
    "div",
    { class: "code" },
    h("header", {}, list, name),
    entries.map(({ panel }) => panel),
  );
}
