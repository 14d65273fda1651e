// A board's canvas, and what the pointer does on it: drag to pan, pinch to zoom, click to choose.

/** @import { Square } from "../types.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Ground } from "./ground.js" */
/** @import { Scene } from "./paint.js" */
import { h, setText } from "../dom.js";
import { clamp, pair } from "../format.js";
import { icon } from "../parts/icons.js";
import { onThemeChange } from "../theme.js";
import { GUTTER, paint } from "./paint.js";
import { readPalette } from "./palette.js";

export const ZOOM_STEP = 1.5;
/** A press that moves fewer pixels than this is a click. */
const SLOP = 4;

export class Board {
  /** The part of the canvas that shows squares, in CSS pixels. */
  size = { width: 0, height: 0 };
  #canvas = h("canvas", { role: "img", tabindex: 0, "data-key": "board" });
  #readout = h("span", { class: "readout", "aria-hidden": "true" });
  #palette = readPalette();
  /** @type {Square | null} */
  #hover = null;
  #camera;
  #content;

  /**
   * @param {Ground} ground @param {Camera} camera
   * @param {(scene: Scene) => void} content Draws what is on the squares.
   * @param {((square: Square) => void) | null} choose Hears clicks, where they set the target.
   * @param {AbortSignal} signal Aborts when the board is taken away.
   */
  constructor(ground, camera, content, choose, signal) {
    this.ground = ground;
    this.#camera = camera;
    this.#content = content;
    /** @param {import("../parts/icons.js").IconName} name @param {string} title @param {() => void} onclick */
    const button = (name, title, onclick) =>
      h("button", { class: "square", title, "aria-label": title, onclick }, icon(name));
    this.element = h(
      "div",
      { class: choose ? "board takes-clicks" : "board" },
      this.#canvas,
      this.#readout,
    );
    this.zoomButtons = h(
      "div",
      { class: "zoom" },
      button("minus", "Zoom out", () => camera.zoom(this.size, 1 / ZOOM_STEP)),
      button("plus", "Zoom in", () => camera.zoom(this.size, ZOOM_STEP)),
      button("fit", "Fit the search", () => camera.fit()),
    );
    this.#followPointer(choose);

    const observer = new ResizeObserver(([{ contentRect }]) => this.#resize(contentRect));
    observer.observe(this.#canvas);
    signal.addEventListener("abort", () => observer.disconnect());
    onThemeChange(() => {
      this.#palette = readPalette();
      this.repaint();
    }, signal);
  }

  /** @param {string} text What someone who cannot see the board is told. */
  describe(text) {
    this.#canvas.ariaLabel = text;
  }

  repaint() {
    const pen = this.#canvas.getContext("2d", { alpha: false });
    if (!pen || this.size.width <= 0 || this.size.height <= 0) return;
    const projection = this.#camera.project(this.size);
    const scene = { pen, ground: this.ground, palette: this.#palette, projection };
    paint(scene, this.#content, this.#hover);
  }

  /** @param {DOMRectReadOnly} box */
  #resize({ width, height }) {
    this.size = { width: width - GUTTER.left, height: height - GUTTER.bottom };
    this.#canvas.width = Math.round(width * devicePixelRatio);
    this.#canvas.height = Math.round(height * devicePixelRatio);
    this.#canvas.getContext("2d", { alpha: false })?.scale(devicePixelRatio, devicePixelRatio);
    this.repaint();
  }

  /** @param {MouseEvent} event @returns {Square | null} */
  #placeUnder({ offsetX, offsetY }) {
    if (offsetX < GUTTER.left || offsetY > this.size.height) return null;
    const { x, y, scale } = this.#camera.project(this.size);
    const [u, v] = [
      Math.round((offsetX - GUTTER.left - x) / scale),
      Math.round((offsetY - y) / scale),
    ];
    return this.ground.isPlane || this.ground.cellAt(u, v) >= 0 ? [u, v] : null;
  }

  /** @param {((square: Square) => void) | null} choose */
  #followPointer(choose) {
    const canvas = this.#canvas;
    /** @type {{x: number, y: number, isDrag: boolean} | null} */
    let press = null;
    let wasDrag = false;
    const point = (/** @type {Square | null} */ place) => {
      setText(this.#readout, place ? pair(this.ground.squareAt(place)) : "");
      if (!choose || String(place) === String(this.#hover)) return;
      this.#hover = place;
      this.repaint();
    };
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || !event.isPrimary) return;
      canvas.setPointerCapture(event.pointerId);
      press = { x: event.clientX, y: event.clientY, isDrag: false };
    });
    canvas.addEventListener("pointermove", (event) => {
      if (!event.isPrimary) return;
      if (!press) return point(this.#placeUnder(event));
      const [right, down] = [press.x - event.clientX, press.y - event.clientY];
      if (!press.isDrag && Math.hypot(right, down) < SLOP) return;
      press = { x: event.clientX, y: event.clientY, isDrag: true };
      this.#camera.pan(this.size, right, down);
    });
    canvas.addEventListener("pointerup", () => {
      wasDrag = press?.isDrag ?? false;
      press = null;
    });
    canvas.addEventListener("click", (event) => {
      // By the second click of two, the board has been fitted again and another square is there.
      const place = !wasDrag && event.detail === 1 && this.#placeUnder(event);
      if (place) choose?.(this.ground.squareAt(place));
    });
    canvas.addEventListener("pointercancel", () => (press = null));
    canvas.addEventListener("pointerleave", () => point(null));
    canvas.addEventListener(
      "wheel",
      (event) => {
        // The wheel alone scrolls the page. A pinch on a touchpad comes with Ctrl held.
        if (!event.ctrlKey && !event.metaKey) return;
        event.preventDefault();
        const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
        this.#camera.zoom(this.size, Math.exp(-clamp(pixels, -30, 30) / 100), [
          event.offsetX - GUTTER.left,
          event.offsetY,
        ]);
      },
      { passive: false },
    );
  }
}
