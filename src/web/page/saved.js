/** @file The saved game: kept in the browser across reloads, and exported as a file. */

import { CELLS, DIGITS, gridText, nameOf, parseCell, parseGrid } from "./cells.js";
import { complain } from "./dom.js";
import { isEditing, open, state, update, watch } from "./store.js";
import { EMPTY, isBlank, puzzleOf, withPuzzle } from "./work.js";

/** @import { Puzzle } from "./api.js" */
/** @import { Tool } from "./store.js" */
/** @import { Review, Work } from "./work.js" */

/**
 * @typedef {object} Saved which every later release must open
 * @property {string} format
 * @property {number} version
 * @property {string} title
 * @property {"edit" | "play"} mode
 * @property {Puzzle} puzzle
 * @property {string} entries
 * @property {string[]} notes for each cell
 * @property {string[]} excluded for each cage
 * @property {SavedReview | null} review
 *
 * @typedef {object} SavedReview
 * @property {string} picture
 * @property {{ kind: string, cells: string[], text: string }[]} doubts
 * @property {string} written
 * @property {string[]} handwritten
 */

const FORMAT = "killer-batch-game";
/** A variant has a version of its own, so that a page that knows none does not open it as plain. */
const VERSIONS = { plain: 1, variant: 2 };
const KEY = "killer-batch.game";

/** @param {string} text */
export const isSavedGame = (text) => new RegExp(`^\\s*{[^{]*"format":\\s*"${FORMAT}"`).test(text);

/** The game as it stands, as JSON. */
export function savedGame({ withPicture = true } = {}) {
  const { work } = state;
  const { review } = work;
  const puzzle = puzzleOf(work);
  /** @type {Saved} */
  const saved = {
    format: FORMAT,
    version: puzzle.variant ? VERSIONS.variant : VERSIONS.plain,
    title: work.title,
    mode: isEditing() ? "edit" : "play",
    puzzle,
    entries: gridText(work.entries),
    notes: work.notes.map((notes) => notes.join("")),
    excluded: work.cages.map((cage) => cage.excluded.join("")),
    review: review && {
      picture: withPicture ? review.picture : "",
      doubts: review.doubts.map((doubt) => ({ ...doubt, cells: doubt.cells.map(nameOf) })),
      written: gridText(review.written),
      handwritten: review.handwritten.map(nameOf),
    },
  };
  return JSON.stringify(saved);
}

/**
 * @param {string} text
 * @returns {{ work: Work, tool: Tool }}
 */
export function parseSavedGame(text) {
  /** @type {Saved} */
  let saved;
  try {
    saved = JSON.parse(text);
    if (Object.values(VERSIONS).includes(saved.version)) {
      return { work: workOf(saved), tool: saved.mode === "edit" ? "cages" : "digits" };
    }
  } catch (cause) {
    throw new Error("the saved game is damaged and cannot be opened", { cause });
  }
  throw new Error(`the saved game has version ${saved.version}; open it in a newer killer-batch`);
}

/**
 * @param {Saved} saved
 * @returns {Work}
 */
function workOf(saved) {
  /** @param {string} text */
  const digitsIn = (text) => DIGITS.filter((digit) => text.includes(`${digit}`));
  const { variant, givens, cages } = withPuzzle(EMPTY, saved.puzzle);
  if (!cages.every(({ sum }) => sum === null || Number.isInteger(sum))) throw new Error("bad sum");
  return {
    title: `${saved.title}`,
    variant,
    givens,
    cages: cages.map((cage, i) => ({ ...cage, excluded: digitsIn(saved.excluded[i]) })),
    entries: parseGrid(saved.entries),
    notes: CELLS.map((cell) => digitsIn(saved.notes[cell])),
    review: saved.review && reviewOf(saved.review),
  };
}

/**
 * @param {SavedReview} saved
 * @returns {Review}
 */
export function reviewOf({ picture, doubts, written, handwritten }) {
  return {
    picture: /^data:image\/jpeg;base64,[\w+/=]+$/.test(picture) ? picture : "",
    doubts: doubts
      .map(({ kind, cells, text }) => ({ kind, cells: cells.map(parseCell), text: `${text}` }))
      .filter((doubt) => doubt.cells.length > 0),
    written: parseGrid(written),
    handwritten: handwritten.map(parseCell),
  };
}

/**
 * @param {string} key
 * @returns {string | null}
 */
export function recall(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * Whether the browser took it: storage may be full or turned off.
 * @param {string} key
 * @param {string} text
 */
export function remember(key, text) {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/** Brings back the last game, and from then on saves each change. */
export function setUpSaving() {
  const text = recall(KEY);
  try {
    const game = text === null ? null : parseSavedGame(text);
    if (game && !isBlank(game.work)) update({ ...game, view: "work" });
  } catch (error) {
    remember(`${KEY}.unread`, text ?? "");
    complain(error);
  }

  let lastSaved = savedGame();
  let warned = false;
  let following = false;
  const save = () => {
    const game = savedGame();
    if (game === lastSaved) return;
    lastSaved = game;
    if (following) return;
    if (remember(KEY, game) || remember(KEY, savedGame({ withPicture: false })) || warned) return;
    warned = true;
    complain("this browser will not store your work; export it before you leave the page");
  };
  watch(() => [state.work, isEditing()], save);

  // Follow another tab, so that this one never saves older work over newer.
  addEventListener("storage", ({ key, newValue }) => {
    if (key !== KEY || newValue === null) return;
    const { work, tool } = parseSavedGame(newValue);
    following = true;
    open(work, tool);
    following = false;
  });
}
