// The board at one moment, a pixel to a square. Moving in time repaints only what changed.

/** @import { Palette } from "./palette.js" */
/** @import { Recording } from "./recording.js" */
import { h } from "../dom.js";
import { HUES } from "./palette.js";
import { FRONTIER } from "./recording.js";

export class Bitmap {
  /** The last event that has happened. */
  event = -1;
  #recording;
  #colours;
  #image;
  #pixels;

  /** @param {Recording} recording @param {Palette} palette */
  constructor(recording, palette) {
    const { width, height } = recording;
    this.#recording = recording;
    this.palette = palette;
    this.#colours = palette.pixels;
    this.#image = new ImageData(width, height);
    this.#pixels = new Uint32Array(this.#image.data.buffer);
    this.canvas = h("canvas", { width, height });
    /** For each cell, the last event that changed it, or -1. */
    this.latest = new Int32Array(width * height).fill(-1);
    this.walls = new Uint8Array(width * height);
    for (const wall of recording.board.walls) {
      const cell = recording.cellAt(...recording.placeOf(wall));
      this.walls[cell] = 1;
      this.#pixels[cell] = this.#colours.wall;
    }
    this.#upload();
  }

  /** @param {number} event */
  seek(event) {
    const from = this.event;
    if (event === from) return;
    const { previous, level } = this.#recording;
    this.event = event;
    for (let at = from + 1; at <= event; at++) this.#set(at, at);
    for (let at = from; at > event; at--) this.#set(at, previous[at]);
    if (level[from] !== level[event]) this.#repaintLevelOf(Math.min(from, event));
    this.#upload();
  }

  /**
   * Whether a cell waits in the queue and was found at the level that the search has reached.
   * @param {number} cell
   */
  isCurrent(cell) {
    const { kind, level } = this.#recording;
    const event = this.latest[cell];
    return event >= 0 && kind[event] === FRONTIER && level[event] === level[this.event];
  }

  /** Gives the square of event `at` the state that event `state` left it in. @param {number} at @param {number} state */
  #set(at, state) {
    const recording = this.#recording;
    if (!recording.changesBoard(at)) return;
    const cell = recording.cellAt(recording.u[at], recording.v[at]);
    this.latest[cell] = state;
    this.#pixels[cell] = this.#colourOf(cell);
  }

  /** @param {number} cell */
  #colourOf(cell) {
    const event = this.latest[cell];
    if (event < 0) return this.walls[cell] ? this.#colours.wall : 0;
    if (this.isCurrent(cell)) return this.#colours.current;
    const { kind, group, depth } = this.#recording;
    const shades =
      kind[event] === FRONTIER ? this.#colours.queued : this.#colours.visited[depth[event] % 2];
    return shades[Math.abs(group[event]) % HUES];
  }

  /**
   * A level's squares change colour when it becomes the current one or stops being so.
   * @param {number} event
   */
  #repaintLevelOf(event) {
    const recording = this.#recording;
    for (let at = event; at >= 0 && recording.level[at] === recording.level[event]; at--) {
      if (recording.kind[at] !== FRONTIER) continue;
      const cell = recording.cellAt(recording.u[at], recording.v[at]);
      this.#pixels[cell] = this.#colourOf(cell);
    }
  }

  #upload() {
    this.canvas.getContext("2d")?.putImageData(this.#image, 0, 0);
  }
}
