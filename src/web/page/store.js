/** @file The state of the page, who watches it, and undo. */

import { cellsOf } from "./cells.js";
import { EMPTY, cageAt, cageOf, isBlank, puzzleOf } from "./work.js";

/** @import { Check, Diagnosis, Hint } from "./api.js" */
/** @import { Work } from "./work.js" */

/**
 * @typedef {"cages" | "givens" | "digits" | "notes"} Tool
 *
 * @typedef {object} State
 * @property {"start" | "corners" | "work"} view
 * @property {Work} work
 * @property {Tool} tool what a typed digit sets; the first two edit the puzzle, the others play it
 * @property {number} cursor
 * @property {number[]} selection in reading order
 * @property {boolean} adding whether a tap adds to the selection
 * @property {Check | null} verdict
 * @property {Diagnosis | null} diagnosis
 * @property {{ reply: Hint, page: number, selection: number[] } | null} hint with the selection as it was
 * @property {number[][] | null} solutions one or two, once the player has asked
 */

const MOST_UNDOS = 500;

/** @type {State} */
const current = {
  view: "start",
  work: EMPTY,
  tool: "cages",
  cursor: 0,
  selection: [0],
  adding: false,
  verdict: null,
  diagnosis: null,
  hint: null,
  solutions: null,
};

/** @type {Readonly<State>} */
export const state = current;

/** @type {(() => void)[]} */
const watchers = [];
/** @type {Work[]} */
const past = [];
/** @type {Work[]} */
const future = [];

/** @param {Partial<State>} change */
export function update(change) {
  Object.assign(current, change);
  for (const watcher of watchers) watcher();
}

/**
 * Calls `react` now, and whenever one of the values from `read` has changed.
 * @param {() => unknown[]} read
 * @param {() => unknown} react
 */
export function watch(read, react) {
  let seen = read();
  watchers.push(() => {
    const values = read();
    if (values.every((value, i) => value === seen[i])) return;
    seen = values;
    react();
  });
  react();
}

export const isEditing = () => state.tool === "cages" || state.tool === "givens";

/** Text that changes when the puzzle does, and not when the player's digits do. */
export const puzzleKey = (work = state.work) => JSON.stringify(puzzleOf(work));

/** The cage that the selection stands for: that of its one cell, or of exactly its cells. */
export function selectedCage() {
  const { work, selection } = state;
  return selection.length === 1 ? cageAt(work, selection[0]) : cageOf(work, selection);
}

/**
 * @param {number} cursor
 * @param {number[]} [selection]
 */
export function select(cursor, selection = [cursor]) {
  update({ cursor, selection });
}

/**
 * Changes the work, as a step that can be undone.
 * @param {Work} work
 * @param {{ amend?: boolean }} [options] `amend` makes it part of the last step
 */
export function commit(work, { amend = false } = {}) {
  if (JSON.stringify(work) === JSON.stringify(state.work)) return;
  if (!amend) past.push(state.work);
  if (past.length > MOST_UNDOS) past.shift();
  future.length = 0;
  show(work);
}

/**
 * Goes on to another puzzle. Undo brings back the one before.
 * @param {Work} work
 * @param {Tool} tool
 */
export function open(work, tool) {
  commit(work, { amend: isBlank(state.work) });
  update({ hint: null, solutions: null });
  update({ view: "work", tool, cursor: 0, selection: [0], adding: false });
}

export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;
export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/**
 * @param {Work[]} from
 * @param {Work[]} to
 */
function travel(from, to) {
  const work = from.pop();
  if (!work) return;
  to.push(state.work);
  show(work);
}

/**
 * Shows `work`, and drops what was found out about the work before it.
 * @param {Work} work
 */
function show(work) {
  const samePuzzle = puzzleKey(work) === puzzleKey();
  const stale = samePuzzle ? {} : { verdict: null, diagnosis: null, solutions: null };
  const cells = cellsOf(work.variant.size);
  const isOnGrid = [state.cursor, ...state.selection].every((cell) => cells.includes(cell));
  update({ work, hint: null, ...stale, ...(!isOnGrid && { cursor: 0, selection: [0] }) });
}
