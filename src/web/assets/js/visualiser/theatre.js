// What the visualiser and a replay share: the player with its controls and keys, the camera, the
// stage that shows their panes, and their place in the address.

/** @import { About } from "../api.js" */
/** @import { Context } from "../types.js" */
/** @import { Board } from "./board.js" */
/** @import { Binding } from "./keys.js" */
/** @import { Track } from "./player.js" */
import { keepInAddress } from "../addresses.js";
import { newestOnly } from "../api.js";
import { fill, h, refill } from "../dom.js";
import { failure, waiting } from "../parts/notices.js";
import { readPlayback, withPlayback } from "./address.js";
import { ZOOM_STEP } from "./board.js";
import { Camera } from "./camera.js";
import { listenForKeys } from "./keys.js";
import { Player } from "./player.js";
import { transport } from "./transport.js";

const PAN_PIXELS = 60;

/**
 * @typedef {object} Pane
 * @property {HTMLElement} element
 * @property {Track} track
 * @property {Board | null} board
 * @property {(event: number, isPlaying: boolean) => void} show
 */

export class Theatre {
  /** @type {Pane[]} */
  panes = [];
  #status = h("div", { role: "status" });
  #stage = h("div", { class: "panes result" });
  #context;
  #query;
  #controls;
  #nextRequest;
  #nextPanes;
  /** @type {number | null} Where the player will go once a run has loaded. */
  #wantedAt;

  /**
   * @param {Context} context
   * @param {[string, string]} units What a small step and a large one are called.
   * @param {Binding[]} ownKeys
   * @param {() => URLSearchParams} query Says what is being played.
   */
  constructor(context, units, ownKeys, query) {
    const { isCoarse, at, speed, view } = readPlayback(context.query);
    this.#context = context;
    this.#query = query;
    this.#nextRequest = newestOnly(context);
    this.#nextPanes = newestOnly(context);
    this.#wantedAt = at;
    this.units = units;
    const player = (this.player = new Player(isCoarse, speed, () => this.#show()));
    const camera = (this.camera = new Camera(view, () => this.#show()));
    const size = () => this.panes[0]?.board?.size ?? { width: 1, height: 1 };
    const keys = listenForKeys(
      {
        player,
        pan: (right, down) => camera.pan(size(), right * PAN_PIXELS, down * PAN_PIXELS),
        zoom: (steps) => camera.zoom(size(), ZOOM_STEP ** steps),
        fit: () => camera.fit(),
      },
      ownKeys,
      context.signal,
    );
    this.#controls = transport(player, keys);
    this.element = h(
      "div",
      { class: "theatre" },
      this.#controls.element,
      h("div", { class: "scene" }, this.#status, this.#stage),
    );
    this.#controls.show(units);
    player.onPlay = () => this.reveal();
    context.signal.addEventListener("abort", () => player.pause());
  }

  /** The player's position, in the form that survives another run. */
  get at() {
    return this.#wantedAt ?? (this.player.isAtEnd ? Infinity : this.player.position);
  }

  /** So that Space plays. */
  takeFocus() {
    this.#controls.play.focus({ preventScroll: true });
  }

  /** Scrolls the board and the running line into view together. */
  reveal() {
    this.element.scrollIntoView({ block: "nearest" });
  }

  /**
   * Runs something and shows it. Whatever else comes of that, nothing of the run before is left.
   * @param {string} doing @param {number} at
   * @param {(request: About) => Promise<((signal: AbortSignal) => Pane[]) | Node | null>} run
   *   Gives a way to make the panes, or else what to say in their place.
   */
  async load(doing, at, run) {
    const request = this.#nextRequest();
    this.#wantedAt = at;
    this.#stage.ariaBusy = "true";
    fill(this.#status, waiting(doing));
    this.#keep(false);
    const outcome = await run(request).catch(failure);
    if (request.signal.aborted) return;
    const isPlayable = typeof outcome === "function";
    fill(this.#status, !isPlayable && outcome);
    this.#stage.ariaBusy = "false";
    if (isPlayable) this.#wantedAt = null;
    else this.player.pause();
    this.present(isPlayable ? outcome : () => [], at);
  }

  /** @param {(signal: AbortSignal) => Pane[]} build @param {number} at */
  present(build, at) {
    this.panes = build(this.#nextPanes().signal);
    const grounds = this.panes.flatMap(({ board }) => board?.ground ?? []);
    if (grounds.length) this.camera.cover(grounds);
    this.#stage.classList.toggle("pair", this.panes.length > 1);
    refill(
      this.#stage,
      this.panes.map(({ element }) => element),
    );
    this.player.load(
      this.panes.map(({ track }) => track),
      at,
    );
    this.#keep(false);
  }

  #show() {
    if (this.#context.signal.aborted) return;
    const { player } = this;
    this.#controls.show(this.units);
    for (const pane of this.panes) pane.show(player.eventOf(pane.track), player.isPlaying);
    this.#keep(true);
  }

  /** @param {boolean} canWait */
  #keep(canWait) {
    const { isCoarse, speed } = this.player;
    const playback = { isCoarse, at: this.at, speed, view: this.camera.view };
    if (!this.#context.signal.aborted)
      keepInAddress(withPlayback(this.#query(), playback), canWait);
  }
}
