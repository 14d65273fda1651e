// The clock that the boards share. It counts squares, which are single events, or whole levels.
//
// So two searches race when it counts squares, and keep level with each other when it counts levels.

/** @import { Recording } from "./recording.js" */
import { clamp } from "../format.js";

/** @typedef {"square" | "level"} Unit */

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];
/** At speed 1 a search takes this long, unless that would be fewer steps a second than below. */
const USUAL_SECONDS = 20;
const LEAST_RATE = { square: 4, level: 1.25 };
/** A tab that comes back from the background carries on from where it was. */
const LONGEST_FRAME_MS = 250;

export class Player {
  /** @type {Recording[]} */
  recordings = [];
  position = 0;
  isPlaying = false;
  #frame = 0;
  #changed;

  /** @param {Unit} unit @param {number} speed @param {() => void} changed */
  constructor(unit, speed, changed) {
    this.unit = unit;
    this.speed = speed;
    this.#changed = changed;
  }

  get last() {
    return Math.max(
      0,
      ...this.recordings.map((one) => (this.unit === "level" ? one.stops : one).length - 1),
    );
  }

  get isAtEnd() {
    return this.position === this.last;
  }

  /**
   * The event that a recording has reached. It is -1 if there are none.
   * @param {Recording} recording
   */
  eventOf({ stops, length }) {
    return this.unit === "level"
      ? stops[Math.min(this.position, stops.length - 1)]
      : Math.min(this.position, length - 1);
  }

  /** @param {Recording[]} recordings @param {number} position */
  load(recordings, position) {
    this.recordings = recordings;
    this.position = clamp(position, 0, this.last);
    this.#changed();
  }

  /** @param {number} position */
  seek(position) {
    this.position = clamp(position, 0, this.last);
    this.pause();
  }

  /** @param {number} steps */
  step(steps) {
    this.seek(this.position + steps);
  }

  /** @param {Unit} unit */
  countBy(unit) {
    if (unit === this.unit) return;
    const leader = this.recordings.find((one) => this.eventOf(one) < one.length - 1);
    const event = leader ? this.eventOf(leader) : Infinity;
    this.unit = unit;
    const position =
      leader && unit === "level" ? leader.stops.findIndex((stop) => stop >= event) : event;
    this.load(this.recordings, position);
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    this.#changed();
  }

  /** @param {number} notches */
  shiftSpeed(notches) {
    this.setSpeed(SPEEDS[SPEEDS.indexOf(this.speed) + notches] ?? this.speed);
  }

  toggle() {
    if (this.isPlaying) this.pause();
    else this.play();
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.isPlaying = false;
    this.#changed();
  }

  play() {
    if (this.isPlaying || this.last === 0) return;
    if (this.isAtEnd) this.position = 0;
    this.isPlaying = true;
    let [before, owed] = [performance.now(), 0];
    const tick = (/** @type {number} */ now) => {
      const rate = Math.max(LEAST_RATE[this.unit], this.last / USUAL_SECONDS) * this.speed;
      owed += (rate * clamp(now - before, 0, LONGEST_FRAME_MS)) / 1000;
      before = now;
      const steps = Math.floor(owed);
      owed -= steps;
      this.position = Math.min(this.position + steps, this.last);
      if (this.isAtEnd) return this.pause();
      this.#frame = requestAnimationFrame(tick);
      if (steps) this.#changed();
    };
    this.#frame = requestAnimationFrame(tick);
    this.#changed();
  }
}
