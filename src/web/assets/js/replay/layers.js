// Which of a recording's variables could be drawn on a board, and a guess at which should be.

/** @import { Labelled, Replay, Seen, Square } from "../types.js" */

/**
 * @typedef {object} Layer
 * @property {string} name
 * @property {"grid" | "visited" | "queue" | "square"} role A queue is any collection that shrinks.
 * @property {(Seen | null)[]} values At each step. Null while it is out of scope.
 * @property {number} cutAt The first step at which it was too long to record, or Infinity.
 * @property {Seen[]} distinct
 * @property {boolean} isGuessed Whether it is drawn unless the learner says otherwise.
 */

/** How the name of a square's first coordinate becomes that of its second. */
const PARTNERS = [
  ["x", "y"],
  ["r", "c"],
  ["i", "j"],
  ["row", "col"],
  ["row", "column"],
];
/** Such pairs are moves or sizes, and not squares. */
const NOT_A_PLACE = /^\(?(d[a-z]?|dir\w*|delta\w*|offsets?|moves?|steps?|size|rows)\b/i;
/** The least share of a variable's squares that is on a grid. A neighbour is often just off it. */
const LEAST_ON_BOARD = { one: 0.2, many: 0.6 };

/** @param {Replay} replay @returns {Layer[]} In the order in which they are declared. */
export function findLayers(replay) {
  const names = [
    ...new Set(replay.steps.flatMap(({ variables }) => variables.map(([name]) => name))),
  ];
  const timelines = new Map(names.map((name) => [name, timeline(replay, name)]));
  return names.flatMap((name) => {
    const own = /** @type {(Seen | null)[]} */ (timelines.get(name));
    const partner = partnersOf(name).find((other) => timelines.has(other));
    const other = partner && timelines.get(partner);
    const layer = other
      ? layerOf(replay, `(${name}, ${partner})`, paired(own, other))
      : layerOf(replay, name, own);
    return layer ?? [];
  });
}

/** A caller's variable stays on the board while a helper runs. @param {Replay} replay @param {string} name */
function timeline({ steps, seen }, name) {
  /** @type {(Seen | null)[]} */
  const values = [];
  for (const { variables, caller } of steps) {
    const own = variables.find((variable) => variable[0] === name);
    values.push(own ? seen[own[1]] : caller === null ? null : values[caller]);
  }
  return values;
}

/** `nx` gives `ny`, and `row2` gives `col2`. @param {string} name */
function partnersOf(name) {
  return PARTNERS.flatMap(([first, second]) => {
    const parts = name.match(`^(\\w?|\\w+_)${first}(\\d?|_\\w+)$`);
    return parts ? parts[1] + second + parts[2] : [];
  });
}

/** Two numbers as one square. @param {(Seen | null)[]} firsts @param {(Seen | null)[]} seconds */
function paired(firsts, seconds) {
  /** @type {Map<string, Seen>} */
  const known = new Map();
  return firsts.map((first, step) => {
    const [a, b] = [first, seconds[step]].map((value) => Number(value?.text));
    if (!first || !Number.isInteger(a) || !Number.isInteger(b)) return null;
    const text = `(${a}, ${b})`;
    const value = known.get(text) ?? { ...first, text, square: [a, b, null] };
    known.set(text, value);
    return value;
  });
}

/** @param {Replay} replay @param {string} name @param {(Seen | null)[]} recorded @returns {Layer | null} */
function layerOf({ board }, name, recorded) {
  /** @type {Seen | null} */
  let lastWhole = null;
  const values = recorded.map((value) => (value?.is_cut ? lastWhole : (lastWhole = value)));
  const distinct = [...new Set(values)].flatMap((value) => value ?? []);
  const role = roleOf(values, distinct, board?.size ?? null);
  if (!role) return null;
  const squares = role === "grid" ? [] : distinct.flatMap(squaresOf);
  if (role !== "grid" && !squares.length) return null;
  const size = board?.size;
  const onBoard = squares.filter(
    ([a, b]) => !size || (a >= 0 && b >= 0 && a < size[0] && b < size[1]),
  );
  // A collection that never changes is a table of moves, or part of the input.
  const isTarget = board?.targets.some(
    (target) => String(target) === String(squares[0]?.slice(0, 2)),
  );
  const isSearched =
    distinct.length > 1 || (role === "square" && !isTarget) || (role === "grid" && Boolean(size));
  const isGuessed =
    board !== null &&
    isSearched &&
    !NOT_A_PLACE.test(name) &&
    onBoard.length >= LEAST_ON_BOARD[role === "square" ? "one" : "many"] * squares.length;
  const cutAt = recorded.findIndex((value) => value?.is_cut);
  return { name, role, values, distinct, isGuessed, cutAt: cutAt < 0 ? Infinity : cutAt };
}

/**
 * @param {(Seen | null)[]} values @param {Seen[]} distinct @param {Square | null} size
 * @returns {Layer["role"] | null}
 */
function roleOf(values, distinct, size) {
  if (!distinct.length) return null;
  const shape = String(size ?? sizeOf(distinct[0]));
  if (distinct.every((value) => value.grid && String(sizeOf(value)) === shape)) return "grid";
  if (distinct.every(({ squares }) => squares)) {
    const count = (/** @type {Seen | null} */ value) => value?.squares?.length ?? NaN;
    const shrinks = values.some((value, step) => count(value) < count(values[step - 1]));
    return shrinks ? "queue" : "visited";
  }
  // An `Option` is a square when it holds one.
  return distinct.every(({ square, text }) => square || text === "None") ? "square" : null;
}

/** @param {Seen} value @returns {Square | null} */
export const sizeOf = ({ grid }) => grid && [grid.length, grid[0].length];

/** @param {Seen} value @returns {Labelled[]} */
export const squaresOf = ({ square, squares }) => squares ?? (square ? [square] : []);
