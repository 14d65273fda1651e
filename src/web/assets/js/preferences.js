// The reader's choices. They last only as long as the page where the browser refuses storage.

/** @typedef {"theme" | "language" | "follow-saves"} Name */

/** @type {Map<Name, string>} */
const chosen = new Map();

/** @param {Name} name */
export function preference(name) {
  try {
    return chosen.get(name) ?? localStorage.getItem(`judge-${name}`);
  } catch {
    return null;
  }
}

/** @param {Name} name @param {string} value */
export function prefer(name, value) {
  chosen.set(name, value);
  try {
    localStorage.setItem(`judge-${name}`, value);
  } catch {
    // It is still in `chosen`.
  }
}
