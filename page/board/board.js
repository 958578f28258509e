/** @file Draws the grid, for the eye and for a screen reader. */

import { shownCage } from "../play/combos.js";
import { byId, counted, make } from "../shell/dom.js";
import { CELLS, cellsOf, columnOf, parseCell, rowOf } from "../state/cells.js";
import { signWords } from "../state/signs.js";
import { hintPage, isEditing, selectedCage, state, watch } from "../state/store.js";
import { misfits, moveBetween, shareHouse } from "../state/variant.js";
import { cageAt, clashes, digitsOf, impossibleCages, isSolved, uncovered } from "../state/work.js";
import { contentOf } from "./content.js";
import { houseWords, shadedCells } from "./houses.js";
import { drawPiece, piecesOf } from "./outline.js";

/** For the pieces of a cage that is not connected. */
const LETTERS = "abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ";

/**
 * What the looks that carry a meaning say to a screen reader.
 * @type {Record<string, string>}
 */
const SPOKEN = {
  clash: "breaks a rule",
  wrong: "may be wrong",
  doubtful: "doubtful reading",
  differs: "differs between solutions",
  lit: "part of the hint",
  broken: "where the supposition fails",
  target: "the hint's cell",
};

const elements = CELLS.map((cell) => make("div", { role: "gridcell", id: `cell-${cell}` }));

export function focusBoard() {
  elements[state.cursor].focus({ preventScroll: true });
}

export function setUpBoard() {
  watch(() => [state.work.variant.size], layOut);
  watch(() => Object.values(state), draw);
  watch(
    () => [state.work.cages, state.work.variant, currentCage(), state.typing, isEditing()],
    drawCages,
  );
}

function layOut() {
  const { size } = state.work.variant;
  const hadFocus = byId("board").contains(document.activeElement);
  const rows = Array.from({ length: size }, (_, row) => elements.slice(9 * row, 9 * row + size));
  byId("board").replaceChildren(...rows.map((row) => make("div", { role: "row" }, ...row)));
  if (hadFocus) focusBoard();
}

function draw() {
  const { variant } = state.work;
  const shaded = shadedCells(variant);
  const looks = Object.entries({
    shaded,
    ...selectionLooks(),
    ...findingLooks(),
    ...hintPage()?.looks,
  });
  for (const cell of cellsOf(variant.size)) {
    const element = elements[cell];
    const classes = looks.filter(([, cells]) => cells.includes(cell)).map(([look]) => look);
    const { look, shown, spoken } = contentOf(cell);
    element.className = ["cell", look, ...classes].join(" ");
    const node = typeof shown === "string" ? new Text(shown) : shown;
    if (!node.isEqualNode(element.firstChild)) element.replaceChildren(node);
    element.tabIndex = cell === state.cursor ? 0 : -1;
    element.ariaSelected = `${state.selection.includes(cell)}`;
    const place = `Row ${rowOf(cell) + 1} column ${columnOf(cell) + 1}`;
    const words = [
      place,
      spoken,
      cageWords(cell),
      ...houseWords(variant, cell),
      ...variant.signs.filter((sign) => sign.cells.includes(cell)).map(signWords),
      ...classes.map((name) => SPOKEN[name]),
    ];
    element.ariaLabel = words.filter(Boolean).join(", ");
  }
  byId("sheet").classList.toggle("classic", state.work.cages.length === 0);
  byId("sheet").classList.toggle("hinting", !!state.hint);
  byId("sheet").classList.toggle("solved", !isEditing() && isSolved(state.work));
  if (byId("board").contains(document.activeElement)) focusBoard();
}

/** @returns {Record<string, number[]>} */
function selectionLooks() {
  const { work, cursor, selection } = state;
  if (state.solutions) return {};
  const ring = { cursor: selection.includes(cursor) ? [cursor] : [] };
  // A hint has the colours, but the keys still go to the selection.
  if (state.hint) return { ...ring, ringed: selection };
  const digits = digitsOf(work);
  const others = isEditing() || selection.length !== 1 ? [] : CELLS;
  return {
    ...ring,
    selected: selection,
    "in-cage": state.tool === "givens" ? [] : (selectedCage()?.cells ?? []),
    seen: others.filter(
      (cell) => shareHouse(work.variant, cell, cursor) || moveBetween(work.variant, cell, cursor),
    ),
    same: others.filter((cell) => digits[cell] && digits[cell] === digits[cursor]),
  };
}

/** @returns {Record<string, number[]>} */
function findingLooks() {
  const { work, verdict, solutions } = state;
  if (solutions) {
    const differs = verdict?.differing.map(parseCell) ?? [];
    const isRight = (/** @type {number} */ cell) =>
      [0, ...solutions.map((solution) => solution[cell])].includes(work.entries[cell]);
    return { differs, wrong: solutions.length > 1 ? [] : CELLS.filter((cell) => !isRight(cell)) };
  }
  const doubtful = work.review?.doubts.flatMap((doubt) => doubt.cells) ?? [];
  if (!isEditing()) return { clash: clashes(work) };
  const open = CELLS.filter((cell) => (state.candidates?.digits[cell].length ?? 0) > 1);
  return {
    clash: state.typing ? [] : clashes(work),
    differs: 2 * open.length < work.variant.size ** 2 ? open : [],
    doubtful,
    bare: work.cages.length > 0 ? uncovered(work) : [],
    wrong: suspects(),
  };
}

/** The cells of the cages and regions that cannot be, or else those under suspicion. */
function suspects() {
  if (state.typing || state.verdict?.status === "multiple") return [];
  const cages = impossibleCages(state.work).map((cage) => cage.cells);
  const impossible = [...cages, ...misfits(state.work.variant)].flat();
  const likely = state.diagnosis?.cells ?? [];
  return impossible.length > 0 ? impossible : likely.map(parseCell);
}

/** @param {number} cell */
function cageWords(cell) {
  const cage = cageAt(state.work, cell);
  if (!cage) return state.work.cages.length > 0 ? "no cage" : "";
  const [first] = cage.cells;
  const sum = cage.sum === null ? "with no sum" : `of ${cage.sum}`;
  const start = `from row ${rowOf(first) + 1} column ${columnOf(first) + 1}`;
  return `cage ${sum} in ${counted(cage.cells.length, "cell")} ${start}`;
}

const currentCage = () => (state.solutions ? undefined : shownCage());

function drawCages() {
  const letters = [...LETTERS];
  const current = currentCage();
  const unfinished = state.typing ? current : undefined;
  const impossible = impossibleCages(state.work).filter((cage) => cage !== unfinished);
  const drawings = state.work.cages.flatMap((cage) => {
    const pieces = piecesOf(cage.cells);
    const letter = pieces.length > 1 ? (letters.shift() ?? "") : "";
    const sum = cage === unfinished ? `${cage.sum}_` : (cage.sum ?? (isEditing() ? "?" : ""));
    const look = impossible.includes(cage) ? "faulty" : cage === current ? "current" : "";
    return pieces.map((piece, i) => drawPiece(piece, `${i === 0 ? sum : ""}${letter}`, look));
  });
  byId("cages", SVGGElement).replaceChildren(...drawings);
}
