// The board of a replay, and the legend in which the learner chooses what is drawn on it.

/** @import { Replay, Square } from "../types.js" */
/** @import { Camera } from "../visualiser/camera.js" */
/** @import { Layer } from "./layers.js" */
/** @import { Drawn } from "./paint.js" */
import { h, setText } from "../dom.js";
import { counted, grouped } from "../format.js";
import { Board } from "../visualiser/board.js";
import { Ground } from "../visualiser/ground.js";
import { legendKey, sceneryKeys, swatch } from "../visualiser/legend.js";
import { HUES } from "../visualiser/palette.js";
import { sizeOf, squaresOf } from "./layers.js";
import { contents, paintVariables, showsValues } from "./paint.js";

/** The plane shows this much behind each axis, so that a search that never goes there is seen not to. */
const MARGIN = 2;
const FURTHEST = 2000;

/**
 * @param {Replay} replay @param {Layer[]} layers @param {string[]} chosen The names to draw.
 * @param {(names: string[]) => void} choose @param {Camera} camera @param {AbortSignal} signal
 */
export function variablesBoard(replay, layers, chosen, choose, camera, signal) {
  const all = withLooks(layers);
  const drawn = all.filter(({ layer }) => chosen.includes(layer.name));
  let step = -1;
  const board =
    replay.board || drawn.length
      ? new Board(
          groundOf(replay, drawn),
          camera,
          (scene) => paintVariables(scene, replay.board, drawn, step),
          null,
          signal,
        )
      : null;
  const notes = all.map(() => h("small"));
  const keys = all.map(({ layer: { name }, look, hue }, index) => {
    const isDrawn = chosen.includes(name);
    const onchange = () =>
      choose(isDrawn ? chosen.filter((other) => other !== name) : [...chosen, name]);
    const sample = look === "piece" ? swatch("piece", replay.board?.symbol || "●") : swatch(look);
    sample.dataset.hue = String(hue);
    const box = h("input", { type: "checkbox", checked: isDrawn, "data-key": name, onchange });
    return h("li", {}, h("label", {}, box, sample, h("code", {}, name)), notes[index]);
  });
  const labelled = drawn.findLast(({ layer }) =>
    layer.distinct.some(({ squares }) => squares?.some(([, , label]) => label !== null)),
  );
  const legend = h(
    "ul",
    { class: "legend", "aria-label": "What is drawn" },
    !board && legendKey([], "Draw on a board:"),
    keys,
    labelled &&
      !showsValues(replay.board, drawn) &&
      legendKey(swatch("number", "n"), `Kept with it in ${labelled.layer.name}`),
    replay.board && sceneryKeys(replay.board),
  );

  /** @param {number} wanted */
  function show(wanted) {
    step = wanted;
    all.forEach(({ layer }, index) =>
      setText(
        notes[index],
        step >= layer.cutAt ? `too long to record after step ${grouped(layer.cutAt - 1)}` : "",
      ),
    );
    const axes = board?.ground.isPlane ? ["x", "y"] : ["row", "column"];
    const parts = drawn.map(({ layer }) => described(layer, step, axes));
    board?.describe(`The board. ${parts.join(" ")}`);
    board?.repaint();
  }

  const footer = h("footer", {}, legend, board?.zoomButtons);
  const element = (board || all.length > 0) && h("div", { class: "stage" }, board?.element, footer);
  return { element, board, show };
}

/** The first square that moves about is the piece. @param {Layer[]} layers @returns {Drawn[]} */
function withLooks(layers) {
  const mover = layers.find(
    ({ role, distinct, isGuessed }) => role === "square" && isGuessed && distinct.length > 1,
  );
  const used = { visited: 0, queued: 0, piece: 0, frame: 0 };
  return layers.map((layer) => {
    const filled = layer.role === "queue" ? "queued" : "visited";
    const look = layer === mover ? "piece" : layer.role === "square" ? "frame" : filled;
    return { layer, look, hue: used[look]++ % HUES };
  });
}

/** @param {Replay} replay @param {Drawn[]} drawn */
function groundOf({ board }, drawn) {
  const values = drawn.flatMap(({ layer }) => layer.distinct.map((value) => ({ layer, value })));
  const grid = values.find(({ layer }) => layer.role === "grid");
  /** @type {Square[]} */
  const squares = [[-MARGIN, -MARGIN], [MARGIN, MARGIN], ...(board?.targets ?? [])];
  for (const { layer, value } of values) {
    const [rows, columns] = (layer.role === "grid" && sizeOf(value)) || [1, 1];
    squares.push([rows - 1, columns - 1]);
    for (const [a, b] of layer.role === "grid" ? [] : squaresOf(value)) {
      if (Math.abs(a) <= FURTHEST && Math.abs(b) <= FURTHEST) squares.push([a, b]);
    }
  }
  return new Ground(board ? board.size : grid ? sizeOf(grid.value) : null, squares);
}

/** For someone who cannot see the board. @param {Layer} layer @param {number} step @param {string[]} axes */
function described(layer, step, axes) {
  const filled = contents(layer, step).flatMap(([square, isFilled]) => (isFilled ? [square] : []));
  const ranges = axes.map((axis, index) => {
    const all = filled.map((square) => Number(square[index]));
    return `, ${axis} from ${Math.min(...all)} to ${Math.max(...all)}`;
  });
  return `${layer.name} marks ${counted(filled.length, "square")}${filled.length ? ranges.join("") : ""}.`;
}
