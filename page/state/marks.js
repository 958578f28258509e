/** @file Edits to the player's digits and pencil marks. An edit returns a new value. */

import { CELLS, cellsOf, sorted } from "./cells.js";
import { candidatesAt, unseenIn } from "./sets.js";
import { BLANKS, replaced, see } from "./work.js";

/** @import { Work } from "./work.js" */

/**
 * Writes in the player's digit, and rubs it out of the pencil marks that it rules out. The marks
 * that the cell's last digit ruled out come back.
 * @param {Work} work
 * @param {number[]} cells
 * @param {number} digit 0 to erase
 * @returns {Work}
 */
export function withEntry(work, cells, digit) {
  const open = cells.filter((cell) => !work.givens[cell]);
  const erased = withErased(work, open);
  const losers = CELLS.filter(
    (other) => erased.notes[other].includes(digit) && open.some((cell) => see(work, cell, other)),
  );
  return {
    ...erased,
    entries: replaced(work.entries, open, () => digit),
    notes: replaced(erased.notes, losers, (notes) => notes.filter((note) => note !== digit)),
    rubbed: replaced(erased.rubbed, losers, (rubbed) => sorted([...rubbed, digit])),
  };
}

/**
 * @param {Work} work
 * @param {number[]} cells
 * @returns {Work}
 */
function withErased(work, cells) {
  const filled = cells.filter((cell) => work.entries[cell]);
  if (filled.length === 0) return work;
  const erased = { ...work, entries: replaced(work.entries, filled, () => 0) };
  const back = work.rubbed.map((rubbed, cell) => {
    if (rubbed.length === 0) return [];
    const bare = { ...work, entries: erased.entries.with(cell, 0) };
    const unblocked = filled.filter((it) => see(work, it, cell)).map((it) => work.entries[it]);
    const free = [...unblocked, ...candidatesAt(bare, cell)];
    return unseenIn(bare)(cell).filter((digit) => rubbed.includes(digit) && free.includes(digit));
  });
  return {
    ...erased,
    notes: work.notes.map((notes, cell) => sorted([...notes, ...back[cell]])),
    rubbed: work.rubbed.map((rubbed, cell) => rubbed.filter((it) => !back[cell].includes(it))),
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
 * Changes pencil marks. Into a cell that is left with none, none will come back.
 * @param {Work} work
 * @param {number[]} cells
 * @param {(notes: number[], cell: number) => number[]} change
 * @returns {Work}
 */
export function withNotes(work, cells, change) {
  const notes = replaced(work.notes, cells, change);
  const rubbed = replaced(work.rubbed, cells, (rubbed, cell) =>
    rubbed.filter((digit) => notes[cell].length > 0 && !notes[cell].includes(digit)),
  );
  return { ...work, notes, rubbed };
}

/**
 * Pencils the candidates into every empty cell. Marks that are there already are only narrowed.
 * @param {Work} work
 * @returns {Work}
 */
export function withCandidates(work) {
  const unplayed = { ...work, entries: BLANKS };
  const [notes, rubbed] = [[...work.notes], [...work.rubbed]];
  for (const cell of cellsOf(work.variant.size)) {
    if (work.givens[cell] || work.entries[cell]) continue;
    const possible = candidatesAt(unplayed, cell);
    const before = notes[cell].length > 0 ? notes[cell] : possible;
    const left = candidatesAt(work, cell).filter((digit) => before.includes(digit));
    if (left.length === 0) continue;
    // What only the player's digits rule out comes back when they are erased.
    const lost = before.filter((digit) => possible.includes(digit) && !left.includes(digit));
    notes[cell] = left;
    rubbed[cell] = sorted([...rubbed[cell], ...lost]).filter((digit) => !left.includes(digit));
  }
  return { ...work, notes, rubbed };
}
