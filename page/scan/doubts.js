/**
 * @file The card that goes through a scan's doubtful readings.
 *
 * It asks only about what is selected, so whatever is typed answers it. With the selection
 * elsewhere, it sums up the scan.
 */

import { focusBoard } from "../board/board.js";
import { holdTaps } from "../board/taps.js";
import { claimKeys, typeSum } from "../play/controls.js";
import { announce, byId, counted, onClick, sentence, setText } from "../shell/dom.js";
import { columnOf, rowOf, total } from "../state/cells.js";
import { commit, isEditing, selectedCage, state, update, watch } from "../state/store.js";
import { cageAt, ownDigit, withGiven, withHandwriting, withOwner } from "../state/work.js";
import { asRead, gapsOf, isJoined, withReview, withWallTurned } from "./reading.js";

/** @import { Key } from "../play/controls.js" */
/** @import { Doubt } from "../state/work.js" */

/** Cells across the enlarged part of the picture. */
const LOUPE_CELLS = 2.2;
/** With more doubts than this, the player hears first that the scan is a poor one. */
const FEW_DOUBTS = 6;
/** How long a one-cell cage waits for a second digit, in case it was misread and is larger. */
const SECOND_DIGIT_MS = 700;

/**
 * The doubt whose sum is half typed. It has left the list, but not yet the card.
 * @type {{ doubt: Doubt, at: number, work: unknown, selection: number[] } | null}
 */
let begun = null;

const doubts = () => state.work.review?.doubts ?? [];

/** @param {Doubt} doubt */
const toolFor = (doubt) => (doubt.kind === "digit" ? "givens" : "cages");

const halfAnswered = () =>
  begun?.work === state.work && begun.selection === state.selection && state.tool === "cages"
    ? begun
    : null;

/** The doubt that the keys would answer, and its place in the list. */
export function asked() {
  const { selection, cursor, tool, adding } = state;
  if (halfAnswered()) return halfAnswered();
  const open = doubts().filter((doubt) => toolFor(doubt) === tool && !adding);
  const isOnOne = selection.length === 1 && selection[0] === cursor;
  const doubt =
    open.find(({ cells }) => cells === selection) ??
    open.find(({ cells }) => `${cells}` === `${selection}` && !state.picked) ??
    open.find(({ cells }) => isOnOne && cells.length === 1 && cells[0] === cursor);
  return doubt ? { doubt, at: doubts().indexOf(doubt) } : null;
}

/**
 * Selects what `doubt` is about, with the tool that corrects it.
 * @param {Doubt | undefined} doubt
 */
function visit(doubt) {
  if (!doubt) return focusBoard();
  const { cells } = doubt;
  update({
    cursor: cells[0],
    selection: cells,
    tool: toolFor(doubt),
    adding: false,
    picked: false,
  });
}

/** @param {number} at the place of a doubt that has just left the list */
function goOn(at) {
  const next = doubts().at(at) ?? doubts().at(0);
  visit(next);
  if (!next) return;
  // These look as they did, and now answer a question that the player has yet to read.
  for (const id of ["doubt", "keypad", "erase"]) holdTaps(byId(id));
}

/** Starts the review of a scan that has just been opened. */
export function beginReview() {
  if (doubts().length > FEW_DOUBTS) update({ selection: [] });
  else visit(doubts().at(0));
}

export function setUpDoubts() {
  claimKeys(answer);
  onClick("doubt-accept", accept);
  onClick("doubt-turn", turn);
  onClick("doubt-start", () => {
    const here = doubts().find(({ cells }) => cells.some((cell) => state.selection.includes(cell)));
    visit(here ?? doubts().at(0));
  });
  onClick("doubt-next", () => goOn((asked()?.at ?? -1) + (halfAnswered() ? 0 : 1)));
  onClick("doubt-rest", () => {
    commit(withReview(state.work, { doubts: doubts().filter((doubt) => !isBorneOut(doubt)) }));
    goOn(0);
  });
  watch(() => Object.values(state), draw);
  // The keys answer a question at once, so it must be in view.
  watch(
    () => [asked()?.doubt],
    () => asked() && byId("cards").scrollTo(0, 0),
  );
}

/** @param {Key} key */
function answer(key) {
  const question = asked();
  if (!question) return false;
  const { doubt, at } = question;
  if (key === "enter") accept();
  else if (doubt.kind === "wall") announce("Say whether this is right, or join or split the cage");
  else if (doubt.kind === "digit") answerDigit(doubt.cells[0], key === "erase" ? 0 : key, at);
  else if (key === "erase") return false;
  else if (isWithinCage(doubt) && !state.picked) announce("Drag across the cage first");
  else answerSum(key, doubt, at);
  return true;
}

/**
 * Whether a sum typed there would be that of a cage that starts elsewhere.
 * @param {Doubt} doubt
 */
const isWithinCage = ({ cells: [cell] }) => (cageAt(state.work, cell)?.cells[0] ?? cell) !== cell;

/**
 * A digit that was read as the player's stays so.
 * @param {number} cell
 * @param {number} digit 0 to erase
 * @param {number} at
 */
function answerDigit(cell, digit, at) {
  const { work } = state;
  const isOwn = ownDigit(work, cell) > 0;
  commit(isOwn ? withHandwriting(work, cell, digit) : withGiven(work, [cell], digit));
  goOn(at);
}

