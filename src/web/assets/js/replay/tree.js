// A binary tree, drawn as one.

import { svg } from "../dom.js";

const [COLUMN, LEVEL, RADIUS] = [24, 36, 13];
const MOST_NODES = 63;

/** @typedef {{text: string, level: number, column: number, children: (Node | null)[]}} Node */

/** @param {(string | null)[]} slots The values level by level, with null for a missing child. */
export function treeDrawing(slots) {
  const nodes = link(slots);
  if (!nodes.length || nodes.length > MOST_NODES) return null;
  let columns = 0;
  /** @param {Node | null | undefined} node */
  const place = (node) => {
    if (!node) return;
    place(node.children[0]);
    node.column = columns++;
    place(node.children[1]);
  };
  place(nodes[0]);
  const at = (/** @type {Node} */ { column, level }) => [
    RADIUS + 1 + column * COLUMN,
    RADIUS + 1 + level * LEVEL,
  ];
  const width = (columns - 1) * COLUMN + 2 * (RADIUS + 1);
  const height = nodes[nodes.length - 1].level * LEVEL + 2 * (RADIUS + 1);
  const branches = nodes.flatMap((node) =>
    node.children.flatMap((child) =>
      child ? svg("polyline", { points: `${at(node)} ${at(child)}` }) : [],
    ),
  );
  const discs = nodes.map((node) =>
    svg(
      "g",
      { transform: `translate(${at(node)})` },
      svg("circle", { r: RADIUS }),
      svg(
        "text",
        node.text.length > 3 ? { textLength: 22, lengthAdjust: "spacingAndGlyphs" } : {},
        node.text,
      ),
    ),
  );
  const label = `The tree [${slots.map(String).join(", ")}]`;
  return svg(
    "svg",
    { class: "tree", width, viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    branches,
    discs,
  );
}

/** @param {(string | null)[]} slots @returns {Node[]} In the order of the slots. */
function link(slots) {
  /** @type {Node[]} */
  const nodes = [];
  slots.forEach((text, slot) => {
    const parent = slot > 0 ? nodes[Math.floor((slot - 1) / 2)] : null;
    const level = parent ? parent.level + 1 : 0;
    const node = text === null ? null : { text, level, column: 0, children: [] };
    parent?.children.push(node);
    if (node) nodes.push(node);
  });
  return nodes;
}
