// A trace's events, indexed so that any moment of it can be shown without replaying the rest.
//
// A place `[u, v]` is a square as it is drawn: u runs to the right and v down.

/** @import { Square, Trace } from "../types.js" */
import { pair } from "../format.js";

export const [FRONTIER, VISIT, PATH, NOTE] = [0, 1, 2, 3];

/** @typedef {{left: number, top: number, right: number, bottom: number}} Bounds Inclusive, in places. */

export class Recording {
  /** @param {Trace} trace */
  constructor({ events, board, steps, code, answer_text, trace }) {
    this.board = board;
    this.steps = steps;
    this.code = code;
    this.answer = answer_text;
    this.path = trace.path;
    this.isPlane = board.size === null;
    this.length = events.length / 6;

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

    this.bounds = this.#measure();
    this.width = this.bounds.right - this.bounds.left + 1;
    this.height = this.bounds.bottom - this.bounds.top + 1;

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

  /** @param {Square} square @returns {Square} */
  placeOf([a, b]) {
    return this.isPlane ? [a, -b] : [b, a];
  }

  /** @param {Square} place @returns {Square} */
  squareAt([u, v]) {
    return this.isPlane ? [u, -v] : [v, u];
  }

  /**
   * A place's index in a row-by-row array that covers the bounds, or -1 if it is outside them.
   * @param {number} u @param {number} v
   */
  cellAt(u, v) {
    const { left, top, right, bottom } = this.bounds;
    return u < left || u > right || v < top || v > bottom
      ? -1
      : (v - top) * this.width + (u - left);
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

  /** @returns {Bounds} */
  #measure() {
    const { size, targets, walls, labels } = this.board;
    if (size)
      return { left: 0, top: 0, right: Math.max(size[1] - 1, 0), bottom: Math.max(size[0] - 1, 0) };
    const bounds = { left: 0, top: 0, right: 0, bottom: 0 };
    /** @param {number} u @param {number} v */
    const cover = (u, v) => {
      bounds.left = Math.min(bounds.left, u);
      bounds.right = Math.max(bounds.right, u);
      bounds.top = Math.min(bounds.top, v);
      bounds.bottom = Math.max(bounds.bottom, v);
    };
    for (let event = 0; event < this.length; event++) {
      if (this.changesBoard(event)) cover(this.u[event], this.v[event]);
    }
    for (const square of [...targets, ...walls, ...this.path, ...labels.map(([square]) => square)])
      cover(...this.placeOf(square));
    return bounds;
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
