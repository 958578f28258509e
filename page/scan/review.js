/** @file Checking a scan against its picture. */

import { cellUnder, press } from "../board/input.js";
import { byId, counted, make, onClick, setText } from "../shell/dom.js";
import { CELLS, columnOf, rowOf, sorted } from "../state/cells.js";
import { commit, isEditing, state, watch } from "../state/store.js";
import { isSolved, ownDigit, withGiven, withOwner } from "../state/work.js";
import { asked, setUpDoubts } from "./doubts.js";
import { adjustCorners } from "./photo.js";
import { asRead, gapsOf, offersDiagonals, shortfallOf, warningsOf, withReview } from "./reading.js";
import { setUpWritten } from "./written.js";

/** @import { Finding } from "../edit/status.js" */

export function setUpReview() {
  setUpDoubts();
  setUpWritten();
  onClick("diagonals-take", () =>
    commit({ ...state.work, variant: { ...state.work.variant, diagonals: true } }),
  );
  onClick("diagonals-leave", () =>
    commit(withReview(state.work, { scan: { ...asRead(state.work), diagonals: false } })),
  );
  onClick("owner-mine", () => commit(withOwner(state.work, state.selection, false)));
  onClick("owner-printed", () => commit(withOwner(state.work, state.selection, true)));
  onClick("compare", () => compare(byId("compare").ariaPressed !== "true"));
  byId("photo-picture").addEventListener("click", (event) => {
    const cell = cellUnder(event, 0);
    if (cell >= 0) press(cell, event.shiftKey);
  });
  watch(() => [state.work.review?.picture], drawPicture);
  watch(
    () => [isEditing()],
    () => compare(false),
  );
  watch(() => [state.work, state.selection, state.typing, isEditing()], draw);
  watch(() => [state.work, state.selection, state.picked, state.tool], drawOwner);
}

/** Says whose the digits are that the player has just picked in a scan, and offers the other. */
function drawOwner() {
  const { work, selection, picked } = state;
  const cells = work.review && isEditing() && picked && !asked() ? selection : [];
  const printed = cells.filter((cell) => work.givens[cell]).length;
  const own = cells.filter((cell) => ownDigit(work, cell)).length;
  const [subject, object] =
    printed + own > 1 ? ["These digits are", "them"] : ["This digit is", "it"];
  byId("owner").hidden = printed + own === 0;
  byId("owner-mine").hidden = printed === 0;
  byId("owner-printed").hidden = own === 0;
  const whose = own === 0 ? "printed" : printed === 0 ? "yours" : "mixed";
  setText(byId("owner-text"), `${subject} ${whose}.`);
  setText(byId("owner-mine"), `Make ${object} mine`);
  setText(byId("owner-printed"), `Make ${object} printed`);
}

/** @returns {Finding[]} */
export function reviewFindings() {
  const { review, givens, cages } = state.work;
  if (!review) return [];
  /** @type {Finding[]} */
  const found = [];
  if (review.doubts.length === 0 && state.verdict?.status === "unique" && !gapsOf(state.work).any) {
    found.push({ tone: "good", text: "No reading is in doubt, and the clues have one solution." });
  }
  const warnings = warningsOf(state.work);
  if (warnings) {
    const actions = [{ label: "Read it again", act: adjustCorners }];
    found.push({ tone: "warn", text: `From the scan: ${warnings}`, actions });
  }
  const printed = CELLS.filter((cell) => givens[cell]);
  if (printed.length > 0 && cages.length > 0) {
    // An app may show the player's digits in the same type as its givens.
    const actions = [
      { label: "They are my entries", act: () => commit(withOwner(state.work, printed, false)) },
      { label: "Drop the givens", act: () => commit(withGiven(state.work, printed, 0)) },
    ];
    const text = `The puzzle has ${counted(printed.length, "given")}. If only some are yours, select those.`;
    found.push({ tone: "", text, actions });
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

  byId("diagonals-offer").hidden = !offersDiagonals(state.work);
}

/** @param {number} cell */
function mark(cell) {
  const element = make("div", { className: "mark" });
  element.classList.toggle("selected", state.selection.includes(cell));
  element.style.left = `${(100 * columnOf(cell)) / 9}%`;
  element.style.top = `${(100 * rowOf(cell)) / 9}%`;
  return element;
}
