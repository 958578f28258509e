/** @file Checking a scan against its picture, and what to do with digits that were written in. */

import { focusBoard } from "./board.js";
import { CELLS, columnOf, rowOf, sorted } from "./cells.js";
import { byId, counted, make, onClick, setText } from "./dom.js";
import { FEW_DOUBTS, setUpDoubts } from "./doubts.js";
import { cellUnder, press } from "./input.js";
import { adjustCorners } from "./photo.js";
import { gapsOf, shortfallOf, warningsOf, withReview } from "./reading.js";
import { commit, isEditing, state, watch } from "./store.js";
import { BLANKS, isSolved, settle, withGiven } from "./work.js";

/** @import { Finding } from "./status.js" */
/** @import { Work } from "./work.js" */

export function setUpReview() {
  setUpDoubts();
  onClick("written-keep", () => settleWritten(withEntries));
  onClick("written-drop", () => settleWritten(withoutDoubtsOn));
  onClick("written-givens", () => settleWritten(withTypedGivens));
  onClick("compare", () => compare(byId("compare").ariaPressed !== "true"));
  byId("photo-picture").addEventListener("click", (event) => {
    const cell = cellUnder(event, 0);
    if (cell >= 0) press(cell, event.shiftKey);
  });
  watch(() => [state.work.review?.picture], drawPicture);
  watch(() => [state.work, state.selection, state.typing, isEditing()], draw);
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
  commit(withReview(change(state.work, digits), { written: BLANKS }));
  focusBoard();
}

/** @returns {Finding[]} */
export function reviewFindings() {
  const { review, givens, cages } = state.work;
  if (!review) return [];
  /** @type {Finding[]} */
  const found = [];
  if (review.doubts.length === 0 && state.verdict?.status === "unique" && !gapsOf(state.work).any) {
    found.push({ tone: "good", text: "No reading is in doubt, and it has one solution." });
  }
  const warnings = warningsOf(state.work);
  if (warnings && review.doubts.length <= FEW_DOUBTS) {
    const actions = [{ label: "Read it again", act: adjustCorners }];
    found.push({ tone: "warn", text: `From the scan: ${warnings}`, actions });
  }
  const count = givens.filter(Boolean).length;
  if (count > 0 && cages.length > 0) {
    // An app shows the player's digits in the same type as its givens.
    const without = () =>
      withGiven(
        state.work,
        CELLS.filter((cell) => state.work.givens[cell]),
        0,
      );
    const actions = [
      {
        label: "They are my entries",
        act: () => commit(withEntries(without(), state.work.givens)),
      },
      { label: "Drop the givens", act: () => commit(without()) },
    ];
    found.push({ tone: "", text: `The puzzle has ${counted(count, "given")}.`, actions });
  }
  return found;
}

/** @param {boolean} on whether the picture lies over the grid */
function compare(on) {
  byId("compare").ariaPressed = `${on}`;
  byId("work").classList.toggle("comparing", on);
}

function drawPicture() {
  const picture = state.work.review?.picture;
  compare(false);
  if (picture) byId("photo-picture", HTMLImageElement).src = picture;
  byId("loupe").style.backgroundImage = picture ? `url("${picture}")` : "";
}

function draw() {
  const { review } = state.work;
  byId("photo").hidden = byId("compare").hidden = !review?.picture || !isEditing();
  const marked = sorted([
    ...(review?.doubts ?? []).flatMap(({ cells }) => cells),
    ...state.selection,
  ]);
  byId("photo-marks").replaceChildren(...marked.map(mark));
  const shortfall = isSolved(state.work) || state.typing ? "" : shortfallOf(state.work);
  byId("shortfall").hidden = !shortfall;
  setText(byId("shortfall"), shortfall);

  const written = CELLS.filter((cell) => review?.written[cell]);
  const look = written.length === 1 ? "looks" : "look";
  byId("written").hidden = written.length === 0;
  byId("written-text").textContent =
    `${counted(written.length, "large digit")} ${look} like yours.`;
  byId("written-givens").hidden = written.every((cell) => review?.handwritten.includes(cell));
}

/** @param {number} cell */
function mark(cell) {
  const element = make("div", { className: "mark" });
  element.classList.toggle("selected", state.selection.includes(cell));
  element.style.left = `${(100 * columnOf(cell)) / 9}%`;
  element.style.top = `${(100 * rowOf(cell)) / 9}%`;
  return element;
}
