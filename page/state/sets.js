/** @file What can fill a cage or a cell, and what any cells can total, by the rules alone. */

import { CELLS, DIGITS, total } from "./cells.js";
import { allDigits, housesOf } from "./variant.js";
import { cageAt, see } from "./work.js";

/** @import { Cage, Work } from "./work.js" */

/**
 * @typedef {(cell: number) => number[]} Options the digits that a cell may hold
 * @typedef {[least: number, most: number]} Range which is empty if the least is the greater
 */

/** @param {number[]} set */
const bitsOf = (set) => total(set.map((digit) => 1 << digit));

const ALL_SETS = Array.from({ length: 512 }, (_, bits) =>
  DIGITS.filter((digit) => (2 * bits) & (1 << digit)),
).sort();

/**
 * The sets of `count` different digits of this grid, in order; with a `sum`, those that make it.
 * @param {Work} work
 * @param {number} count
 * @param {number | null} [sum]
 */
export function setsOf({ variant }, count, sum = null) {
  return ALL_SETS.filter(
    (set) =>
      set.length === count && set[count - 1] <= variant.size && (sum ?? total(set)) === total(set),
  );
}

/**
 * A cell's own digit, or else those that it does not see.
 * @param {Work} work
 * @returns {Options}
 */
export function unseenIn(work) {
  const digitIn = (/** @type {number} */ cell) => work.givens[cell] || work.entries[cell];
  return (cell) => {
    if (digitIn(cell)) return [digitIn(cell)];
    const seen = CELLS.filter((other) => digitIn(other) && see(work, cell, other)).map(digitIn);
    return allDigits(work.variant).filter((digit) => !seen.includes(digit));
  };
}

/**
 * Each set, as bits, that fills `cells` with different digits, and what the `counted` then total.
 * @param {number[]} cells
 * @param {Options} options
 * @param {number[]} [counted]
 */
function fillings(cells, options, counted = cells) {
  /** @type {Map<number, Range>} */
  let ranges = new Map([[0, [0, 0]]]);
  for (const cell of cells) {
    const before = ranges;
    ranges = new Map();
    for (const digit of options(cell)) {
      const gain = counted.includes(cell) ? digit : 0;
      for (const [used, [least, most]] of before) {
        const bits = used | (1 << digit);
        if (bits === used) continue;
        ranges.set(bits, widest([ranges.get(bits), [least + gain, most + gain]]));
      }
    }
  }
  return ranges;
}

/**
 * The sets that fit the cage's cells, but for those that the player has ruled out.
 * @param {Work} work
 * @param {Cage} cage
 * @param {Options} [options]
 */
export function setsLeft(work, { sum, cells, excluded, crossed }, options = unseenIn(work)) {
  const fitting = fillings(cells, options);
  return setsOf(work, cells.length, sum).filter(
    (set) =>
      fitting.has(bitsOf(set)) &&
      !crossed?.includes(set.join("")) &&
      !excluded.some((digit) => set.includes(digit)),
  );
}

/**
 * The digits that an empty cell does not see, and that leave a way to fill its cage.
 * @param {Work} work
 * @param {number} cell
 */
export function candidatesAt(work, cell) {
  const cage = cageAt(work, cell);
  const unseen = unseenIn(work);
  if (!cage) return unseen(cell);
  const known = new Map(cage.cells.map((other) => [other, unseen(other)]));
  return unseen(cell).filter((digit) => {
    known.set(cell, [digit]);
    return setsLeft(work, cage, (other) => known.get(other) ?? []).length > 0;
  });
}

/**
 * Bounds on the total of `cells`, from the cages, houses, digits and pencil marks around them.
 * @param {Work} work
 * @param {number[]} cells
 * @returns {Range}
 */
export function totalRange(work, cells) {
  const unseen = CELLS.map(unseenIn(work));
  /** @type {Options} */
  const options = (cell) => {
    const marks = work.givens[cell] || work.entries[cell] ? [] : work.notes[cell];
    return unseen[cell].filter((digit) => marks.length === 0 || marks.includes(digit));
  };
  const houses = housesOf(work.variant).map((house) => house.cells);
  const houseTotal = total(allDigits(work.variant));

  /** @type {(cells: number[]) => Range} */
  const byHouses = (cells) => {
    if (cells.length === 0) return [0, 0];
    const [most] = houses.map((house) => within(cells, house)).sort((a, b) => b.length - a.length);
    return added([widest([...fillings(most, options).values()]), byHouses(without(cells, most))]);
  };
  /** @type {(cells: number[], takes: (cage: Cage) => boolean) => Range} */
  const byCages = (cells, takes) => {
    const cages = work.cages.filter(takes);
    const parts = cages.map((cage) => {
      const ranges = fillings(cage.cells, options, cells);
      return widest(setsLeft(work, cage, options).map((set) => ranges.get(bitsOf(set))));
    });
    const caged = cages.flatMap((cage) => cage.cells);
    return added([...parts, byHouses(without(cells, caged))]);
  };
  /** @type {(cells: number[]) => Range} */
  const bounds = (cells) => {
    const whole = houses.find((house) => without(house, cells).length === 0);
    return narrowest([
      byCages(cells, (cage) => within(cage.cells, cells).length > 0),
      byCages(cells, (cage) => without(cage.cells, cells).length === 0),
      ...(whole ? [added([[houseTotal, houseTotal], bounds(without(cells, whole))])] : []),
    ]);
  };
  const byTheRest = houses
    .filter((house) => without(cells, house).length === 0)
    .map((house) => bounds(without(house, cells)))
    .map(([least, most]) => /** @type {Range} */ ([houseTotal - most, houseTotal - least]));
  return narrowest([bounds(cells), ...byTheRest]);
}

/** @type {(cells: number[], others: number[]) => number[]} */
const within = (cells, others) => cells.filter((cell) => others.includes(cell));

/** @type {(cells: number[], others: number[]) => number[]} */
const without = (cells, others) => cells.filter((cell) => !others.includes(cell));

/** @type {(ranges: Range[]) => Range} */
const added = (ranges) => [total(ranges.map((it) => it[0])), total(ranges.map((it) => it[1]))];

/** @type {(ranges: (Range | undefined)[]) => Range} */
const widest = (ranges) => [
  Math.min(...ranges.map((it) => it?.[0] ?? Infinity)),
  Math.max(...ranges.map((it) => it?.[1] ?? -Infinity)),
];

/** @type {(ranges: Range[]) => Range} */
const narrowest = (ranges) => [
  Math.max(...ranges.map((it) => it[0])),
  Math.min(...ranges.map((it) => it[1])),
];
