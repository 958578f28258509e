/** @file A puzzle with the player's work on it, and the edits to it. An edit returns a new value. */

import { CELLS, cellsOf, gridText, nameOf, parseCell, parseGrid, sorted, total } from "./cells.js";
import { PLAIN, parseVariant, shareHouse, variantText } from "./variant.js";

/**
 * @typedef {object} Cage
 * @property {number | null} sum
 * @property {number[]} cells in reading order
 * @property {number[]} excluded the digits that the player has ruled out
 *
 * @typedef {object} Doubt
 * @property {string} kind `sum`, `wall` or `digit`
 * @property {number[]} cells
 * @property {string} text
 *
 * @typedef {object} Review what came with a scan
 * @property {string} picture a data URL, or nothing if the browser had no room for it
 * @property {Doubt[]} doubts
 * @property {number[]} written the large digits that the player has yet to keep or drop
 * @property {number[]} handwritten the cells where those were written by hand
 * @property {any} [scan] any JSON that scanning wants kept with the game, such as corners and
 *   warnings. It is saved as it is, like any further field of a doubt; see also `keepPhoto`
 *
 * @typedef {object} Work
 * @property {string} title
 * @property {Variant} variant
 * @property {number[]} givens a digit for each cell, 0 for none
 * @property {Cage[]} cages
 * @property {number[]} entries the player's digits
 * @property {number[][]} notes the player's pencil marks
 * @property {Review | null} review
 */

/** @import { Puzzle } from "./api.js" */
/** @import { Variant } from "./variant.js" */

export const BLANKS = CELLS.map(() => 0);

/** @type {Work} */
export const EMPTY = {
  title: "",
  variant: PLAIN,
  givens: BLANKS,
  cages: [],
  entries: BLANKS,
  notes: CELLS.map(() => []),
  review: null,
};

/**
 * `work` with the variant, givens and cages of `puzzle`.
 * @param {Work} work
 * @param {Puzzle} puzzle
 * @returns {Work}
 */
export function withPuzzle(work, puzzle) {
  const variant = parseVariant(puzzle.variant ?? "");
  const givens = parseGrid(puzzle.givens, variant.size);
  const cages = puzzle.cages.map(({ sum, cells: names }) => {
    const cells = sorted(names.map(parseCell));
    return { sum, cells, excluded: cageOf(work, cells)?.excluded ?? [] };
  });
  return { ...work, variant, givens, cages: cages.filter((cage) => cage.cells.length > 0) };
}

/**
 * `work` on a grid of another size, without what has no place there.
 * @param {Work} work
 * @param {number} size
 * @returns {Work}
 */
export function withSize({ title, variant, givens, cages }, size) {
  const cells = cellsOf(size);
  return {
    ...EMPTY,
    title,
    variant: { ...PLAIN, size, diagonals: variant.diagonals },
    givens: givens.map((digit, cell) => (cells.includes(cell) && digit <= size ? digit : 0)),
    cages: cages.filter((cage) => cage.cells.every((cell) => cells.includes(cell))),
  };
}

/**
 * @param {Work} work
 * @returns {Puzzle}
 */
export function puzzleOf({ variant, givens, cages }) {
  const rules = variantText(variant);
  return {
    ...(rules && { variant: rules }),
    givens: gridText(givens, variant.size),
    cages: cages.map(({ sum, cells }) => ({ sum, cells: cells.map(nameOf) })),
  };
}

/** @param {Work} work */
export const hasClues = (work) => work.cages.length > 0 || work.givens.some(Boolean);

/** @param {Work} work */
export const isBlank = (work) => !hasClues(work) && !variantText(work.variant);

/**
 * The digit in each cell, given or entered.
 * @param {Work} work
 */
export const digitsOf = (work) => CELLS.map((cell) => work.givens[cell] || work.entries[cell]);

/**
 * @param {Work} work
 * @param {number} cell
 */
export const cageAt = (work, cell) => work.cages.find((cage) => cage.cells.includes(cell));

/**
 * The cage of exactly these cells.
 * @param {Work} work
 * @param {number[]} cells in reading order
 */
export const cageOf = (work, cells) => work.cages.find((cage) => `${cage.cells}` === `${cells}`);

/** @param {Work} work */
export const uncovered = (work) => cellsOf(work.variant.size).filter((cell) => !cageAt(work, cell));

/**
 * The least and the greatest sum of `count` different digits.
 * @param {Variant} variant
 * @param {number} count
 */
export function sumRange({ size }, count) {
  return [(count * (count + 1)) / 2, (count * (2 * size + 1 - count)) / 2];
}

/**
 * The cages whose size and sum no digits have.
 * @param {Work} work
 */
export function impossibleCages({ variant, cages }) {
  return cages.filter(({ sum, cells }) => {
    const [least, most] = sumRange(variant, cells.length);
    return cells.length > variant.size || (sum !== null && (sum < least || sum > most));
  });
}

/**
 * Whether two cells must hold different digits.
 * @param {Work} work
 * @param {number} one
 * @param {number} other
 */
function see(work, one, other) {
  return (
    one !== other &&
    (shareHouse(work.variant, one, other) || !!cageAt(work, one)?.cells.includes(other))
  );
}

/**
 * The cells whose digit repeats, or is in a cage that misses its sum.
 * @param {Work} work
 */
