/** @file The state of the page, who watches it, and undo. */

import { cellsOf } from "./cells.js";
import { EMPTY, cageAt, cageOf, editedCells, isBlank, puzzleOf } from "./work.js";

/** @import { Check, Diagnosis } from "./api.js" */
/** @import { Story } from "./story.js" */
/** @import { Candidates } from "./verdict.js" */
/** @import { Work } from "./work.js" */

/**
 * @typedef {"cages" | "givens" | "digits" | "notes"} Tool
 *
 * @typedef {object} State
 * @property {"start" | "corners" | "work"} view
 * @property {string} game the id of the open game on the shelf
 * @property {Work} work
 * @property {Tool} tool what a typed digit sets; the first two edit the puzzle, the others play it
 * @property {number} cursor
 * @property {number[]} selection in reading order
 * @property {boolean} picked whether the player has made the selection, and not yet used it
 * @property {boolean} adding whether a tap adds to the selection
 * @property {boolean} typing whether the sum just typed is too small to be whole, and awaits a digit
 * @property {number[]} edited the cells of the clues that were last changed
 * @property {Check | null} verdict
 * @property {Diagnosis | null} diagnosis
 * @property {boolean} cureAwaits whether no cure is looked for until the player asks
 * @property {Candidates | null} candidates of a puzzle with several solutions
 * @property {{ story: Story, page: number, selection: number[], notes: number[][] } | null} hint
 *   with the selection and the pencil marks as they were when the page was turned
 * @property {number[][] | null} solutions one or two, once the player has asked
 */

/** @typedef {Pick<State, "game" | "work" | "tool">} Moment */

/** @type {Tool[]} */
export const TOOLS = ["cages", "givens", "digits", "notes"];

const MOST_UNDOS = 500;

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** Of a puzzle that has just changed. */
const UNKNOWN = {
  verdict: null,
  diagnosis: null,
  cureAwaits: false,
  candidates: null,
  solutions: null,
};

/** @type {State} */
const current = {
  view: "start",
  game: newId(),
  work: EMPTY,
  tool: "cages",
  cursor: 0,
  selection: [0],
  picked: false,
  adding: false,
  typing: false,
  edited: [],
  hint: null,
  ...UNKNOWN,
};

/** @type {Readonly<State>} */
export const state = current;

/** @type {(() => void)[]} */
const watchers = [];
/** @type {Moment[]} */
const past = [];
/** @type {Moment[]} */
const future = [];

/** @param {Partial<State>} change */
export function update(change) {
  const movesOn = ["work", "selection", "tool"].some((key) => key in change);
  Object.assign(current, movesOn && { typing: false }, change);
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

export const isEditing = (tool = state.tool) => tool === "cages" || tool === "givens";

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
  update({ cursor, selection, picked: true });
}

const now = () => ({ game: state.game, work: state.work, tool: state.tool });

/** @type {(one: Work, other: Work) => boolean} */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * Changes the work, as a step that can be undone. A new title is no step: undo leaves it alone.
 * @param {Work} work
 * @param {{ amend?: boolean } & Partial<State>} [options] `amend` makes it part of the last step;
 *   the rest is state that changes with it
 */
export function commit(work, { amend = false, ...change } = {}) {
  if (isSame({ ...work, title: state.work.title }, state.work)) {
    return update({ ...(work.title !== state.work.title && { work }), ...change });
  }
  if (!amend) past.push(now());
  if (past.length > MOST_UNDOS) past.shift();
  future.length = 0;
  show(work, change);
}

/**
 * Starts another game. The one before stays on the shelf, with nothing for the caller to do, and
 * undo goes back to it. To read a picture again within the same game, use `commit`.
 * @param {Work} work
 * @param {Tool} tool
 * @param {string} [game] its id, if it is on the shelf already
 */
export function open(work, tool, game = newId()) {
  if (game !== state.game) {
    if (!isBlank(state.work)) past.push(now());
    future.length = 0;
  }
  show(work, { ...FRESH, view: "work", game, tool });
}

/** @type {Partial<State>} */
const FRESH = { cursor: 0, selection: [0], adding: false, edited: [], hint: null, solutions: null };

/**
 * Closes a game that has left the shelf, and takes it out of undo.
 * @param {string} game
 */
export function discard(game) {
  for (const moments of [past, future]) {
    moments.splice(0, Infinity, ...moments.filter((moment) => moment.game !== game));
  }
  if (game === state.game) show(EMPTY, { ...FRESH, game: newId() });
}

export const canUndo = () => past.length > 0 || state.solutions !== null;
export const canRedo = () => future.length > 0;
export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/**
 * @param {Moment[]} from
 * @param {Moment[]} to
 */
function travel(from, to) {
  // Nothing changes unseen under the solution.
  if (state.solutions) return update({ solutions: null });
  const moment = from.pop();
  if (!moment) return;
  to.push(now());
  if (moment.game === state.game) show({ ...moment.work, title: state.work.title });
  else show(moment.work, { ...FRESH, ...moment });
}

/**
 * Shows `work`, and drops what was found out about the work before it.
 * @param {Work} work
 * @param {Partial<State>} [change]
 */
function show(work, change) {
  const samePuzzle = puzzleKey(work) === puzzleKey();
  const stale = samePuzzle ? {} : { ...UNKNOWN, edited: editedCells(work, state.work) };
  // A hint stays open while the player pencils in what it shows.
  const sameDigits = samePuzzle && `${work.entries}` === `${state.work.entries}`;
  const hint = sameDigits && state.hint?.story.lasts ? state.hint : null;
  const cells = cellsOf(work.variant.size);
  const isOnGrid = [state.cursor, ...state.selection].every((cell) => cells.includes(cell));
  const moved = !isOnGrid && { cursor: 0, selection: [0] };
  update({ work, hint, picked: false, ...stale, ...moved, ...change });
}
