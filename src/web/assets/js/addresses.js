// The site's addresses, and the state that views keep in them.

/** A longer query goes after `#`, where no server has to take it. */
const LONGEST_QUERY = 2000;
/** Browsers limit how often the address may change. */
const PAUSE_MS = 350;

/** @type {string | null} */
let waiting = null;
let timer = 0;

/** @param {string} slug @param {string} [view] @param {URLSearchParams} [query] */
export function problemAddress(slug, view = "", query) {
  return `/problems/${encodeURIComponent(slug)}${view && `/${view}`}${search(query)}`;
}

export function currentQuery() {
  const { search, hash } = location;
  return new URLSearchParams(hash.startsWith("#?") ? hash.slice(1) : search);
}

/**
 * Changes the address's query without adding to the history.
 * @param {URLSearchParams} query @param {boolean} [canWait] For changes that come many to a second.
 */
export function keepInAddress(query, canWait = false) {
  waiting = location.pathname + search(query);
  if (!canWait || !timer) settleAddress();
}

/** Writes the change that is waiting, unless the reader has left its page. */
export function settleAddress() {
  clearTimeout(timer);
  timer = 0;
  if (waiting?.split(/[?#]/)[0] === location.pathname) {
    history.replaceState(null, "", waiting);
    timer = window.setTimeout(settleAddress, PAUSE_MS);
  }
  waiting = null;
}

/** @param {URLSearchParams} [query] */
function search(query) {
  const text = String(query ?? "").replaceAll("%2C", ",");
  return text && `${text.length > LONGEST_QUERY ? "#" : ""}?${text}`;
}

/**
 * A parameter's comma-separated numbers, or null unless there are just `count` of them.
 * @param {URLSearchParams} query @param {string} name @param {number} count
 */
export function numbersIn(query, name, count) {
  const numbers = query
    .get(name)
    ?.split(",")
    .map((text) => (text.trim() ? Number(text) : NaN));
  const isSane =
    numbers?.length === count &&
    numbers.every((number) => Math.abs(number) <= Number.MAX_SAFE_INTEGER);
  return isSane ? numbers : null;
}
