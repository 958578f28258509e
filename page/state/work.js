/** @file A puzzle with the player's work on it, and the edits to it. An edit returns a new value. */

import { CELLS, cellsOf, gridText, nameOf, parseCell, parseGrid, sorted, total } from "./cells.js";
import { brokenSigns, withoutLostSigns } from "./signs.js";
import { PLAIN, housesOf, moveBetween, parseVariant, shareHouse, variantText } from "./variant.js";

/**
 * @typedef {object} Cage
 * @property {number | null} sum
 * @property {number[]} cells in reading order
 * @property {number[]} excluded the digits that the player has ruled out
 * @property {string[]} [crossed] the combinations that the player has crossed out, such as `127`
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
 * @property {number[][]} rubbed the marks that the player's digits rule out, kept to come back
 * @property {Review | null} review
 */

/** @import { Puzzle } from "../shell/api.js" */
/** @import { Tool } from "./store.js" */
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
  rubbed: CELLS.map(() => []),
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
    return { excluded: [], ...cageOf(work, cells), sum, cells };
  });
  return { ...work, variant, givens, cages: cages.filter((cage) => cage.cells.length > 0) };
}

/**
 * `work` on a grid of another size, without what has no place there.
 * @param {Work} work
 * @param {number} size
 * @returns {Work}
 */
