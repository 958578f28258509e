/** @file Cells, numbered 0 to 80 in reading order, and their names. A smaller grid is the
 * top left corner. */

export const CELLS = Array.from({ length: 81 }, (_, cell) => cell);
export const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/** @param {number} cell */
export const rowOf = (cell) => Math.floor(cell / 9);

/** @param {number} cell */
export const columnOf = (cell) => cell % 9;

/**
 * The cells of a grid with this many on a side.
 * @param {number} size
 */
export const cellsOf = (size) =>
  CELLS.filter((cell) => rowOf(cell) < size && columnOf(cell) < size);

/**
 * A value for each of the 81 cells, from one for each cell of a square grid.
 * @template T
 * @param {T[]} values
 * @param {T} outside
 */
export function spread(values, outside) {
  const cells = cellsOf(Math.sqrt(values.length));
  return CELLS.map((cell) => values[cells.indexOf(cell)] ?? outside);
}

/**
 * The cell at this place, or -1 off the grid.
 * @param {number} row
 * @param {number} column
 */
export function cellAt(row, column) {
  return row >= 0 && row < 9 && column >= 0 && column < 9 ? row * 9 + column : -1;
}

/** @param {number} cell */
export const nameOf = (cell) => `r${rowOf(cell) + 1}c${columnOf(cell) + 1}`;

/** @param {string} name such as `r1c2` */
export function parseCell(name) {
  if (!/^r[1-9]c[1-9]$/.test(name)) throw new Error(`${name} is not a cell`);
  return cellAt(Number(name[1]) - 1, Number(name[3]) - 1);
}

/**
 * The names of the first few cells, for a sentence.
 * @param {number[]} cells
 */
export function listCells(cells) {
  const names = cells.map(nameOf);
  const shown = names.length > 8 ? [...names.slice(0, 6), `${names.length - 6} more`] : names;
  return new Intl.ListFormat("en-GB").format(shown);
}

/**
 * @param {string} text a character for each cell, with `.` for a blank
 * @param {number} [size]
 */
export function parseGrid(text, size = 9) {
  if (!/^[.0-9]*$/.test(text) || text.length !== size ** 2) {
    throw new Error(`a grid has ${size ** 2} cells`);
  }
  return spread(
    [...text].map((character) => Number(character) || 0),
    0,
  );
}

/**
 * @param {number[]} digits 0 for a blank
 * @param {number} [size]
 */
export const gridText = (digits, size = 9) =>
  cellsOf(size)
    .map((cell) => digits[cell] || ".")
    .join("");

/** @param {Iterable<number>} numbers */
export const sorted = (numbers) => [...new Set(numbers)].sort((a, b) => a - b);

/**
 * `numbers` without `number` if it was there, and with it if it was not.
 * @param {number[]} numbers
 * @param {number} number
 */
export function toggled(numbers, number) {
  const others = numbers.filter((other) => other !== number);
  return others.length < numbers.length ? others : sorted([...numbers, number]);
}

/** @param {number[]} numbers */
export const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
