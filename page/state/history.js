/**
 * @file The moves of one game, for undo and redo. An edit returns a new value.
 *
 * A move is held as a change to the game's saved text. So a history is small enough to be stored
 * beside its game, where every tab finds it, and it can lead to no other game.
 */

import { parseSavedGame, savedGame } from "../storage/saved.js";

/** @import { Tool } from "./store.js" */
/** @import { Work } from "./work.js" */

/**
 * @typedef {{ tool: Tool, cursor: number, selection: number[] }} Place where a move was made
 * @typedef {[start: number, count: number, ...parts: string[]]} Splice of a text cut at its commas
 * @typedef {{ splices: Splice[], place: Place }} Move
 *
 * @typedef {object} History
 * @property {string} text the game as it stands
 * @property {Move[]} past the last of them turns `text` into the game before
 * @property {Move[]} future the last of them turns `text` into the game that was undone
 */

const MOST_MOVES = 500;

/**
 * What a move can change: all but the title, the mode and the picture.
 * @param {Work} work
 */
const textOf = (work) => savedGame({ work: { ...work, title: "" }, tool: "digits" });

/**
 * @param {Work} work
 * @returns {History}
 */
export const newHistory = (work) => ({ text: textOf(work), past: [], future: [] });

/**
 * @param {History} history
 * @param {Work} work
 */
export const leadsTo = (history, work) => history.text === textOf(work);

/**
 * The history that was stored with `work`. It starts afresh if the game has since been changed by
 * a page that keeps none.
 * @param {string | null} stored
 * @param {Work} work
 * @returns {History}
 */
export function parseHistory(stored, work) {
  try {
    const history = JSON.parse(stored ?? "");
    return leadsTo(history, work) ? history : newHistory(work);
  } catch {
    return newHistory(work);
  }
}

/**
 * @param {History} history
 * @param {Work} work after the move
 * @param {Place} place
 * @param {boolean} amends whether it is part of the last move
 * @returns {History}
 */
export function withMove(history, work, place, amends) {
  const text = textOf(work);
  const last = amends ? history.past.at(-1) : undefined;
  const before = spliced(history.text, last?.splices ?? []);
  const past = last ? history.past.slice(0, -1) : history.past.slice(1 - MOST_MOVES);
  const move = { splices: splicesFrom(text, before), place: last?.place ?? place };
  return { text, past: text === before ? past : [...past, move], future: [] };
}

/**
 * The game one move into the past or the future, if there is such a move.
 * @param {History} history
 * @param {"past" | "future"} way
 * @param {Work} now
 * @returns {{ work: Work, history: History, place: Place } | undefined}
 */
export function travelled(history, way, now) {
  const move = history[way].at(-1);
  if (!move) return;
  const { splices, place } = move;
  const text = spliced(history.text, splices);
  const back = way === "past" ? "future" : "past";
  return {
    work: { ...parseSavedGame(text, now.review?.picture).work, title: now.title },
    history: {
      ...history,
      text,
      [way]: history[way].slice(0, -1),
      [back]: [...history[back], { splices: splicesFrom(text, history.text), place }],
    },
    place,
  };
}

/**
 * @param {string} from
 * @param {string} to
 * @returns {Splice[]}
 */
function splicesFrom(from, to) {
  const [old, parts] = [from.split(","), to.split(",")];
  if (old.length === parts.length) {
    return parts.flatMap((part, i) => (part === old[i] ? [] : [[i, 1, part]]));
  }
  const shared = Math.min(old.length, parts.length);
  let [head, tail] = [0, 0];
  while (head < shared && old[head] === parts[head]) head++;
  while (head + tail < shared && old.at(-1 - tail) === parts.at(-1 - tail)) tail++;
  return [[head, old.length - head - tail, ...parts.slice(head, parts.length - tail)]];
}

/**
 * @param {string} text
 * @param {Splice[]} splices
 */
function spliced(text, splices) {
  const parts = text.split(",");
  for (const splice of splices) parts.splice(...splice);
  return parts.join(",");
}