/**
 * @param {number} digit
 * @param {Doubt} doubt
 * @param {number} at
 */
function answerSum(digit, doubt, at) {
  const before = state.work;
  typeSum(digit);
  if (state.work === before) return;
  const { sum = null, cells = [] } = selectedCage() ?? {};
  const mayGoOn = cells.length === 1 && sum !== null && sum < 5;
  const answering = { doubt, at, work: state.work, selection: state.selection };
  begun = state.typing || mayGoOn ? answering : null;
  if (!begun) return goOn(at);
  draw();
  if (mayGoOn) setTimeout(() => halfAnswered() === answering && accept(), SECOND_DIGIT_MS);
}

function accept() {
  const question = asked();
  if (!question) return;
  begun = null;
  commit(withReview(state.work, { doubts: doubts().filter((doubt) => doubt !== question.doubt) }));
  goOn(question.at);
}

/** Makes a wall of none or none of a wall; or a given of the player's digit, or the reverse. */
function turn() {
  const { work } = state;
  const question = asked();
  if (!question) return;
  const { kind, cells } = question.doubt;
  if (kind === "wall") {
    commit(withWallTurned(work, cells));
    return goOn(0);
  }
  commit(withOwner(work, cells, !work.givens[cells[0]]));
  goOn(question.at);
}

/** @param {Doubt} doubt */
function turnLabel({ kind, cells }) {
  if (kind === "wall") return isJoined(state.work, cells) ? "Split them" : "Join them";
  if (kind !== "digit") return "";
  if (state.work.givens[cells[0]]) return "It is mine";
  return ownDigit(state.work, cells[0]) ? "It is printed" : "";
}

/** Whether the rules bear out the clues. */
const isConfirmed = () => state.verdict?.status === "unique" && !gapsOf(state.work).any;

/**
 * One solution vouches for the clues. It says nothing of a digit that is not among them.
 * @param {Doubt} doubt
 */
const isBorneOut = ({ kind, cells: [cell] }) =>
  isConfirmed() && (kind !== "digit" || !ownDigit(state.work, cell));

function draw() {
  const question = asked();
  const count = doubts().length + (halfAnswered() ? 1 : 0);
  const doubt = question?.doubt;
  /** @type {(id: string, shown: unknown) => void} */
  const show = (id, shown) => void (byId(id).hidden = !shown);
  const hadFocus = byId("doubt").contains(document.activeElement);
  show("doubt", count > 0 && isEditing());
  show("loupe", doubt && state.work.review?.picture);
  show("doubt-next", doubt && count > 1);
  show("doubt-accept", doubt);
  show("doubt-turn", doubt && turnLabel(doubt));
  show("doubt-start", !doubt);
  show("doubt-rest", doubts().some(isBorneOut) && (!doubt || (count > 1 && isBorneOut(doubt))));
  show("doubt-again", !doubt && !isConfirmed() && asRead(state.work));
  if (hadFocus && document.activeElement?.closest("[hidden]")) focusBoard();
  if (!question) return sumUp(count);
  ask(question.doubt);
  setText(byId("doubt-heading"), `To check: ${question.at + 1} of ${count}`);
}

/** @param {number} count */
function sumUp(count) {
  const isPoor = count > FEW_DOUBTS && !isConfirmed();
  const clues = doubts().filter(isBorneOut).length;
  const advice = isConfirmed()
    ? confirmation(clues, count - clues)
    : isPoor
      ? "A sharper picture, without glare, may be quicker."
      : "They are yellow in the grid.";
  const heading = `${counted(count, "reading")} to check`;
  setText(byId("doubt-heading"), isPoor ? `A poor scan: ${heading}` : heading);
  setText(byId("doubt-text"), advice);
}

/**
 * @param {number} clues how many doubts are about clues
 * @param {number} own and how many about the player's digits
 */
function confirmation(clues, own) {
  if (own === 0) return "As it stands it has one solution, so they are very likely right.";
  if (clues === 0) return "They are digits of your own, which only you can check.";
  return `It has one solution, which bears out the clues. Only you can check ${counted(own, "digit")} of your own.`;
}

/** @param {Doubt} doubt */
function ask(doubt) {
  const { kind, cells, text } = doubt;
  const cage = cageAt(state.work, cells[0]);
  const advice =
    kind !== "sum" || halfAnswered()
      ? ""
      : cage?.cells[0] !== cells[0]
        ? " If a cage starts there, drag across it and type its sum."
        : cage.sum === null && !text.startsWith("Type")
          ? " Type it."
          : "";
  setText(byId("doubt-text"), sentence(text) + advice);
  setText(
    byId("doubt-accept"),
    kind === "sum" && (!cage?.sum || isWithinCage(doubt)) ? "It has none" : "It is right",
  );
  setText(byId("doubt-turn"), turnLabel(doubt));

  const position = [columnOf, rowOf].map((line) => {
    const middle = total(cells.map(line)) / cells.length + (kind === "sum" ? 0.3 : 0.5);
    return `${(100 * (middle - LOUPE_CELLS / 2)) / (9 - LOUPE_CELLS)}%`;
  });
  byId("loupe").style.backgroundSize = `${900 / LOUPE_CELLS}%`;
  byId("loupe").style.backgroundPosition = position.join(" ");
}
