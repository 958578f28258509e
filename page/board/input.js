/** @file Mouse, touch and keyboard on the grid. */

import { erase, finishCage, switchMode, switchTool, type } from "../play/controls.js";
import { advanceHint, turnHintBack } from "../play/hints.js";
import { fillIn } from "../play/solution.js";
import { announce, byId, counted } from "../shell/dom.js";
import { cellAt, columnOf, rowOf, sorted, toggled } from "../state/cells.js";
import { redo, select, state, undo, update } from "../state/store.js";
import { focusBoard } from "./board.js";
import { Drag, straightLine } from "./drag.js";

/** A drag takes a cell only this far inside it, so that cutting a corner takes no third cell. */
const DRAG_MARGIN = 0.14;
const MIDDLE_MARGIN = 0.36;
/** A finger that slips by fewer pixels has only tapped. */
const TAP_SLOP = 16;

/** @type {{ path: Drag, x: number, y: number } | null} */
let dragging = null;

/** @type {Record<string, [number, number] | undefined>} */
const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -8],
  End: [0, 8],
  PageUp: [-8, 0],
  PageDown: [8, 0],
};

/** @type {Record<string, (() => unknown) | undefined>} */
const LETTER_KEYS = { t: switchTool, e: switchMode, h: advanceHint, b: turnHintBack, f: fillIn };

/**
 * Keys that act only while the grid has the focus, since buttons need them too.
 * @type {Record<string, (() => unknown) | undefined>}
 */
const GRID_KEYS = { " ": toggleCursor, Enter: finishCage };

export function setUpInput() {
  listenToPointer();
  listenToKeys();
}

function listenToPointer() {
  const board = byId("board");
  board.addEventListener("pointerdown", (event) => {
    const cell = cellUnder(event, 0);
    if (event.button !== 0 || !event.isPrimary || cell < 0) return;
    press(cell, event.shiftKey || event.ctrlKey || event.metaKey);
    const path = new Drag(cell, state.selection);
    dragging = state.tool === "givens" ? null : { path, x: event.clientX, y: event.clientY };
    board.setPointerCapture(event.pointerId);
    focusBoard();
  });
  // The browser would move the focus to the element under the mouse, which may be redrawn.
  board.addEventListener("mousedown", (event) => event.preventDefault());
  board.addEventListener("pointermove", drag);
  // Chrome takes a quick drag for a fling even where nothing may scroll, and then swallows a tap.
  const holdStill = (/** @type {TouchEvent} */ event) => {
    if (dragging && event.touches.length === 1) event.preventDefault();
  };
  board.addEventListener("touchmove", holdStill, { passive: false });
  // A screen reader clicks with no pointer.
  board.addEventListener("click", ({ detail, target }) => {
    const element = target instanceof Element && target.closest(".cell");
    if (detail === 0 && element) press(Number(element.id.replace("cell-", "")), false);
  });
}

function listenToKeys() {
  // After the mouse has used a control, the keys belong to the grid again.
  byId("work").addEventListener("click", ({ pointerType, target }) => {
    const isControl = target instanceof Element && target.closest("button, input");
    if (pointerType === "mouse" && isControl) focusBoard();
  });
  document.addEventListener("keydown", (event) => {
    if (state.view !== "work" || event.altKey || document.querySelector("dialog[open]")) return;
    if (event.target instanceof HTMLSelectElement && !event.ctrlKey && !event.metaKey) return;
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}

/**
 * @param {number} cell
 * @param {boolean} adds
 */
export function press(cell, adds) {
  select(cell, adds || state.adding ? toggled(state.selection, cell) : [cell]);
}

/** @param {PointerEvent} event */
function drag(event) {
  if (!dragging || !byId("board").hasPointerCapture(event.pointerId)) return;
  const { path, x, y } = dragging;
  const cell = cellUnder(event, DRAG_MARGIN);
  if (cell < 0 || Math.hypot(event.clientX - x, event.clientY - y) < TAP_SLOP) return;
  const moves = cell !== path.tip;
  path.move(cell, cellUnder(event, MIDDLE_MARGIN) === cell);
  if (moves) select(cell, path.cells);
}

/**
 * The cell of the event's target that the pointer is at least `margin` inside, or -1.
 * @param {MouseEvent} event
 * @param {number} margin
 */
export function cellUnder({ clientX, clientY, currentTarget }, margin) {
  if (!(currentTarget instanceof Element)) return -1;
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  const { size } = state.work.variant;
  const [row, column] = [(size * (clientY - top)) / height, (size * (clientX - left)) / width];
  const inside = [row, column].every((place) => Math.abs(place - Math.round(place)) >= margin);
  return inside && Math.max(row, column) < size ? cellAt(Math.floor(row), Math.floor(column)) : -1;
}

/**
 * @param {KeyboardEvent} event
 * @returns {(() => unknown) | undefined}
 */
function actionOf({ key, code, shiftKey, ctrlKey, metaKey, target }) {
  const letter = key.toLowerCase();
  if (ctrlKey || metaKey) return { z: shiftKey ? redo : undo, y: redo }[letter];

  if (/^\d$/.test(key)) return () => type(Number(key));
  if (/^Digit\d$/.test(code)) return () => type(Number(code.at(-1)), { pencil: shiftKey });
  if (key === "Backspace" || key === "Delete") return erase;
  if (key === "Escape") {
    return () => update({ selection: [state.cursor], adding: false, hint: null, solutions: null });
  }

  const onGrid = target instanceof Node && byId("board").contains(target);
  const move = MOVES[key];
  if (move && (onGrid || (key.startsWith("Arrow") && !(target instanceof HTMLInputElement)))) {
    return () => moveCursor(move, shiftKey);
  }
  return (onGrid ? GRID_KEYS[key] : undefined) ?? LETTER_KEYS[letter];
}

/**
 * @param {[number, number]} move rows and columns
 * @param {boolean} extend
 */
function moveCursor([down, across], extend) {
  const { cursor, selection, adding } = state;
  const clamp = (/** @type {number} */ line) =>
    Math.min(state.work.variant.size - 1, Math.max(0, line));
  const cell = cellAt(clamp(rowOf(cursor) + down), clamp(columnOf(cursor) + across));
  if (extend) select(cell, sorted([...selection, ...straightLine(cursor, cell)]));
  else select(cell, adding ? selection : [cell]);
  focusBoard();
}

function toggleCursor() {
  const { cursor, selection, adding, picked } = state;
  const first = picked ? selection : [cursor];
  update({ adding: true, selection: adding ? toggled(selection, cursor) : first });
  announce(`${counted(state.selection.length, "cell")} selected`);
}
