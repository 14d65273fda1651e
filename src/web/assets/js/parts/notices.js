// Errors, warnings, waiting, and the terminal's reports.

/** @import { Diagnostic } from "../types.js" */
import { Refusal } from "../api.js";
import { h, markup } from "../dom.js";
import { capitalised } from "../format.js";

/**
 * Text in which `backticks` mark code, as the server's messages have it.
 * @param {string} text
 */
export function withCode(text) {
  return text.split(/`([^`]+)`/).map((piece, index) => (index % 2 ? h("code", {}, piece) : piece));
}

/** @param {Diagnostic} diagnostic */
function described({ file, line, message, help }) {
  const place = file && h("code", {}, line ? `${file}:${line}` : file);
  return h(
    "p",
    {},
    place,
    place && " ",
    h("strong", {}, withCode(place ? message : capitalised(message))),
    help && h("span", { class: "help" }, withCode(capitalised(help))),
  );
}

/**
 * What went wrong, or null if a request was only abandoned.
 * @param {unknown} error
 */
export function failure(error) {
  if (!error || (error instanceof DOMException && error.name === "AbortError")) return null;
  if (!(error instanceof Refusal)) reportError(error);
  const { errors } =
    error instanceof Refusal ? error : Refusal.saying(String(error), "reload the page");
  return h("div", { class: "notice bad", role: "alert" }, errors.map(described));
}

/** @param {Diagnostic[]} all */
export function warnings(all) {
  return all.length > 0 && h("div", { class: "notice", role: "status" }, all.map(described));
}

/** @param {string} doing */
export const waiting = (doing) => h("p", { class: "waiting" }, doing);

/** @param {unknown} error */
export function brokenPage(error) {
  const content = h(
    "div",
    { class: "column stack" },
    h("h1", {}, "This page cannot be shown"),
    failure(error),
    h("p", {}, h("a", { href: "/" }, "See all the problems")),
  );
  return { title: "Error", content };
}

/** @param {string} html */
export function report(html, name = "Report") {
  return h(
    "pre",
    { class: "report", tabindex: 0, role: "group", "aria-label": name, "data-key": name },
    markup(html),
  );
}

/** @param {string} html */
export function compileError(html) {
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, "Your solution does not compile"),
    report(html),
  );
}
