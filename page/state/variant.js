/** @file The size of a grid, its houses and its other rules, as docs/variants.md writes them. */

import { DIGITS, cellsOf, columnOf, nameOf, parseCell, rowOf, sorted } from "./cells.js";

/**
 * @typedef {object} Variant
 * @property {number} size
 * @property {boolean} diagonals
 * @property {boolean} windoku
 * @property {number[][] | null} regions in place of boxes; while they are edited, of any size
 * @property {number[][]} extras the other houses
 * @property {Move[]} moves by which no two cells apart hold the same digit
 * @property {Sign[]} signs
 *
 * @typedef {"knight" | "king"} Move
 *
 * @typedef {object} Sign
 * @property {number[]} cells the two that it names, in reading order
 * @property {string} symbol how the first side compares with the second: <, >, =, <= or >=
 * @property {boolean} ofCages whether the sides are the totals of the cells' cages
 */

/** @type {Variant} */
export const PLAIN = {
  size: 9,
  diagonals: false,
  windoku: false,
  regions: null,
  extras: [],
  moves: [],
  signs: [],
};

/** @type {Move[]} */
export const MOVES = ["knight", "king"];

/** The sizes that have boxes; the others need regions from the start. */
export const BOXED_SIZES = [4, 6, 8, 9];

export const WINDOWS = [10, 14, 46, 50].map((first) => cellsOf(3).map((cell) => first + cell));

/**
 * The cells of the grid, parted by their `label`.
 * @param {number} size
 * @param {(cell: number, place: number) => unknown} label
 */
function parted(size, label) {
  const cells = cellsOf(size);
  const labels = cells.map(label);
  return [...new Set(labels)].map((wanted) => cells.filter((_, i) => labels[i] === wanted));
}

/**
 * The boxes or the regions.
 * @param {Variant} variant
 */
export function blocksOf({ size, regions }) {
  const high = size === 9 ? 3 : 2;
  const box = (/** @type {number} */ cell) =>
    `${[rowOf(cell) / high, (columnOf(cell) * high) / size].map(Math.floor)}`;
  return regions ?? parted(size, box);
}

/** @type {WeakMap<Variant, { name: string, cells: number[] }[]>} */
const knownHouses = new WeakMap();

/** @param {Variant} variant */
export function housesOf(variant) {
  const { size, diagonals, windoku, extras } = variant;
  const diagonal = (/** @type {number} */ first, /** @type {number} */ step) =>
    Array.from({ length: size }, (_, i) => first + i * step);
  /** @type {(noun: string, houses: number[][]) => { name: string, cells: number[] }[]} */
  const numbered = (noun, houses) =>
    houses.map((cells, i) => ({ name: `${noun} ${i + 1}`, cells }));
  /** @type {typeof numbered} */
  const placed = (noun, houses) =>
    houses.map((cells) => ({ name: `the ${noun} at ${nameOf(cells[0])}`, cells }));
  const houses = knownHouses.get(variant) ?? [
    ...numbered("row", parted(size, rowOf)),
    ...numbered("column", parted(size, columnOf)),
    ...(variant.regions ? placed("region", variant.regions) : numbered("box", blocksOf(variant))),
    ...placed("diagonal", diagonals ? [diagonal(0, 10), diagonal(size - 1, 8)] : []),
    ...placed("window", windoku ? WINDOWS : []),
    ...placed("house", extras),
  ];
  knownHouses.set(variant, houses);
  return houses;
}

/**
 * @param {Variant} variant
 * @param {number} one
 * @param {number} other
 */
export function shareHouse(variant, one, other) {
  return housesOf(variant).some(({ cells }) => cells.includes(one) && cells.includes(other));
}

/**
 * The barred move by which two cells are apart, if there is one.
 * @param {Variant} variant
 * @param {number} one
 * @param {number} other
 */
export function moveBetween({ moves }, one, other) {
  const [down, across] = [rowOf, columnOf].map((lineOf) => Math.abs(lineOf(one) - lineOf(other)));
  const isApart = { knight: down * across === 2, king: Math.max(down, across) === 1 };
  return moves.find((move) => isApart[move]);
}

/** @param {Variant} variant */
export const allDigits = ({ size }) => DIGITS.slice(0, size);

/**
 * The regions that have too many cells or too few.
 * @param {Variant} variant
 */
