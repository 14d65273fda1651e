// Builds elements. Strings always become text; `markup` is the only way in for HTML.

/**
 * @typedef {Node | string | number | false | null | undefined} Child
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes
 */

/**
 * A function is a listener, as in `onclick`. An attribute that is false or null is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {(Child | Child[])[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (isPresent(value)) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/** @param {unknown} value */
const isPresent = (value) => value !== false && value !== null && value !== undefined;

/**
 * Replaces an element's children.
 * @param {Element} element @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  const present = children.flat().filter(isPresent);
  element.replaceChildren(
    ...present.map((child) => (child instanceof Node ? child : String(child))),
  );
}

/**
 * Like `fill`, but the focus passes to the new element that has the same `data-key`.
 * @param {Element} element @param {(Child | Child[])[]} children
 */
export function refill(element, ...children) {
  const focused = document.activeElement;
  const key = element.contains(focused) && focused instanceof HTMLElement && focused.dataset.key;
  fill(element, ...children);
  const heir = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * Only for the value of a key that ends in `html`.
 * @param {string} html
 */
export function markup(html) {
  const template = document.createElement("template");
  // Markdown aligns a column with a style attribute, which the content security policy refuses.
  // eslint-disable-next-line no-restricted-properties
  template.innerHTML = html.replace(/<(t[hd]) style="text-align: (\w+)">/g, '<$1 class="$2">');
  return template.content;
}

/**
 * Leaves text that is unchanged alone, so that it is neither laid out nor announced again.
 * @param {Element} element @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

let ids = 0;

export const uniqueId = () => `id-${++ids}`;
