/** @file What the greater-than signs of a puzzle compare, and where they stand. */

import { columnOf, nameOf, rowOf, total } from "./cells.js";

/** @import { Sign } from "./variant.js" */
/** @import { Work } from "./work.js" */

/**
 * Each symbol in words, and the signs of the differences that it allows.
 * @type {Record<string, { words: string, allows: number[] }>}
 */
const SYMBOLS = {
  "<": { words: "less than", allows: [-1] },
  ">": { words: "greater than", allows: [1] },
  "=": { words: "equal to", allows: [0] },
  "<=": { words: "no greater than", allows: [-1, 0] },
  ">=": { words: "no less than", allows: [0, 1] },
};

/**
 * The cells of each side. One whose cage is missing has none.
 * @param {Work} work
 * @param {Sign} sign
 */
export function sidesOf({ cages }, { cells, ofCages }) {
  return cells.map((cell) =>
    ofCages ? (cages.find((cage) => cage.cells.includes(cell))?.cells ?? []) : [cell],
  );
}

/**
 * Whether the sign has two sides.
 * @param {Work} work
 * @param {Sign} sign
 */
export function isWhole(work, sign) {
  const [first, second] = sidesOf(work, sign);
  return first.length > 0 && second.length > 0 && first[0] !== second[0];
}

/**
 * Whether a sign compares the total of the cage of these cells.
 * @param {Work} work
 * @param {number[]} cells
 */
export const isCompared = ({ variant }, cells) =>
  variant.signs.some((sign) => sign.ofCages && sign.cells.some((cell) => cells.includes(cell)));

/**
 * `work` without the signs that have lost a side since `before`.
 * @param {Work} work
 * @param {Work} before
 * @returns {Work}
 */
export function withoutLostSigns(work, before) {
  const { variant } = work;
  const signs = variant.signs.filter((sign) => isWhole(work, sign) || !isWhole(before, sign));
  return signs.length < variant.signs.length ? { ...work, variant: { ...variant, signs } } : work;
}

/**
 * Such as `r1c1 must be less than r1c2`.
 * @param {Sign} sign
 */
export function signWords({ cells, symbol, ofCages }) {
  const [first, second] = cells.map((cell) => `${ofCages ? "the cage at " : ""}${nameOf(cell)}`);
  return `${first} must be ${SYMBOLS[symbol].words} ${second}`;
}

/**
 * Each sign that the digits break. A side counts once it is full, or has its sum stated.
 * @param {Work} work
 * @param {number[]} digits
 */
export function brokenSigns(work, digits) {
  const totalOf = (/** @type {number[]} */ side) =>
    side.every((cell) => digits[cell])
      ? total(side.map((cell) => digits[cell]))
      : (work.cages.find((cage) => `${cage.cells}` === `${side}`)?.sum ?? null);
  return work.variant.signs.flatMap((sign) => {
    const sides = sidesOf(work, sign);
    const [first, second] = sides.map(totalOf);
    if (!isWhole(work, sign) || first === null || second === null) return [];
    if (SYMBOLS[sign.symbol].allows.includes(Math.sign(first - second))) return [];
    return [{ cells: sides.flat().filter((cell) => digits[cell]), text: signWords(sign) }];
  });
}

/**
 * Each sign with the wall that it stands on, as a cell of each side: the wall that it names if that
 * is free, or else another. It has none if no wall is left between its sides.
 * @param {Work} work
 * @returns {{ sign: Sign, wall: number[] | undefined }[]}
 */
export function placedSigns(work) {
  const taken = new Set();
  const isFree = (/** @type {number[]} */ [one, other]) =>
    Math.abs(rowOf(one) - rowOf(other)) + Math.abs(columnOf(one) - columnOf(other)) === 1 &&
    !taken.has(`${[one, other]}`) &&
    !taken.has(`${[other, one]}`);
  // A sign between cells has only one wall to choose from.
  const signs = work.variant.signs.toSorted((a, b) => Number(a.ofCages) - Number(b.ofCages));
  return signs.map((sign) => {
    const [first, second] = sidesOf(work, sign);
    const walls = first.flatMap((one) => second.map((other) => [one, other]));
    const wall = [sign.cells, ...walls].find(isFree);
    taken.add(`${wall}`);
    return { sign, wall };
  });
}
