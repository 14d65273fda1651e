// The site's addresses, and the state that views keep in them.

/** @param {string} slug @param {string} [view] @param {URLSearchParams} [query] */
export function problemAddress(slug, view = "", query) {
  return `/problems/${encodeURIComponent(slug)}${view && `/${view}`}${search(query)}`;
}

/**
 * Changes the address's query without adding to the history.
 * @param {URLSearchParams} query
 */
export function keepInAddress(query) {
  history.replaceState(null, "", location.pathname + search(query));
}

/** @param {URLSearchParams} [query] */
function search(query) {
  const text = String(query ?? "").replaceAll("%2C", ",");
  return text && `?${text}`;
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
