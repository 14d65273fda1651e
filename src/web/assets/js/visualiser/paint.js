// Draws one frame of a board: the bitmap, and over it whatever is large enough to see.

/** @import { Square } from "../types.js" */
/** @import { Bitmap } from "./bitmap.js" */
/** @import { Projection } from "./camera.js" */
/** @import { Palette } from "./palette.js" */
/** @import { Recording } from "./recording.js" */
import { clamp } from "../format.js";
import { FRONTIER, NOTE } from "./recording.js";

/**
 * @typedef {object} Scene
 * @property {CanvasRenderingContext2D} pen
 * @property {Recording} recording
 * @property {Bitmap} bitmap
 * @property {Map<number, string>} labels By cell.
 * @property {Palette} palette
 * @property {Projection} projection
 * @property {Square | null} hover The place under the pointer, if a click would choose it.
 */

/** The room for the axes' numbers, in pixels. */
export const GUTTER = { left: 34, bottom: 22 };
/** The least pixels to a square at which each detail is drawn. */
const [GAPS_FROM, TEXT_FROM] = [6, 13];
const DIGIT_ROOM = 8;

/** @param {Scene} scene */
export function paint(scene) {
  const { pen, palette, projection } = scene;
  const { width, height, scale } = projection;
  pen.save();
  pen.fillStyle = palette.surface;
  pen.fillRect(0, 0, width + GUTTER.left + 1, height + GUTTER.bottom + 1);
  pen.translate(GUTTER.left, 0);
  pen.textBaseline = "middle";
  axes(scene);
  pen.beginPath();
  pen.rect(0, 0, width, height);
  pen.clip();
  pen.textAlign = "center";
  squares(scene);
  if (scale >= GAPS_FROM) gaps(scene);
  if (scale >= TEXT_FROM) texts(scene);
  pen.lineJoin = pen.lineCap = "round";
  marks(scene);
  path(scene);
  action(scene);
  pen.restore();
}

/** @param {Scene} scene @param {Square} place @returns {Square} */
const pixelOf = ({ projection: { x, y, scale } }, [u, v]) => [x + u * scale, y + v * scale];

/** @param {Scene} scene @param {number} event */
const pixelOfEvent = (scene, event) =>
  pixelOf(scene, [scene.recording.u[event], scene.recording.v[event]]);

/**
 * The places that are in sight.
 * @param {Scene} scene @param {boolean} [isBounded] Whether to leave out those beyond the bounds.
 */
function inSight(
  { projection: { x, y, scale, width, height }, recording },
  isBounded = !recording.isPlane,
) {
  const [left, right] = [Math.round(-x / scale), Math.round((width - x) / scale)];
  const [top, bottom] = [Math.round(-y / scale), Math.round((height - y) / scale)];
  if (!isBounded) return { left, top, right, bottom };
  const { bounds } = recording;
  return {
    left: Math.max(left, bounds.left),
    top: Math.max(top, bounds.top),
    right: Math.min(right, bounds.right),
    bottom: Math.min(bottom, bounds.bottom),
  };
}

/** @param {Scene} scene */
function axes(scene) {
  const {
    pen,
    palette,
    recording,
    projection: { scale, width, height },
  } = scene;
  const { left, top, right, bottom } = inSight(scene);
  const stride =
    [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000].find((stride) => stride * scale >= 30) ?? 2000;
  // A grid's numbers keep to its edges.
  const [edgeX, edgeY] = pixelOf(scene, [left - 0.5, bottom + 0.5]);
  pen.font = `11px ${palette.font}`;
  pen.fillStyle = palette.muted;
  pen.textAlign = "center";
  for (let u = Math.ceil(left / stride) * stride; u <= right; u += stride) {
    const [x] = pixelOf(scene, [u, 0]);
    if (x > 4 && x < width - 10) pen.fillText(String(u), x, clamp(edgeY, 0, height) + 12);
  }
  pen.textAlign = "right";
  for (let v = Math.ceil(top / stride) * stride; v <= bottom; v += stride) {
    const [, y] = pixelOf(scene, [0, v]);
    if (y > 6 && y < height - 4)
      pen.fillText(String(recording.isPlane ? -v : v), clamp(edgeX, 0, width) - 7, y);
  }
}

/** @param {Scene} scene */
function squares(scene) {
  const { pen, palette, recording, bitmap, projection } = scene;
  const { scale } = projection;
  const { left, top, right, bottom } = inSight(scene, true);
  const [columns, rows] = [right - left + 1, bottom - top + 1];
  const [x, y] = pixelOf(scene, [left - 0.5, top - 0.5]);
  pen.fillStyle = palette.tile;
  if (recording.isPlane) pen.fillRect(0, 0, projection.width, projection.height);
  if (columns <= 0 || rows <= 0) return;
  if (!recording.isPlane) pen.fillRect(x, y, columns * scale, rows * scale);
  pen.imageSmoothingEnabled = scale < 2;
  pen.drawImage(
    bitmap.canvas,
    left - recording.bounds.left,
    top - recording.bounds.top,
    columns,
    rows,
    x,
    y,
    columns * scale,
    rows * scale,
  );
}

/** @param {Scene} scene */
function gaps(scene) {
  const {
    pen,
    palette,
    projection: { scale, width, height },
  } = scene;
  const { left, top, right, bottom } = inSight(scene);
  const gap = scale >= 24 ? 2 : 1;
  pen.fillStyle = palette.surface;
  for (let u = left; u <= right + 1; u++)
    pen.fillRect(Math.round(pixelOf(scene, [u - 0.5, 0])[0] - gap / 2), 0, gap, height);
  for (let v = top; v <= bottom + 1; v++)
    pen.fillRect(0, Math.round(pixelOf(scene, [0, v - 0.5])[1] - gap / 2), width, gap);
}