export function clashes(work) {
  const digits = digitsOf(work);
  const filled = CELLS.filter((cell) => digits[cell]);
  const repeats = filled.filter((cell) =>
    filled.some((other) => digits[other] === digits[cell] && see(work, cell, other)),
  );
  const missed = work.cages.flatMap(({ sum, cells }) => {
    const held = cells.filter((cell) => digits[cell]);
    const made = total(held.map((cell) => digits[cell]));
    return sum !== null && (held.length === cells.length ? made !== sum : made >= sum) ? held : [];
  });
  return sorted([...repeats, ...missed]);
}

/** @param {Work} work */
export function isSolved(work) {
  const { size } = work.variant;
  const digits = digitsOf(work);
  const isFull = cellsOf(size).every((cell) => digits[cell] > 0 && digits[cell] <= size);
  return isFull && clashes(work).length === 0;
}

/**
 * Makes `cells` a cage, taking them from the cages that they were in.
 * @param {Work} work
 * @param {number[]} cells in reading order
 * @param {number | null} sum
 */
export function withCage(work, cells, sum) {
  const same = cageOf(work, cells);
  const others = work.cages
    .map((cage) => ({ ...cage, cells: cage.cells.filter((cell) => !cells.includes(cell)) }))
    .filter((cage) => cage.cells.length > 0);
  const cages = [...others, { sum, cells, excluded: same?.excluded ?? [] }];
  cages.sort((a, b) => a.cells[0] - b.cells[0]);
  return settle({ ...work, cages }, same ? ["sum"] : ["sum", "wall"], cells);
}

/**
 * Removes the cages that hold any of `cells`.
 * @param {Work} work
 * @param {number[]} cells
 */
export function withoutCages(work, cells) {
  const gone = work.cages.filter((cage) => cage.cells.some((cell) => cells.includes(cell)));
  const cages = work.cages.filter((cage) => !gone.includes(cage));
  return settle(
    { ...work, cages },
    ["sum", "wall"],
    gone.flatMap((cage) => cage.cells),
  );
}

/**
 * @param {Work} work
 * @param {number[]} cells
 * @param {number} digit 0 to erase
 */
export function withGiven(work, cells, digit) {
  const givens = replaced(work.givens, cells, () => digit);
  const entries = digit ? replaced(work.entries, cells, () => 0) : work.entries;
  const review = work.review && {
    ...work.review,
    written: replaced(work.review.written, cells, () => 0),
  };
  return settle({ ...work, givens, entries, review }, ["digit"], cells);
}

/**
 * Whether the digit in `cell` was read from handwriting, and so must not become a given.
 * @param {Work} work
 * @param {number} cell
 */
export function isHandwritten({ review, entries }, cell) {
  return !!review?.handwritten.includes(cell) && review.written[cell] + entries[cell] > 0;
}

/**
 * Corrects a digit that was read from handwriting.
 * @param {Work} work
 * @param {number} cell
 * @param {number} digit 0 to erase
 */
export function withHandwriting(work, cell, digit) {
  const correct = (/** @type {number[]} */ digits) =>
    replaced(digits, [cell], (old) => old && digit);
  const review = work.review && { ...work.review, written: correct(work.review.written) };
  return settle({ ...work, entries: correct(work.entries), review }, ["digit"], [cell]);
}

/**
 * Writes in the player's digit, and rubs it out of the pencil marks that it rules out.
 * @param {Work} work
 * @param {number[]} cells
 * @param {number} digit 0 to erase
 * @returns {Work}
 */
export function withEntry(work, cells, digit) {
  const open = cells.filter((cell) => !work.givens[cell]);
  const seen = CELLS.filter((other) => open.some((cell) => see(work, cell, other)));
  return {
    ...work,
    entries: replaced(work.entries, open, () => digit),
    notes: replaced(work.notes, seen, (notes) => notes.filter((note) => note !== digit)),
  };
}

/**
 * Pencils `digit` in the empty ones of `cells`, or rubs it out if they all have it.
 * @param {Work} work
 * @param {number[]} cells
 * @param {number} digit
 */
export function withNote(work, cells, digit) {
  const open = cells.filter((cell) => !work.givens[cell] && !work.entries[cell]);
  const rubOut = open.every((cell) => work.notes[cell].includes(digit));
  return withNotes(work, open, (notes) =>
    rubOut ? notes.filter((note) => note !== digit) : sorted([...notes, digit]),
  );
}

/**
 * @param {Work} work
 * @param {number[]} cells
 * @param {(notes: number[], cell: number) => number[]} change
 * @returns {Work}
 */
export function withNotes(work, cells, change) {
  return { ...work, notes: replaced(work.notes, cells, change) };
}

/**
 * Drops the doubts of these kinds about any of `cells`.
 * @param {Work} work
 * @param {string[]} kinds
 * @param {number[]} cells
 * @returns {Work}
 */
export function settle(work, kinds, cells) {
  if (!work.review) return work;
  const doubts = work.review.doubts.filter(
    (doubt) => !kinds.includes(doubt.kind) || !doubt.cells.some((cell) => cells.includes(cell)),
  );
  return { ...work, review: { ...work.review, doubts } };
}

/**
 * @template T
 * @param {T[]} values one for each cell
 * @param {number[]} cells
 * @param {(value: T, cell: number) => T} change
 */
function replaced(values, cells, change) {
  return values.map((value, cell) => (cells.includes(cell) ? change(value, cell) : value));
}
