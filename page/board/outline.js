/** @file Cages as SVG: dashed borders, with the sum in the corner. */

import { makeSvg } from "../shell/dom.js";
import { cellAt, columnOf, rowOf } from "../state/cells.js";

// A cell and twice the inset are whole numbers of dash periods, so dashes fall on the corners.
export const CELL = 72;
const INSET = 6;

/** The way out of a cell through its top, right, bottom and left side, as `[x, y]`. */
const OUTWARD = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/**
 * The neighbour of `cell` through `side`, if that is among `cells`.
 * @param {number[]} cells
 * @param {number} cell
 * @param {number} side
 */
function step(cells, cell, side) {
  const [x, y] = OUTWARD[side % 4];
  const next = cellAt(rowOf(cell) + y, columnOf(cell) + x);
  return cells.includes(next) ? next : null;
}

/**
 * The connected parts of `cells`, each starting with its first cell.
 * @param {number[]} cells in reading order
 */
export function piecesOf(cells) {
  /** @type {number[][]} */
  const pieces = [];
  for (const first of cells) {
    if (pieces.some((piece) => piece.includes(first))) continue;
    const piece = new Set([first]);
    for (const cell of piece) {
      for (const side of OUTWARD.keys()) piece.add(step(cells, cell, side) ?? cell);
    }
    pieces.push([...piece]);
  }
  return pieces;
}

/**
 * Where the border along this side of `cell` turns, `overshoot` past the cell's edge.
 * @param {number} cell
 * @param {number} side
 * @param {number} overshoot
 */
function corner(cell, side, overshoot) {
  const [out, ahead] = [OUTWARD[side], OUTWARD[(side + 1) % 4]];
  return [columnOf(cell), rowOf(cell)].map(
    (line, axis) =>
      (line + 0.5) * CELL + out[axis] * (CELL / 2 - INSET) + ahead[axis] * (CELL / 2 + overshoot),
  );
}

/**
 * A path along the sides where two of `blocks` meet.
 * @param {number[][]} blocks
 */
export function wallsOf(blocks) {
  const cells = blocks.flat();
  const walls = blocks.flatMap((block) =>
    block.map((cell) => {
      const isWall = (/** @type {number} */ side) =>
        step(cells, cell, side) !== null && step(block, cell, side) === null;
      const start = `M${(columnOf(cell) + 1) * CELL} ${(rowOf(cell) + 1) * CELL}`;
      return (isWall(1) ? `${start}v-${CELL}` : "") + (isWall(2) ? `${start}h-${CELL}` : "");
    }),
  );
  return walls.join("");
}

/**
 * The corners of each border of `piece`, holes included. The first border ends at the top left.
 * @param {number[]} piece
 */
function bordersOf(piece) {
  const walked = new Set();
  const starts = piece.flatMap((cell) => [0, 1, 2, 3].map((side) => [cell, side]));
  const borders = starts.map(([cell, side]) => {
    const corners = [];
    while (step(piece, cell, side) === null && !walked.has(cell * 4 + side)) {
      walked.add(cell * 4 + side);
      const ahead = step(piece, cell, side + 1);
      const round = ahead === null ? null : step(piece, ahead, side);
      if (ahead === null) {
        corners.push(corner(cell, side, -INSET));
        side = (side + 1) % 4;
      } else if (round === null) {
        cell = ahead;
      } else {
        corners.push(corner(cell, side, INSET));
        [cell, side] = [round, (side + 3) % 4];
      }
    }
    return corners;
  });
  return borders.filter((corners) => corners.length > 0);
}

/**
 * @param {number[]} piece connected cells, starting with the first in reading order
 * @param {string} label
 * @param {string} [look] a further class
 */
export function drawPiece(piece, label, look = "") {
  const paths = bordersOf(piece).map((corners, i) => {
    const [x, y] = corners[corners.length - 1];
    const [across, down] = i === 0 && label ? [12 * label.length, 18] : [0, 0];
    return `M${[[x + across, y], ...corners.slice(0, -1), [x, y + down]].join("L")}`;
  });
  const at = { x: columnOf(piece[0]) * CELL + 5, y: rowOf(piece[0]) * CELL + 20 };
  const parts = [makeSvg("path", { d: paths.join("") }), makeSvg("text", at, label)];
  return makeSvg("g", { class: `cage ${look}` }, ...parts);
}
