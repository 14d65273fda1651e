// A trace's events, indexed so that any moment of it can be shown without replaying the rest.

/** @import { Square, Trace } from "../types.js" */
import { pair } from "../format.js";
import { Ground } from "./ground.js";

export const [FRONTIER, VISIT, PATH, NOTE] = [0, 1, 2, 3];

export class Recording extends Ground {
  /** @type {Map<number, [number, string][]>} By cell: how many events it takes, and the text. */
  #labels = new Map();
  /** @type {Map<string, [number, number][]>} The same for each of the problem's own counters. */
  #counts = new Map();

  /** @param {Trace} given */
  constructor(given) {
    const { events, board, steps, code, answer_text, trace } = given;
    super(board.size, squaresOf(given));
    this.board = board;
    this.steps = steps;
    this.code = code;
    this.stage = given.stage;
    this.answer = answer_text;
    this.path = trace.path;
    this.length = events.length / 6;
    /** Whether the squares have the problem's own labels, rather than their distances. */
    this.hasLabels = board.labels.length > 0 || board.labels_are !== "";
    this.distance = given.distances;
    this.furthest = this.distance.reduce((most, one) => Math.max(most, one), 0);
    for (const [square, text] of board.labels) this.#label(0, square, text);
    for (const change of given.new_labels) this.#label(...change);
    for (const [after, name, value] of given.counts) append(this.#counts, name, [after, value]);

    const column = (/** @type {number} */ field) => {
      const values = new Int32Array(this.length);
      for (let event = 0; event < values.length; event++) values[event] = events[event * 6 + field];
      return values;
    };
    this.kind = column(0);
    this.step = column(1);
    this.group = column(2);
    this.level = column(3);
    this.u = column(this.isPlane ? 4 : 5);
    this.v = this.isPlane ? column(5).map((y) => -y) : column(4);

    /** The event before this one that changed the same square, or -1. */
    this.previous = new Int32Array(this.length);
    /** The level at which this event's square joined the frontier. */
    this.depth = new Int32Array(this.length);
    /** How many squares have been visited once this event is over, and how many are waiting. */
    this.visited = new Int32Array(this.length);
    this.queued = new Int32Array(this.length);
    /** The event whose square the piece stands on, or -1. */
    this.stand = new Int32Array(this.length);
    /** @type {number[]} The events at which a search begins. */
    this.origins = [];
    this.groups = 0;
    this.#link();
    this.#count();

    /** The event from which the path is shown, or -1. */
    this.pathEvent = this.kind.lastIndexOf(PATH);
    /** The last event of each level, and then the last of all. */
    this.stops = this.#findStops();
  }

  /** @param {number} after @param {Square} square @param {string} text */
  #label(after, square, text) {
    append(this.#labels, this.cellAt(...this.placeOf(square)), [after, text]);
  }

  /**
   * What is written on a cell once `event` is over.
   * @param {number} cell @param {number} latest The last event that changed it, or -1. @param {number} event
   */
  textOn(cell, latest, event) {
    const label = valueAfter(this.#labels.get(cell) ?? [], event);
    if (label !== null || this.hasLabels || latest < 0) return label;
    return String(this.distance[latest] + this.board.first);
  }

  /**
   * The problem's own counters if it has any, and otherwise how far the search has come.
   * @param {number} event @returns {[string, number][]}
   */
  counters(event) {
    if (this.#counts.size)
      return [...this.#counts].map(([name, changes]) => [name, valueAfter(changes, event) ?? 0]);
    const { first } = this.board;
    const name = first ? "Length" : "Steps";
    if (this.pathEvent >= 0 && event >= this.pathEvent)
      return [[name, this.path.length - 1 + first]];
    let latest = event;
    while (latest >= 0 && !this.changesBoard(latest)) latest--;
    return [[name, latest < 0 ? 0 : this.distance[latest] + first]];
  }

  /** @param {number} event */
  changesBoard(event) {
    return this.kind[event] <= VISIT;
  }

  /** @param {number} event */
  sentence(event) {
    return this.steps[this.step[event]].says.replaceAll(
      "{}",
      pair(this.squareAt([this.u[event], this.v[event]])),
    );
  }

  #link() {
    const latest = new Int32Array(this.width * this.height).fill(-1);
    for (let event = 0; event < this.length; event++) {
      if (!this.changesBoard(event)) continue;
      const cell = this.cellAt(this.u[event], this.v[event]);
      const before = (this.previous[event] = latest[cell]);
      this.depth[event] =
        this.kind[event] === VISIT && before >= 0 ? this.depth[before] : this.level[event];
      latest[cell] = event;
    }
  }

  #count() {
    /** @type {Map<number, number>} */
    const lastEvents = new Map();
    for (let event = 0; event < this.length; event++) {
      if (this.group[event] !== this.group[event + 1]) lastEvents.set(this.group[event], event);
    }
    this.groups = lastEvents.size;
    /** @type {Map<number, {waiting: number, hasVisited: boolean}>} */
    const searches = new Map();
    let [visited, queued, stand] = [0, 0, -1];
    for (let event = 0; event < this.length; event++) {
      let search = searches.get(this.group[event]);
      if (!search) {
        // A search that is over when another begins has thrown its queue away.
        for (const [group, { waiting, hasVisited }] of searches) {
          if (!hasVisited || (lastEvents.get(group) ?? 0) > event) continue;
          queued -= waiting;
          searches.delete(group);
        }
        searches.set(this.group[event], (search = { waiting: 0, hasVisited: false }));
      }
      if (this.kind[event] === FRONTIER) {
        search.waiting++;
        queued++;
        if (!search.hasVisited) this.origins.push(event);
        if (stand < 0 || (!search.hasVisited && visited > 0)) stand = event;
      } else if (this.kind[event] === VISIT) {
        queued -= Math.min(search.waiting, 1);
        search.waiting = Math.max(search.waiting - 1, 0);
        search.hasVisited = true;
        visited++;
        stand = event;
      } else if (this.kind[event] === PATH && this.path.length) {
        stand = event;
      }
      this.visited[event] = visited;
      this.queued[event] = queued;
      this.stand[event] = stand;
    }
  }

  /** A level is over once it is all found, and its search has tried what is left of earlier ones. */
  #findStops() {
    const { kind, level, group, depth, length } = this;
    /** @type {number[]} */
    const stops = [];
    let found = -1;
    const close = () => {
      let stop = found;
      const isLeftOver = (/** @type {number} */ event) =>
        group[event] === group[found] &&
        (kind[event] === NOTE ||
          (kind[event] === VISIT && depth[event] < level[found] && kind[event + 1] !== FRONTIER));
      while (stop + 2 < length && isLeftOver(stop + 1)) stop++;
      stops.push(stop);
    };
    for (let event = 0; event < length; event++) {
      if (kind[event] !== FRONTIER) continue;
      if (found >= 0 && level[event] !== level[found]) close();
      found = event;
    }
    if (found >= 0) close();
    if (stops.at(-1) !== length - 1) stops.push(length - 1);
    return stops;
  }
}

/** Every square that the board shows at some time. @param {Trace} trace @returns {Iterable<Square>} */
function* squaresOf({ events, board, trace, new_labels }) {
  for (let at = 0; at < events.length; at += 6) {
    if (events[at] <= VISIT) yield [events[at + 4], events[at + 5]];
  }
  yield* [...board.targets, ...board.walls, ...trace.path];
  yield* [...board.labels.map(([square]) => square), ...new_labels.map(([, square]) => square)];
}

/** @template Key, Item @param {Map<Key, Item[]>} lists @param {Key} key @param {Item} item */
function append(lists, key, item) {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

/** @template Value @param {[number, Value][]} changes @param {number} event */
const valueAfter = (changes, event) =>
  changes.findLast(([after]) => after <= event + 1)?.[1] ?? null;