export function withSize(work, size) {
  const { title, variant, givens, cages } = work;
  const cells = cellsOf(size);
  const signs = variant.signs.filter((sign) => sign.cells.every((cell) => cells.includes(cell)));
  const resized = {
    ...EMPTY,
    title,
    variant: { ...PLAIN, size, diagonals: variant.diagonals, moves: variant.moves, signs },
    givens: givens.map((digit, cell) => (cells.includes(cell) && digit <= size ? digit : 0)),
    cages: cages.filter((cage) => cage.cells.every((cell) => cells.includes(cell))),
  };
  return withoutLostSigns(resized, work);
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
export const titleOf = (work) => work.title || (work.review ? "Scan" : "Puzzle");

/** @param {Work} work */
export const hasClues = (work) =>
  work.cages.length > 0 || work.givens.some(Boolean) || work.variant.signs.length > 0;

/**
 * Whether the player has put anything into the grid, or ruled anything out.
 * @param {Work} work
 */
export const hasPlay = ({ entries, notes, cages }) =>
  entries.some(Boolean) ||
  notes.flat().length > 0 ||
  cages.some(({ excluded, crossed }) => excluded.length > 0 || !!crossed?.length);

/**
 * The puzzle alone, as it was before any play.
 * @param {Work} work
 * @returns {Work}
 */
export function withoutPlay({ title, variant, givens, cages, review }) {
  const bare = cages.map(({ sum, cells }) => ({ sum, cells, excluded: [] }));
  return { ...EMPTY, title, variant, givens, cages: bare, review };
}

/** @param {Work} work */
export const isBlank = (work) => !hasClues(work) && !hasPlay(work) && !variantText(work.variant);

/** @param {Tool} tool */
export const editsPuzzle = (tool) => tool === "cages" || tool === "givens";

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
 * Whether every cell is in a cage with a sum. Until then a puzzle may be only half entered.
 * @param {Work} work
 */
export const isFullyCaged = (work) =>
  uncovered(work).length === 0 && work.cages.every((cage) => cage.sum !== null);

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
export function see(work, one, other) {
  return (
    one !== other &&
    (shareHouse(work.variant, one, other) ||
      !!moveBetween(work.variant, one, other) ||
      !!cageAt(work, one)?.cells.includes(other))
  );
}

/**
 * Each rule that the digits break in plain sight.
 * @param {Work} work
 * @returns {{ cells: number[], text: string }[]}
 */
export function brokenRules(work) {
  const digits = digitsOf(work);
  const cages = work.cages.map((it) => ({ ...it, name: `the cage at ${nameOf(it.cells[0])}` }));
  const repeats = [...cages, ...housesOf(work.variant)].flatMap(({ name, cells }) =>
    sorted(cells.map((cell) => digits[cell]).filter(Boolean))
      .map((digit) => ({
        cells: cells.filter((cell) => digits[cell] === digit),
        text: `${name} has more than one ${digit}`,
      }))
      .filter(({ cells }) => cells.length > 1),
  );
  const missed = cages.flatMap(({ name, sum, cells }) => {
    const held = cells.filter((cell) => digits[cell]);
    const made = total(held.map((cell) => digits[cell]));
    const isFull = held.length === cells.length;
    if (sum === null || (isFull ? made === sum : made < sum)) return [];
    const fault = isFull
      ? `totals ${made}, not ${sum}`
      : `is not full, and already makes ${made} of its ${sum}`;
    return [{ cells: held, text: `${name} ${fault}` }];
  });
  return [
    ...repeats,
    ...repeatsByMoves(work.variant, digits),
    ...missed,
    ...brokenSigns(work, digits),
  ];
}

/**
 * @param {Variant} variant
 * @param {number[]} digits
 */
function repeatsByMoves(variant, digits) {
  const filled = variant.moves.length > 0 ? CELLS.filter((cell) => digits[cell]) : [];
  return filled.flatMap((one) =>
    filled.flatMap((other) => {
      const move = one < other && digits[one] === digits[other] && moveBetween(variant, one, other);
      const both = `the ${digits[one]}s in ${nameOf(one)} and ${nameOf(other)}`;
      return move ? [{ cells: [one, other], text: `${both} are a ${move}'s move apart` }] : [];
    }),
  );
}

/**
 * The cells whose digit repeats, breaks a sign, or is in a cage that misses its sum.
 * @param {Work} work
 */
export const clashes = (work) => sorted(brokenRules(work).flatMap((rule) => rule.cells));

/** @param {Work} work */
export function isFull(work) {
  const { size } = work.variant;
  const digits = digitsOf(work);
  return cellsOf(size).every((cell) => digits[cell] > 0 && digits[cell] <= size);
}

/** @param {Work} work */
export const isSolved = (work) => isFull(work) && clashes(work).length === 0;

/**
 * The cells of the sums and givens that `work` has changed, and of the rules that it has added.
 * A new clue is not among them: the last to be typed is no likelier to be wrong than the first.
 * @param {Work} work
 * @param {Work} before
 */
export function editedCells(work, before) {
  const cages = work.cages.filter(({ sum, cells }) => (cageOf(before, cells)?.sum ?? sum) !== sum);
  const givens = CELLS.filter((cell) => ![0, work.givens[cell]].includes(before.givens[cell]));
  const known = housesOf(before.variant).map(({ cells }) => `${cells}`);
  const houses = housesOf(work.variant).filter(({ cells }) => !known.includes(`${cells}`));
  const hasNewMove = work.variant.moves.some((move) => !before.variant.moves.includes(move));
  if (hasNewMove) return CELLS;
  return [...[...cages, ...houses].flatMap(({ cells }) => cells), ...givens];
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
  const cages = [...others, { excluded: [], ...same, sum, cells }];
  cages.sort((a, b) => a.cells[0] - b.cells[0]);
  return settle(
    withoutLostSigns({ ...work, cages }, work),
    same ? ["sum"] : ["sum", "wall"],
    cells,
  );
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
    withoutLostSigns({ ...work, cages }, work),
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
 * The player's digit in `cell`, whether it is kept or still to be asked about; 0 for none.
 * @param {Work} work
 * @param {number} cell
 */
export const ownDigit = (work, cell) => work.entries[cell] || work.review?.written[cell] || 0;

/**
 * Makes the large digits in `cells` givens, or else the player's.
 * @param {Work} work
 * @param {number[]} cells
 * @param {boolean} arePrinted
 */
export function withOwner(work, cells, arePrinted) {
  let changed = work;
  for (const cell of cells) {
    const digit = arePrinted ? ownDigit(work, cell) : work.givens[cell];
    if (!digit) continue;
    changed = withGiven(changed, [cell], arePrinted ? digit : 0);
    if (!arePrinted) changed = { ...changed, entries: changed.entries.with(cell, digit) };
  }
  return changed;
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
export function replaced(values, cells, change) {
  return values.map((value, cell) => (cells.includes(cell) ? change(value, cell) : value));
}
