/** @file Draws the grid, for the eye and for a screen reader. */

import { CELLS, cellsOf, columnOf, parseCell, rowOf, sorted } from "./cells.js";
import { byId, counted, make } from "./dom.js";
import { hintLights } from "./hints.js";
import { houseWords, shadedCells } from "./houses.js";
import { drawPiece, piecesOf } from "./outline.js";
import { isEditing, selectedCage, state, watch } from "./store.js";
import { misfits, shareHouse } from "./variant.js";
import { cageAt, clashes, digitsOf, impossibleCages, uncovered } from "./work.js";

/** @typedef {{ look: string, shown: Node | string, spoken: string }} Content */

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
  target: "the hint's cell",
};

const elements = CELLS.map((cell) => make("div", { role: "gridcell", id: `cell-${cell}` }));

export function focusBoard() {
  elements[state.cursor].focus({ preventScroll: true });
}

export function setUpBoard() {
  watch(() => [state.work.variant.size], layOut);
  watch(() => Object.values(state), draw);
}

function layOut() {
  const { size } = state.work.variant;
  const hadFocus = byId("board").contains(document.activeElement);
  const rows = Array.from({ length: size }, (_, row) => elements.slice(9 * row, 9 * row + size));
  byId("board").replaceChildren(...rows.map((row) => make("div", { role: "row" }, ...row)));
  if (hadFocus) focusBoard();
}

function draw() {
  const lights = hintLights();
  const { variant } = state.work;
  const shaded = shadedCells(variant);
  const looks = Object.entries({ shaded, ...selectionLooks(), ...findingLooks(), ...lights.looks });
  for (const cell of cellsOf(variant.size)) {
    const element = elements[cell];
    const classes = looks.filter(([, cells]) => cells.includes(cell)).map(([look]) => look);
    const { look, shown, spoken } = contentOf(cell, lights);
    element.className = ["cell", look, ...classes].join(" ");
    element.replaceChildren(shown);
    element.tabIndex = cell === state.cursor ? 0 : -1;
    element.ariaSelected = `${state.selection.includes(cell)}`;
    const place = `Row ${rowOf(cell) + 1} column ${columnOf(cell) + 1}`;
    const words = [
      place,
      spoken,
      cageWords(cell),
      ...houseWords(variant, cell),
      ...classes.map((name) => SPOKEN[name]),
    ];
    element.ariaLabel = words.filter(Boolean).join(", ");
  }
  byId("sheet").classList.toggle("classic", state.work.cages.length === 0);
  drawCages();
  if (byId("board").contains(document.activeElement)) focusBoard();
}

/** The selection makes way for the solution, and for a hint until the player moves it. */
const showsSelection = () => !state.solutions && state.hint?.selection !== state.selection;

/** @returns {Record<string, number[]>} */
function selectionLooks() {
  const { work, cursor, selection } = state;
  if (!showsSelection()) return {};
  const digits = digitsOf(work);
  const others = isEditing() || selection.length !== 1 ? [] : CELLS;
  return {
    cursor: [cursor],
    selected: selection,
    "in-cage": state.tool === "givens" ? [] : (selectedCage()?.cells ?? []),
    seen: others.filter((cell) => shareHouse(work.variant, cell, cursor)),
    same: others.filter((cell) => digits[cell] && digits[cell] === digits[cursor]),
  };
}

/** @returns {Record<string, number[]>} */
function findingLooks() {
  const { work, verdict, solutions } = state;
  const differs = verdict?.differing.map(parseCell) ?? [];
  if (solutions) {
    const isRight = (/** @type {number} */ cell) =>
      [0, ...solutions.map((solution) => solution[cell])].includes(work.entries[cell]);
    return { differs, wrong: solutions.length > 1 ? [] : CELLS.filter((cell) => !isRight(cell)) };
  }
  const doubtful = work.review?.doubts.flatMap((doubt) => doubt.cells) ?? [];
  if (!isEditing()) return { clash: clashes(work) };
  return {
    clash: clashes(work),
    differs,
    doubtful,
    bare: work.cages.length > 0 ? uncovered(work) : [],
    wrong: suspects(),
  };
}

/** The cells of the cages and regions that cannot be, or else those that the likeliest cure changes. */
function suspects() {
  const cages = impossibleCages(state.work).map((cage) => cage.cells);
  const impossible = [...cages, ...misfits(state.work.variant)].flat();
  const likely = state.diagnosis?.fixes[0]?.cells ?? state.diagnosis?.cells ?? [];
  return impossible.length > 0 ? impossible : likely.map(parseCell);
}

/**
 * @param {number} cell
 * @param {ReturnType<typeof hintLights>} lights
 * @returns {Content}
 */
function contentOf(cell, { placed, struck }) {
  const { givens, entries, notes, review } = state.work;
  /** @type {(look: string, what: string, digit: number | string) => Content} */
  const large = (look, what, digit) => ({ look, shown: `${digit}`, spoken: `${what} ${digit}` });
  const answers = [...new Set(state.solutions?.map((solution) => solution[cell]))];
  const answer = answers[0] ?? placed.get(cell);

  if (givens[cell]) return large("given", "given", givens[cell]);
  if (answers.length > 1) return large("revealed either", "either", answers.join("/"));
  if (answer && answer !== entries[cell]) return large("revealed", "answer", answer);
  if (entries[cell]) return large("entry", "your", entries[cell]);
  if (review?.written[cell]) return large("unsettled", "written in", review.written[cell]);

  const gone = struck.get(cell) ?? [];
  const marks = sorted([...notes[cell], ...gone]).flatMap((digit) => {
    const mark = make("span", { className: gone.includes(digit) ? "struck" : "" }, `${digit}`);
    mark.style.gridArea = `${Math.ceil(digit / 3)} / ${((digit - 1) % 3) + 1}`;
    return [mark, " "];
  });
  return {
    look: "",
    shown: marks.length > 0 ? make("span", { className: "notes" }, ...marks) : "",
    spoken: notes[cell].length > 0 ? `pencil marks ${notes[cell].join(" ")}` : "empty",
  };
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

function drawCages() {
  const letters = [...LETTERS];
  const current = showsSelection() ? selectedCage() : undefined;
  const impossible = impossibleCages(state.work);
  const drawings = state.work.cages.flatMap((cage) => {
    const pieces = piecesOf(cage.cells);
    const letter = pieces.length > 1 ? (letters.shift() ?? "") : "";
    const sum = cage.sum ?? (isEditing() ? "?" : "");
    const look = impossible.includes(cage) ? "faulty" : cage === current ? "current" : "";
    return pieces.map((piece, i) => drawPiece(piece, `${i === 0 ? sum : ""}${letter}`, look));
  });
  byId("cages", SVGGElement).replaceChildren(...drawings);
}