/**
 * The board's own labels if it has any, and otherwise the level at which each square was found.
 * @param {Scene} scene
 */
function texts(scene) {
  const {
    pen,
    palette,
    recording,
    bitmap,
    labels,
    projection: { scale },
  } = scene;
  const { left, top, right, bottom } = inSight(scene, true);
  const digits = labels.size ? 1 : String(recording.level.at(-1)).length;
  if (scale < digits * DIGIT_ROOM) return;
  pen.font = `${Math.round(clamp(scale * 0.42, 9, 20))}px ${palette.font}`;
  for (let v = top; v <= bottom; v++) {
    for (let u = left; u <= right; u++) {
      const cell = recording.cellAt(u, v);
      const event = bitmap.latest[cell];
      const text = labels.size ? labels.get(cell) : event >= 0 && String(recording.depth[event]);
      if (!text) continue;
      const [x, y] = pixelOf(scene, [u, v]);
      pen.fillStyle = bitmap.isCurrent(cell)
        ? palette.onCurrent
        : event < 0 && bitmap.walls[cell]
          ? palette.onWall
          : palette.ink;
      pen.fillText(text, x, y + 0.5, scale - 3);
    }
  }
}

/** @param {Scene} scene @param {Square} pixel @param {string} colour @param {number} weight */
function frame({ pen, projection }, [x, y], colour, weight) {
  const side = Math.max(projection.scale - weight - 1, 7);
  pen.strokeStyle = colour;
  pen.lineWidth = weight;
  pen.strokeRect(x - side / 2, y - side / 2, side, side);
}

/** @param {CanvasRenderingContext2D} pen @param {Square} pixel @param {number} radius */
function circle(pen, [x, y], radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/** Origins, targets and the square under the pointer. @param {Scene} scene */
function marks(scene) {
  const {
    pen,
    palette,
    recording,
    bitmap,
    hover,
    projection: { scale },
  } = scene;
  // Among many tiny squares, their frames would hide the search.
  if (scale >= GAPS_FROM || recording.origins.length <= 8) {
    for (const event of recording.origins) {
      if (event <= bitmap.event) frame(scene, pixelOfEvent(scene, event), palette.ink, 2);
    }
  }
  for (const target of recording.board.targets) {
    circle(
      pen,
      pixelOf(scene, recording.placeOf(target)),
      Math.max(scale * 0.46, 8) + (scale < 40 ? 3 : -2),
    );
    stroke(scene, palette.target, 3);
  }
  if (hover) frame(scene, pixelOf(scene, hover), palette.target, 1.5);
}

/** Strokes the pen's path with a halo, so that it shows on any square. @param {Scene} scene @param {string} colour @param {number} weight */
function stroke({ pen, palette }, colour, weight) {
  pen.strokeStyle = palette.surface;
  pen.lineWidth = weight + 2.5;
  pen.stroke();
  pen.strokeStyle = colour;
  pen.lineWidth = weight;
  pen.stroke();
}

/** @param {Scene} scene */
function path(scene) {
  const {
    pen,
    palette,
    recording,
    bitmap,
    projection: { scale },
  } = scene;
  if (recording.pathEvent < 0 || bitmap.event < recording.pathEvent) return;
  const pixels = recording.path.map((square) => pixelOf(scene, recording.placeOf(square)));
  pen.beginPath();
  for (const pixel of pixels) pen.lineTo(...pixel);
  stroke(scene, palette.ink, clamp(scale * 0.11, 2, 4));
  if (scale < GAPS_FROM) return;
  pen.font = `bold ${Math.round(clamp(scale * 0.4, 9, 18))}px ${palette.font}`;
  pixels.forEach(([x, y], index) => {
    circle(pen, [x, y], scale * (scale >= TEXT_FROM ? 0.36 : 0.3));
    pen.fillStyle = palette.ink;
    pen.fill();
    pen.fillStyle = palette.surface;
    if (scale >= TEXT_FROM) pen.fillText(String(index), x, y + 0.5, scale * 0.6);
  });
}

/** The piece, and the square that the sentence is about. @param {Scene} scene */
function action(scene) {
  const {
    pen,
    palette,
    recording,
    bitmap: { event },
    projection: { scale },
  } = scene;
  if (event < 0) return;
  const [kind, stand, subject] = [
    recording.kind[event],
    recording.stand[event],
    pixelOfEvent(scene, event),
  ];
  if (stand !== event && (kind === FRONTIER || kind === NOTE) && scale >= GAPS_FROM) {
    pen.setLineDash([3, 4]);
    frame(scene, subject, palette.ink, 2);
    pen.setLineDash([]);
  }
  if (stand < 0) return;
  const [x, y] = pixelOfEvent(scene, stand);
  const radius = Math.max(scale * (scale < 40 ? 0.46 : 0.36), 7);
  circle(pen, [x, y], radius);
  pen.fillStyle = palette.ink;
  pen.fill();
  pen.fillStyle = palette.surface;
  pen.font = `${Math.round(radius * 1.6)}px ${palette.font}`;
  const { actualBoundingBoxAscent: above, actualBoundingBoxDescent: below } = pen.measureText(
    recording.board.symbol,
  );
  pen.fillText(recording.board.symbol, x, y + (above - below) / 2);
}
