// Draws one moment of a traced search: the bitmap, and over it whatever is large enough to see.

/** @import { Bitmap } from "./bitmap.js" */
/** @import { Scene } from "./paint.js" */
/** @import { Recording } from "./recording.js" */
import { clamp } from "../format.js";
import {
  GAPS_FROM,
  TEXT_FROM,
  circle,
  frame,
  gaps,
  inSight,
  piece,
  pixelOf,
  ring,
  stroke,
  textFont,
} from "./paint.js";
import { FRONTIER, NOTE } from "./recording.js";

/** @typedef {Scene & {recording: Recording, bitmap: Bitmap}} Search */

const DIGIT_ROOM = 8;

/** @param {Search} scene */
export function paintSearch(scene) {
  squares(scene);
  gaps(scene);
  if (scene.projection.scale >= TEXT_FROM) texts(scene);
  marks(scene);
  path(scene);
  action(scene);
}

/** @param {Search} scene @param {number} event */
const pixelOfEvent = (scene, event) =>
  pixelOf(scene, [scene.recording.u[event], scene.recording.v[event]]);

/** @param {Search} scene */
function squares(scene) {
  const { pen, recording, bitmap, projection } = scene;
  const { scale } = projection;
  const { left, top, right, bottom } = inSight(scene, true);
  const [columns, rows] = [right - left + 1, bottom - top + 1];
  const [x, y] = pixelOf(scene, [left - 0.5, top - 0.5]);
  if (columns <= 0 || rows <= 0) return;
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

/** @param {Search} scene */
function texts(scene) {
  const { pen, palette, recording, bitmap, projection } = scene;
  const { scale } = projection;
  const { left, top, right, bottom } = inSight(scene, true);
  if (!recording.hasLabels && scale < String(recording.furthest).length * DIGIT_ROOM) return;
  pen.font = textFont(scene);
  for (let v = top; v <= bottom; v++) {
    for (let u = left; u <= right; u++) {
      const cell = recording.cellAt(u, v);
      const event = bitmap.latest[cell];
      const text = recording.textOn(cell, event, bitmap.event);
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

/** Origins and targets. @param {Search} scene */
function marks(scene) {
  const { palette, recording, bitmap, projection } = scene;
  // Among many tiny squares, their frames would hide the search.
  if (projection.scale >= GAPS_FROM || recording.origins.length <= 8) {
    for (const event of recording.origins) {
      if (event <= bitmap.event) frame(scene, pixelOfEvent(scene, event), palette.ink, 2);
    }
  }
  for (const target of recording.board.targets)
    ring(scene, pixelOf(scene, recording.placeOf(target)));
}

/** @param {Search} scene */
function path(scene) {
  const { pen, palette, recording, bitmap, projection } = scene;
  const { scale } = projection;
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
    if (scale >= TEXT_FROM)
      pen.fillText(String(index + recording.board.first), x, y + 0.5, scale * 0.6);
  });
}

/**
 * The piece, and the square that the sentence is about. At the end the piece leaves, since it would
 * hide the last number.
 * @param {Search} scene
 */
function action(scene) {
  const { palette, recording, bitmap, projection } = scene;
  const { event } = bitmap;
  if (event < 0 || event === recording.length - 1) return;
  const [kind, stand] = [recording.kind[event], recording.stand[event]];
  if (stand !== event && (kind === FRONTIER || kind === NOTE) && projection.scale >= GAPS_FROM)
    frame(scene, pixelOfEvent(scene, event), palette.ink, 2, [3, 4]);
  if (stand >= 0) piece(scene, pixelOfEvent(scene, stand), recording.board.symbol);
}
