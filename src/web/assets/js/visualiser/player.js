// The clock that the panes share. It counts single events, or coarse steps such as whole levels.
//
// So two searches race when it counts events, and keep level with each other when it counts levels.

import { clamp } from "../format.js";

/** @typedef {{length: number, stops: number[]}} Track How many events, and which end a coarse step. */

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];
/** At speed 1 a search takes this long, unless that would be fewer steps a second than below. */
const USUAL_SECONDS = 20;
const LEAST_RATE = { fine: 4, coarse: 1.25 };
/** A tab that comes back from the background carries on from where it was. */
const LONGEST_FRAME_MS = 250;

export class Player {
  /** @type {Track[]} */
  tracks = [];
  position = 0;
  isPlaying = false;
  /** Hears the reader play or step. */
  onPlay = () => {};
  #frame = 0;
  #changed;

  /** @param {boolean} isCoarse @param {number} speed @param {() => void} changed */
  constructor(isCoarse, speed, changed) {
    this.isCoarse = isCoarse;
    this.speed = speed;
    this.#changed = changed;
  }

  get last() {
    return Math.max(0, ...this.tracks.map((one) => (this.isCoarse ? one.stops : one).length - 1));
  }

  get isAtEnd() {
    return this.position === this.last;
  }

  /**
   * The event that a track has reached. It is -1 if there are none.
   * @param {Track} track
   */
  eventOf({ stops, length }) {
    return this.isCoarse
      ? stops[Math.min(this.position, stops.length - 1)]
      : Math.min(this.position, length - 1);
  }

  /** @param {Track[]} tracks @param {number} position */
  load(tracks, position) {
    this.tracks = tracks;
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
    this.onPlay();
  }

  /** @param {boolean} isCoarse */
  countBy(isCoarse) {
    if (isCoarse === this.isCoarse) return;
    const leader = this.tracks.find((one) => this.eventOf(one) < one.length - 1);
    const event = leader ? this.eventOf(leader) : Infinity;
    this.isCoarse = isCoarse;
    const position = leader && isCoarse ? leader.stops.findIndex((stop) => stop >= event) : event;
    this.load(this.tracks, position);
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
    this.onPlay();
    let [before, owed] = [performance.now(), 0];
    const tick = (/** @type {number} */ now) => {
      const rate =
        Math.max(LEAST_RATE[this.isCoarse ? "coarse" : "fine"], this.last / USUAL_SECONDS) *
        this.speed;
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
