/** @file The hint's card: asking for a hint, turning its pages, and taking it. */

import { focusBoard } from "../board/board.js";
import { onceSettled } from "../scan/written.js";
import * as api from "../shell/api.js";
import { announce, byId, make, onClick, sentence } from "../shell/dom.js";
import { cellsOf, parseCell, parseGrid } from "../state/cells.js";
import { commit, hintPage, isEditing, select, state, update, watch } from "../state/store.js";
import { storyOf, storyOfRuledOut } from "../state/story.js";
import { digitsOf, puzzleOf } from "../state/work.js";
import { helpLane } from "./solution.js";

/** @import { Story } from "../state/story.js" */
/** @import { Work } from "../state/work.js" */

/** With this many pages to go, they can be skipped. */
const LONG_WAY = 4;

/** A longer text is set smaller on a phone, to stay on the screen. */
const WORDY = 180;

export function setUpHints() {
  onClick("ask-hint", advanceHint);
  onClick("hint-next", advanceHint);
  onClick("hint-back", turnHintBack);
  onClick(
    "hint-skip",
    () => state.hint && turn(state.hint.story, state.hint.story.pages.length - 1),
  );
  onClick("hint-close", () => update({ hint: null }));
  watch(() => [hintPage()], draw);
}

/** Asks for a hint, or goes on to its next page, or at its end carries it out. */
export function advanceHint() {
  const { hint } = state;
  if (isEditing()) return;
  if (!hint) return onceSettled(ask);
  if (hint.page < hint.story.pages.length - 1) return turn(hint.story, hint.page + 1);
  commit(hint.story.taken(state.work), { hint: null });
}

export function turnHintBack() {
  if (state.hint && state.hint.page > 0) turn(state.hint.story, state.hint.page - 1);
}

function ask() {
  const { work } = state;
  const button = byId("ask-hint");
  if (button.ariaBusy) return;
  /** @param {AbortSignal} signal */
  const find = async (signal) => {
    const story =
      (await ruledOutWrongly(work, signal)) ??
      storyOf(await api.hint(puzzleOf(work), positionOf(work), signal), work);
    return () => turn(story, 0);
  };
  return helpLane.run("Looking for a hint…", find, { button });
}

/**
 * A position cannot say what is ruled out of a cage, so that is checked here.
 * @param {Work} work
 * @param {AbortSignal} signal
 */
async function ruledOutWrongly(work, signal) {
  if (!work.cages.some(({ excluded, crossed }) => excluded.length > 0 || crossed?.length)) return;
  const { status, solution } = await api.solve(puzzleOf(work), signal);
  if (status !== "unique" || !solution) return;
  return storyOfRuledOut(work, parseGrid(solution, work.variant.size));
}

/**
 * @param {Story} story
 * @param {number} page
 */
function turn(story, page) {
  // The keys go where the hint leads the eye.
  const { target, wrong, broken, lit } = story.pages[page].looks;
  const cells = target ?? wrong ?? broken ?? lit ?? [];
  const cursor = cells.includes(state.cursor) ? state.cursor : (cells[0] ?? state.cursor);
  const selection = [cursor];
  const hint = { story, page, selection, notes: state.work.notes };
  update({ hint, cursor, selection, adding: false, solutions: null });
}

/** @param {Work} work */
function positionOf(work) {
  const marks = work.notes.map((notes) => (notes.length > 0 ? `[${notes.join("")}]` : "."));
  const digits = digitsOf(work);
  return cellsOf(work.variant.size)
    .map((cell) => digits[cell] || marks[cell])
    .join(" ");
}

/**
 * `text`, in which a tap on a cell's name finds the cell.
 * @param {string} text
 */
function withNames(text) {
  return text
    .split(/\b(r[1-9]c[1-9])\b/)
    .map((part, i) => (i % 2 ? make("b", { onclick: () => select(parseCell(part)) }, part) : part));
}

function draw() {
  const { hint } = state;
  const page = hintPage();
  const card = byId("hint");
  const hadFocus = [card, byId("ask-hint")].some((it) => it.contains(document.activeElement));
  card.hidden = !page;
  byId("helpers").classList.toggle("covered", !!page);
  if (hint && page) {
    byId("hint-heading").textContent = page.heading;
    byId("hint-progress").textContent = page.progress ?? "";
    byId("hint-text").replaceChildren(...withNames(sentence(page.text)));
    card.classList.toggle("wordy", page.text.length > WORDY);
    announce(`${page.heading}. ${page.text}`);
    byId("hint-next").textContent = page.next ?? "Close";
    byId("hint-back").toggleAttribute("disabled", hint.page === 0);
    byId("hint-skip").hidden = hint.page === 0 || hint.page + LONG_WAY >= hint.story.pages.length;
    byId("cards").scrollTop = 0;
  }
  if (!hadFocus) return;
  if (page) byId("hint-next").focus({ preventScroll: true });
  else focusBoard();
}
