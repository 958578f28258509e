/** @file The cells that a drag has taken. Going back along it lets them go. */

import { columnOf, rowOf, sorted } from "../state/cells.js";

export class Drag {
  /** The way from the first cell to the pointer. */
  #trail;
  /** @type {number[]} */
  #branches = [];
  /**
   * Let go since the last new cell.
   * @type {number[]}
   */
  #dropped = [];
  /** The cells whose middle the pointer has crossed, as it does not when it overshoots a turn. */
  #meant = new Set();

  /**
   * @param {number} first
   * @param {number[]} others which were selected before, and stay
   */
  constructor(first, others) {
    this.#trail = [first];
    this.others = others;
  }

  get tip() {
    return this.#trail[this.#trail.length - 1];
  }

  get cells() {
    return sorted([...this.others, ...this.#trail, ...this.#branches]);
  }

  /**
   * @param {number} to
   * @param {boolean} isInMiddle
   */
  move(to, isInMiddle) {
    for (const cell of straightLine(this.tip, to)) {
      this.#step(cell);
      if (cell !== to || isInMiddle) this.#meant.add(cell);
    }
    if (isInMiddle) this.#meant.add(to);
  }

  /** @param {number} cell */
  #step(cell) {
    const { tip } = this;
    if (cell === this.#trail.at(-2)) {
      this.#trail.pop();
      this.#dropped.push(tip);
      this.#branches = this.#branches.filter((other) => other !== tip);
      return;
    }
    // A T can only be drawn by going back and turning off, so then the arm that was meant stays.
    if (!this.#dropped.includes(cell)) {
      this.#branches.push(...this.#dropped.filter((other) => this.#meant.has(other)));
      this.#dropped = [];
    }
    this.#trail.push(cell);
  }
}

/**
 * The cells after `from` up to `to` if they share a row or column, as a fast drag skips some.
 * @param {number} from
 * @param {number} to
 */
export function straightLine(from, to) {
  const stride = rowOf(from) === rowOf(to) ? 1 : columnOf(from) === columnOf(to) ? 9 : 0;
  if (stride === 0) return [to];
  const length = Math.abs(to - from) / stride;
  return Array.from({ length }, (_, i) => from + (i + 1) * stride * Math.sign(to - from));
}
