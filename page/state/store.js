/** @file The state of the page, who watches it, and undo. */

import { cellsOf } from "./cells.js";
import { leadsTo, newHistory, travelled, withMove } from "./history.js";
import { EMPTY, cageAt, cageOf, editedCells, editsPuzzle, puzzleOf } from "./work.js";

/** @import { Check } from "../shell/api.js" */
/** @import { History } from "./history.js" */
/** @import { Story } from "./story.js" */
/** @import { Blame, Candidates } from "../edit/verdict.js" */
/** @import { Work } from "./work.js" */

/**
 * @typedef {"cages" | "givens" | "digits" | "notes"} Tool
 *
 * @typedef {object} State
 * @property {"start" | "corners" | "work"} view
 * @property {string} game the id of the open game on the shelf
 * @property {Work} work
 * @property {History} history of that game alone
 * @property {Tool} tool what a typed digit sets; the first two edit the puzzle, the others play it
 * @property {number} cursor
 * @property {number[]} selection in reading order
 * @property {boolean} picked whether the player has made the selection, and not yet used it
 * @property {boolean} adding whether a tap adds to the selection
 * @property {boolean} typing whether the sum just typed is too small to be whole, and awaits a digit
 * @property {number[]} edited the cells of the clues that the last edit changed, or the rules it added
 * @property {Check | null} verdict
 * @property {Blame | null} diagnosis
 * @property {boolean} cureAwaits whether no cure is looked for until the player asks
 * @property {Candidates | null} candidates of a puzzle with several solutions
 * @property {boolean} showsCandidates whether the player has asked for all of those
 * @property {{ story: Story, page: number, selection: number[], notes: number[][] } | null} hint
 *   with the selection and the pencil marks as they were when the page was turned
 * @property {number[][] | null} solutions one or two, once the player has asked
 */

/** @type {Tool[]} */
export const TOOLS = ["cages", "givens", "digits", "notes"];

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
  history: newHistory(EMPTY),
  tool: "cages",
  cursor: 0,
  selection: [0],
  picked: false,
  adding: false,
  typing: false,
  edited: [],
  showsCandidates: false,
  hint: null,
  ...UNKNOWN,
};

/** @type {Readonly<State>} */
export const state = current;

/** @type {(() => void)[]} */
const watchers = [];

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

export const hintPage = () => state.hint?.story.pages[state.hint.page];

export const isEditing = (tool = state.tool) => editsPuzzle(tool);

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

/**
 * Ends a command: changes the work, as a move that can be undone.
 *
 * The next command starts afresh. No tap adds to the old selection, and one of several cells is
 * let go, unless the caller passes it on for the keys that follow.
 * @param {Work} work
 * @param {{ amend?: boolean } & Partial<State>} [options] `amend` makes it part of the last move;
 *   the rest is state that changes with it
 */
export function commit(work, { amend = false, ...change } = {}) {
  const { history, tool, cursor, selection, edited } = state;
  const fresh = { adding: false, picked: false, ...(selection.length > 1 && { selection: [] }) };
  if (leadsTo(history, work)) return update({ ...fresh, ...change });
  const moved = withMove(history, work, { tool, cursor, selection }, amend);
  show(work, { history: moved, ...(amend && { edited }), ...fresh, ...change });
}

/**
 * Takes up the open game as another tab has left it. The tool and the selection stay.
 * @param {Work} work
 * @param {History} history
 */
export function takeUp(work, history) {
  const isSame = leadsTo(state.history, work) && work.title === state.work.title;
  if (isSame) update({ history });
  else show(work, { history });
}

/**
 * Starts another game. The one before stays on the shelf with its history, and the caller has
 * nothing to do for that. To read a picture again within the same game, use `commit`.
 * @param {Work} work
 * @param {Tool} tool
 * @param {{ id: string, history: History }} [shelved] if it is on the shelf already
 */
export function open(work, tool, { id, history } = { id: newId(), history: newHistory(work) }) {
  show(work, { ...FRESH, view: "work", game: id, history, tool });
}

/** @type {Partial<State>} */
const FRESH = {
  cursor: 0,
  selection: [0],
  adding: false,
  edited: [],
  showsCandidates: false,
  hint: null,
  solutions: null,
};

/** Closes the open game, which is about to leave the shelf. */
export function discard() {
  show(EMPTY, { ...FRESH, view: "start", game: newId(), history: newHistory(EMPTY) });
}

export const canUndo = () => state.history.past.length > 0 || state.solutions !== null;
export const canRedo = () => state.history.future.length > 0;
export const undo = () => travel("past");
export const redo = () => travel("future");

/**
 * Goes to where the move was made, so that it is seen, and its question is asked again.
 * @param {"past" | "future"} way
 */
function travel(way) {
  // Nothing changes unseen under the solution.
  if (state.solutions) return update({ solutions: null });
  const then = travelled(state.history, way, state.work);
  if (!then) return;
  const { work, history, place } = then;
  // A player who undoes a digit that was meant as a pencil mark has often switched already.
  const tool = isEditing() || isEditing(place.tool) ? place.tool : state.tool;
  show(work, { history, ...place, tool, adding: false, ...(isEditing(tool) && { hint: null }) });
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
  const { cursor, selection } = { ...state, ...change };
  const isOnGrid = [cursor, ...selection].every((cell) => cells.includes(cell));
  const moved = !isOnGrid && { cursor: 0, selection: [0] };
  update({ work, hint, picked: false, ...stale, ...change, ...moved });
}
