// Shows the page that the address names, and follows links without loading the shell again.

import { settleAddress } from "./addresses.js";
import { Refusal } from "./api.js";
import { connectionNotice } from "./connection.js";
import { fill, h } from "./dom.js";
import { problemPage } from "./pages/problem.js";
import { trackPage } from "./pages/track.js";
import { brokenPage } from "./parts/notices.js";
import { themeSwitch } from "./theme.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let visit = new AbortController();
let shownPath = "";
/**
 * How the reader left each page, for Back and for the tabs.
 * @type {Map<string, {address: string, scroll: number}>}
 */
const left = new Map();

/** @param {AbortSignal} signal */
async function page(signal) {
  const [, section, slug, view = "", ...rest] = location.pathname.split("/");
  try {
    if (!section) return await trackPage(signal);
    if (section !== "problems" || !slug || rest.length)
      throw Refusal.saying("there is no page at this address");
    const rebuild = () => show(scrollY);
    return await problemPage(decodeURIComponent(slug), view, signal, rebuild);
  } catch (error) {
    return brokenPage(error);
  }
}

/** @param {number} scroll */
async function show(scroll) {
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
  const tab = wasOnTabs && main.querySelector(".views [aria-current]");
  if (!isFirst) (tab instanceof HTMLElement ? tab : main).focus({ preventScroll: true });
  const heading = !scroll && document.getElementById(location.hash.slice(1));
  if (heading) heading.scrollIntoView();
  else scrollTo(0, scroll);
}

/** @param {string} address */
const leave = (address) => left.set(shownPath, { address, scroll: scrollY });

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const isPlain = !(
    event.button ||
    event.ctrlKey ||
    event.metaKey ||
    event.shiftKey ||
    event.altKey
  );
  if (!link || !/^\/(?!api\/)/.test(link.getAttribute("href") ?? "") || !isPlain) return;
  event.preventDefault();
  settleAddress();
  leave(location.href);
  const isHere = link.pathname === shownPath;
  const before = link.closest(".views") && !isHere ? left.get(link.pathname) : null;
  history[isHere ? "replaceState" : "pushState"](null, "", before?.address ?? link.href);
  show(before?.scroll ?? 0);
});

addEventListener("popstate", () => {
  if (location.pathname === shownPath) return;
  leave(left.get(shownPath)?.address ?? shownPath);
  show(left.get(location.pathname)?.scroll ?? 0);
});

// The browser would scroll before the page is there.
history.scrollRestoration = "manual";
document.querySelector(".masthead")?.append(themeSwitch());
main.before(h("div", { class: "banner" }, connectionNotice));
show(0);
