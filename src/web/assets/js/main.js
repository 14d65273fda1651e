// Shows the page that the address names, and follows links without loading the shell again.

import { fill, h } from "./dom.js";
import { problemPage } from "./pages/problem.js";
import { trackPage } from "./pages/track.js";
import { failure } from "./parts/notices.js";
import { themeSwitch } from "./theme.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let visit = new AbortController();
let shownPath = "";

/** @param {AbortSignal} signal */
async function page(signal) {
  const [, , slug, view = ""] = location.pathname.split("/");
  try {
    return await (slug ? problemPage(decodeURIComponent(slug), view, signal) : trackPage(signal));
  } catch (error) {
    const content = h(
      "div",
      { class: "column stack" },
      h("h1", {}, "This page cannot be shown"),
      failure(error),
      h("p", {}, h("a", { href: "/" }, "See all the problems")),
    );
    return { title: "Error", content };
  }
}

async function show() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const [isFirst, wasOnTabs] = [!shownPath, document.activeElement?.closest(".views")];
  shownPath = location.pathname;
  main.ariaBusy = "true";
  const { title, content } = await page(signal);
  if (signal.aborted) return;
  document.title = `${title} · judge`;
  fill(main, content);
  main.ariaBusy = "false";
  if (isFirst) return;
  const tab = wasOnTabs && main.querySelector(".views [aria-current]");
  (tab instanceof HTMLElement ? tab : main).focus({ preventScroll: true });
  scrollTo(0, 0);
}

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const isPlain = !(
    event.button ||
    event.ctrlKey ||
    event.metaKey ||
    event.shiftKey ||
    event.altKey
  );
  if (!link?.getAttribute("href")?.startsWith("/") || !isPlain) return;
  event.preventDefault();
  history[link.pathname === shownPath ? "replaceState" : "pushState"](null, "", link.href);
  show();
});

addEventListener("popstate", () => {
  if (location.pathname !== shownPath) show();
});

document.querySelector(".masthead")?.append(themeSwitch());
show();
