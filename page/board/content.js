/** @file What stands in a cell: a large digit or small ones, the player's own or a hint's. */

import { make } from "../shell/dom.js";
import { sorted } from "../state/cells.js";
import { hintPage, isEditing, state } from "../state/store.js";
import { isFullyCaged, see } from "../state/work.js";

/** @import { Page } from "../state/story.js" */

/** @typedef {{ look: string, shown: Node | string, spoken: string }} Content */

/**
 * @param {number} cell
 * @returns {Content}
 */
export function contentOf(cell) {
  const { givens, entries, review } = state.work;
  const page = hintPage();
  /** @type {(look: string, what: string, digit: number | string) => Content} */
  const large = (look, what, digit) => ({ look, shown: `${digit}`, spoken: `${what} ${digit}` });
  const answers = [...new Set(state.solutions?.map((solution) => solution[cell]))];
  const answer = answers[0] ?? page?.placed.get(cell);
  const supposed = page?.supposed.get(cell);

  if (givens[cell]) return large("given", "given", givens[cell]);
  if (answers.length > 1) return large("revealed either", "either", answers.join("/"));
  if (answer && answer !== entries[cell]) return large("revealed", "answer", answer);
  if (entries[cell]) return large("entry", "your", entries[cell]);
  if (supposed) return large("supposed", "supposed", supposed);
  if (page?.marks.has(cell)) return hinted(cell, page);
  if (review?.written[cell]) return large("unsettled", "written in", review.written[cell]);
  if (isEditing() && state.candidates) return possible(cell, state.candidates.digits[cell]);

  const ruledOut = [...(page?.supposed ?? []), ...(page?.placed ?? [])]
    .filter(([other]) => see(state.work, cell, other))
    .map(([, digit]) => digit);
  const notes = state.work.notes[cell].filter((digit) => !ruledOut.includes(digit));
  return small("", "pencil marks", notes);
}

/**
 * The hint's candidates. Those that the player has pencilled look so, and while they pencil in
 * this cell they see their other marks too.
 * @param {number} cell
 * @param {Page} page
 */
function hinted(cell, { marks, struck }) {
  const notes = state.work.notes[cell];
  const [candidates, gone] = [marks.get(cell) ?? [], struck?.get(cell) ?? []];
  const isPencilling = `${state.hint?.notes[cell]}` !== `${notes}`;
  const stray = isPencilling ? notes.filter((digit) => !candidates.includes(digit)) : [];
  const looks = Object.entries({ struck: gone, own: notes, stray });
  const content = small("hinted", "candidates", sorted([...candidates, ...stray]), (digit) =>
    looks.flatMap(([look, digits]) => (digits.includes(digit) ? look : [])).join(" "),
  );
  return gone.length > 0 ? { ...content, spoken: `${content.spoken}, less ${gone}` } : content;
}

/**
 * @param {number} cell
 * @param {number[]} digits those that it has over all solutions
 */
function possible(cell, digits) {
  const { variant, notes } = state.work;
  // The puzzle may have been typed in to be played, so unasked it shows only where it is flawed.
  const isWanted = state.showsCandidates || (digits.length > 1 && isFullyCaged(state.work));
  const isTelling = isWanted && digits.length < variant.size;
  const own = small("", "pencil marks", notes[cell]);
  if (!isTelling) return own;
  const content = small(digits.length > 1 ? "open" : "fixed", "can be", digits);
  return own.shown ? { ...content, spoken: `${content.spoken}, ${own.spoken}` } : content;
}

/**
 * @param {string} look
 * @param {string} what
 * @param {number[]} digits
 * @param {(digit: number) => string} [lookOf]
 * @returns {Content}
 */
function small(look, what, digits, lookOf = () => "") {
  if (digits.length === 0) return { look, shown: "", spoken: "empty" };
  const marks = digits.flatMap((digit) => {
    const mark = make("span", { className: lookOf(digit) }, `${digit}`);
    mark.style.setProperty("--place", `${Math.ceil(digit / 3)} / ${((digit - 1) % 3) + 1}`);
    return [mark, " "];
  });
  const shown = make("span", { className: "notes" }, ...marks);
  const across = digits.length <= 4 ? digits.length : Math.ceil(digits.length / 2);
  shown.style.setProperty("--across", `${across}`);
  return { look, shown, spoken: `${what} ${digits.join(" ")}` };
}
