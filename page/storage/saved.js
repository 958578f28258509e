/** @file A game as JSON, for the shelf and for a file. */

import { CELLS, DIGITS, gridText, nameOf, parseCell, parseGrid } from "../state/cells.js";
import { EMPTY, editsPuzzle, puzzleOf, withPuzzle } from "../state/work.js";

/** @import { Puzzle } from "../shell/api.js" */
/** @import { Tool } from "../state/store.js" */
/** @import { Review, Work } from "../state/work.js" */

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

/** A file of several saved games. */
const COLLECTION = { format: "killer-batch-games", version: 1 };

/**
 * Whether it is a saved game, or a file of several.
 * @param {string} text the whole of it, since its keys may come in any order
 */
export const isSavedGame = (text) =>
  /^\s*{/.test(text) && new RegExp(`"format"\\s*:\\s*"${FORMAT}s?"`).test(text);

/**
 * A game as JSON, without its picture.
 * @param {Game} game
 */
export function savedGame({ work, tool }) {
  const { review } = work;
  const puzzle = puzzleOf(work);
  const crossed = work.cages.map((cage) => cage.crossed ?? []);
  /** @type {Saved} */
  const saved = {
    format: FORMAT,
    version: puzzle.variant ? VERSIONS.variant : VERSIONS.plain,
    title: work.title,
    mode: editsPuzzle(tool) ? "edit" : "play",
    puzzle,
    entries: gridText(work.entries),
    notes: work.notes.map((notes) => notes.join("")),
    excluded: work.cages.map((cage) => cage.excluded.join("")),
    ...(crossed.flat().length > 0 && { crossed }),
    ...(work.rubbed.flat().length > 0 && { rubbed: work.rubbed.map((marks) => marks.join("")) }),
    review: review && {
      picture: "",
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
 * Saved games as one file. They are not opened, so those of a later release go in too.
 * @param {{ text: string, picture: string | null }[]} games
 */
export function savedGames(games) {
  const all = games.flatMap(({ text, picture }) => {
    try {
      /** @type {Saved} */
      const saved = JSON.parse(text);
      if (picture && saved.review) saved.review.picture = picture;
      return [saved];
    } catch {
      return [];
    }
  });
  return JSON.stringify({ ...COLLECTION, games: all });
}

/**
 * The text of each game in a file of several, or nothing if it is no such file.
 * @param {string} text
 * @returns {string[] | undefined}
 */
export function splitSavedGames(text) {
  try {
    const { format, version, games } = JSON.parse(text);
    if (format !== COLLECTION.format || version !== COLLECTION.version) return;
    return games.map((/** @type {Saved} */ game) => JSON.stringify(game));
  } catch {
    // `parseSavedGame` has the words for what is damaged.
    return;
  }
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