export const misfits = ({ size, regions }) =>
  regions?.filter(({ length }) => length !== size) ?? [];

/**
 * Makes `cells` a region, taking them from the boxes or regions that they were in.
 * @param {Variant} variant
 * @param {number[]} cells
 * @returns {Variant}
 */
export function withRegion(variant, cells) {
  const blocks = blocksOf(variant);
  const label = (/** @type {number} */ cell) =>
    cells.includes(cell) || blocks.find((block) => block.includes(cell));
  return { ...variant, regions: parted(variant.size, label) };
}

/**
 * Each rule that a variant adds and could do without: its cells, and the variant that lacks it.
 * @param {Variant} variant
 * @returns {{ name: string, cells: number[], without: Variant }[]}
 */
export function rulesOf(variant) {
  const { size, diagonals, windoku, regions, extras, moves } = variant;
  const shared = (/** @type {Variant} */ other) => housesOf(other).map(({ cells }) => `${cells}`);
  /** @type {(name: string, change: Partial<Variant>) => ReturnType<typeof rulesOf>[number]} */
  const rule = (name, change) => {
    const without = { ...variant, ...change };
    const lost = housesOf(variant).filter(({ cells }) => !shared(without).includes(`${cells}`));
    return { name, cells: sorted(lost.flatMap(({ cells }) => cells)), without };
  };
  return [
    ...extras.map((house) =>
      rule(`the house at ${nameOf(house[0])}`, { extras: extras.filter((it) => it !== house) }),
    ),
    ...(diagonals ? [rule("the diagonals", { diagonals: false })] : []),
    ...(windoku ? [rule("the windows", { windoku: false })] : []),
    ...(regions && BOXED_SIZES.includes(size) ? [rule("the regions", { regions: null })] : []),
    ...moves.map((move) => ({
      ...rule(`the anti-${move} rule`, { moves: moves.filter((it) => it !== move) }),
      cells: cellsOf(size),
    })),
  ];
}

/** @param {Sign} sign */
export const signText = ({ cells, symbol, ofCages }) =>
  cells.map((cell) => (ofCages ? `sum(${nameOf(cell)})` : nameOf(cell))).join(symbol);

/** @param {Variant} variant */
export function variantText({ size, diagonals, windoku, regions, extras, moves, signs }) {
  const letter = (/** @type {number} */ cell) =>
    String.fromCharCode(65 + (regions?.findIndex((region) => region.includes(cell)) ?? 0));
  const items = [
    size < 9 && `${size}x${size}`,
    diagonals && "diagonals",
    windoku && "windoku",
    regions && `jigsaw:${cellsOf(size).map(letter).join("")}`,
    ...extras.map((house) => `house:${house.map(nameOf).join(" ")}`),
    ...moves.map((move) => `anti-${move}`),
    ...signs.map(signText),
  ];
  return items.filter(Boolean).join(";");
}

/**
 * The inverse of `variantText`. Any other rule is an error, and never passed over.
 * @param {string} text
 */
export function parseVariant(text) {
  const variant = { ...PLAIN };
  for (const [name, value] of text
    .split(";")
    .filter(Boolean)
    .map((item) => item.split(":"))) {
    const move = MOVES.find((move) => name === `anti-${move}`);
    const sign = parseSign(name);
    if (move) variant.moves = [...variant.moves, move];
    else if (sign) variant.signs = [...variant.signs, sign];
    else if (/^([4-9])x\1$/.test(name)) variant.size = Number(name[0]);
    else if (name === "diagonals" || name === "windoku") variant[name] = true;
    else if (name === "jigsaw") variant.regions = parted(variant.size, (_, place) => value[place]);
    else if (name === "house")
      variant.extras = [...variant.extras, sorted(value.split(" ").map(parseCell))];
    else throw new Error(`${name} is not a rule`);
  }
  return variant;
}

/**
 * The inverse of `signText`.
 * @param {string} text
 * @returns {Sign | undefined}
 */
function parseSign(text) {
  const ofCages = /^sum\((r\dc\d)\)([<>]=?|=)sum\((r\dc\d)\)$/.exec(text);
  const [, first, symbol, second] = ofCages ?? /^(r\dc\d)([<>])(r\dc\d)$/.exec(text) ?? [];
  return symbol ? { cells: [first, second].map(parseCell), symbol, ofCages: !!ofCages } : undefined;
}
