/** @file Asks what to do with the digits that were written into a scanned puzzle. */

import { focusBoard } from "../board/board.js";
import { byId, counted, onClick, setText } from "../shell/dom.js";
import { CELLS } from "../state/cells.js";
import { commit, isEditing, state, watch } from "../state/store.js";
import { BLANKS, settle } from "../state/work.js";
import { beginReview } from "./doubts.js";
import { withReview } from "./reading.js";

/** @import { Work } from "../state/work.js" */

/**
 * Help that was asked for while there were digits to settle, and the work that it was asked of.
 * @type {{ help: () => unknown, work: Work } | null}
 */
let waiting = null;

export function setUpWritten() {
  onClick("written-keep", () => settleWritten(withEntries));
  onClick("written-drop", () => settleWritten(withoutDoubtsOn));
  onClick("written-givens", () => settleWritten(withTypedGivens));
  watch(() => [state.work], draw);
}

/**
 * @param {Work} work
 * @param {number[]} digits
 * @returns {Work}
 */
function withEntries(work, digits) {
  return { ...work, entries: work.entries.map((entry, cell) => entry || digits[cell]) };
}

/**
 * Makes givens of the digits that are in type. Handwriting stays the player's.
 * @param {Work} work
 * @param {number[]} digits
 */
function withTypedGivens(work, digits) {
  const byHand = digits.map((digit, cell) => (work.review?.handwritten.includes(cell) ? digit : 0));
  const givens = work.givens.map((given, cell) => given || (byHand[cell] ? 0 : digits[cell]));
  return withEntries({ ...work, givens }, byHand);
}

/**
 * Digits that are dropped need no checking.
 * @param {Work} work
 * @param {number[]} digits
 */
function withoutDoubtsOn(work, digits) {
  return settle(
    work,
    ["digit"],
    CELLS.filter((cell) => digits[cell]),
  );
}

/** @param {(work: Work, digits: number[]) => Work} change */
function settleWritten(change) {
  const digits = state.work.review?.written ?? BLANKS;
  const help = waiting?.work === state.work ? waiting.help : null;
  commit(withReview(change(state.work, digits), { written: BLANKS }));
  waiting = null;
  focusBoard();
  if (isEditing() && state.selection.length === 0) beginReview();
  else help?.();
}

/**
 * Gives `help` once the player has said whose the grey digits are, since it depends on them.
 * @param {() => unknown} help
 */
export function onceSettled(help) {
  if (!state.work.review?.written.some(Boolean)) return void help();
  waiting = { help, work: state.work };
  draw();
  const card = byId("written");
  card.scrollIntoView({ block: "nearest" });
  card.animate({ outline: ["3px solid var(--warn)", "3px solid transparent"] }, 900);
  byId("written-keep").focus({ preventScroll: true });
}

function draw() {
  const { review } = state.work;
  const written = CELLS.filter((cell) => review?.written[cell]);
  const look = written.length === 1 ? "looks" : "look";
  byId("written").hidden = written.length === 0;
  const first = waiting?.work === state.work ? "First: " : "";
  setText(
    byId("written-text"),
    `${first}${counted(written.length, "large digit")} ${look} like yours.`,
  );
  byId("written-givens").hidden = written.every((cell) => review?.handwritten.includes(cell));
}
