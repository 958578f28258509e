/** @file A puzzle in a few words, for the lists in which one is picked. */

import * as api from "../shell/api.js";
import { make } from "../shell/dom.js";
import { hasClues, puzzleOf } from "../state/work.js";

/** @import { Work } from "../state/work.js" */

/**
 * The grade of each puzzle that has been listed, or nothing if it has none.
 * @type {Map<string, string>}
 */
const grades = new Map();
/** @type {WeakMap<Element, Work>} */
const listed = new WeakMap();
let queue = Promise.resolve();

/** A list may be long, so only the puzzles that come into view are rated, and one at a time. */
const viewer = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    viewer.unobserve(target);
    queue = queue.then(() => addGrade(target));
  }
});

/**
 * The puzzle's size, kind and rules, as in `6 by 6 killer, diagonals`. Its grade follows.
 * @param {Work} work
 */
export function summaryOf(work) {
  const { size, diagonals, windoku, regions, extras, moves, signs } = work.variant;
  const words = [
    `${size} by ${size} ${work.cages.length > 0 ? "killer" : "sudoku"}`,
    regions && "jigsaw",
    diagonals && "diagonals",
    windoku && "windoku",
    extras.length > 0 && "extra houses",
    ...moves.map((move) => `anti-${move}`),
    signs.length > 0 && "greater-than",
  ];
  const summary = make("small", {}, words.filter(Boolean).join(", "));
  listed.set(summary, work);
  if (hasClues(work)) viewer.observe(summary);
  return summary;
}

/** @param {Element} summary */
async function addGrade(summary) {
  const work = listed.get(summary);
  if (!work || !summary.closest("dialog[open]")) return;
  const puzzle = puzzleOf(work);
  const key = JSON.stringify(puzzle);
  // A list is of use without its grades, so a failure here is not worth a word.
  const verdict = grades.has(key) ? null : await api.check(puzzle).catch(() => null);
  if (verdict) grades.set(key, verdict.grade ?? "");
  if (grades.get(key)) summary.append(` · ${grades.get(key)}`);
}
