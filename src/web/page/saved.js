/** @file A game as JSON, for the shelf and for a file. */

import { CELLS, DIGITS, gridText, nameOf, parseCell, parseGrid } from "./cells.js";
import { isEditing, state } from "./store.js";
import { EMPTY, puzzleOf, withPuzzle } from "./work.js";

/** @import { Puzzle } from "./api.js" */
/** @import { Tool } from "./store.js" */
/** @import { Review, Work } from "./work.js" */

/**
 * @typedef {{ work: Work, tool: Tool }} Game
 *
 * @typedef {object} Saved which every later release must open
 * @property {string} format
 * @property {number} version
 * @property {string} title
 * @property {"edit" | "play"} mode
 * @property {Puzzle} puzzle
 * @property {string} entries
 * @property {string[]} notes for each cell
 * @property {string[]} excluded for each cage
 * @property {string[][]} [crossed] for each cage, if any has some
 * @property {string[]} [rubbed] for each cell, if any has some
 * @property {SavedReview | null} review
 *
 * @typedef {object} SavedReview
 * @property {string} picture
 * @property {{ kind: string, cells: string[], text: string }[]} doubts
 * @property {string} written
 * @property {string[]} handwritten
 * @property {Review["scan"]} [scan]
 */

const FORMAT = "killer-batch-game";
/** A variant has a version of its own, so that a page that knows none does not open it as plain. */
const VERSIONS = { plain: 1, variant: 2 };

/** @param {string} text the whole of it, since its keys may come in any order */
export const isSavedGame = (text) =>
  /^\s*{/.test(text) && new RegExp(`"format"\\s*:\\s*"${FORMAT}"`).test(text);

/**
 * A game as JSON; by default the open one.
 * @param {{ game?: Game, withPicture?: boolean }} [options]
 */
export function savedGame({ game = state, withPicture = true } = {}) {
  const { work, tool } = game;
  const { review } = work;
  const puzzle = puzzleOf(work);
  const crossed = work.cages.map((cage) => cage.crossed ?? []);
  /** @type {Saved} */
  const saved = {
    format: FORMAT,
    version: puzzle.variant ? VERSIONS.variant : VERSIONS.plain,
    title: work.title,
    mode: isEditing(tool) ? "edit" : "play",
    puzzle,
    entries: gridText(work.entries),
    notes: work.notes.map((notes) => notes.join("")),
    excluded: work.cages.map((cage) => cage.excluded.join("")),
    ...(crossed.flat().length > 0 && { crossed }),
    ...(work.rubbed.flat().length > 0 && { rubbed: work.rubbed.map((marks) => marks.join("")) }),
    review: review && {
      picture: withPicture ? review.picture : "",
      doubts: review.doubts.map((doubt) => ({ ...doubt, cells: doubt.cells.map(nameOf) })),
      written: gridText(review.written),
      handwritten: review.handwritten.map(nameOf),
      scan: review.scan,
    },
  };
  return JSON.stringify(saved);
}

/**
 * @param {string} text
 * @param {string | null} [picture] if it was kept apart
 * @returns {Game}
 */
export function parseSavedGame(text, picture) {
  /** @type {Saved} */
  let saved;
  try {
    saved = JSON.parse(text);
    if (picture && saved.review) saved.review.picture = picture;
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
    cages: cages.map((cage, i) => ({
      ...cage,
      excluded: digitsIn(saved.excluded[i]),
      crossed: saved.crossed?.[i].map(String),
    })),
    entries: parseGrid(saved.entries),
    notes: CELLS.map((cell) => digitsIn(saved.notes[cell])),
    rubbed: CELLS.map((cell) => digitsIn(saved.rubbed?.[cell] ?? "")),
    review: saved.review && reviewOf(saved.review),
  };
}

/**
 * @param {SavedReview} saved
 * @returns {Review}
 */
export function reviewOf({ picture, doubts, written, handwritten, scan }) {
  return {
    picture: /^data:image\/jpeg;base64,[\w+/=]+$/.test(picture) ? picture : "",
    doubts: doubts
      .map((doubt) => ({ ...doubt, cells: doubt.cells.map(parseCell), text: `${doubt.text}` }))
      .filter((doubt) => doubt.cells.length > 0),
    written: parseGrid(written),
    handwritten: handwritten.map(parseCell),
    scan,
  };
}
