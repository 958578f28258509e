/** @file What the keypad and the tools do to the selected cells. */

import {
  announce,
  byId,
  counted,
  make,
  onClick,
  onPick,
  pick,
  showOnly,
  tell,
} from "../shell/dom.js";
import { DIGITS, listCells } from "../state/cells.js";
import { withEntry, withNote, withNotes } from "../state/marks.js";
import {
  canRedo,
  canUndo,
  commit,
  isEditing,
  redo,
  selectedCage,
  state,
  undo,
  update,
  watch,
} from "../state/store.js";
import {
  cageOf,
  digitsOf,
  hasClues,
  hasPlay,
  isHandwritten,
  sumRange,
  uncovered,
  withCage,
  withGiven,
  withHandwriting,
  withoutCages,
  withoutPlay,
} from "../state/work.js";

/** @import { Tool } from "../state/store.js" */
/** @import { Work } from "../state/work.js" */

/** @type {Record<Tool, { help: string, other: Tool }>} */
const TOOLS = {
  cages: {
    help: "Drag across cells and type their sum. To change a sum, pick its cage and type.",
    other: "givens",
  },
  givens: { help: "Pick a cell and type the digit that is printed in it.", other: "cages" },
  digits: {
    help: "Pick a cell and type your digit. Drag across cells to see their total.",
    other: "notes",
  },
  notes: {
    help: "Pick one cell or several, and type the digits that could go there.",
    other: "digits",
  },
};

/** A sum that is possible as it stands takes a second digit only this soon. */
const SECOND_DIGIT_MS = 700;

/**
 * The sum that was last typed, which the next digit may continue if nothing else happens first.
 * @type {{ sum: number, work: Work, selection: number[], changed: boolean, at: number } | null}
 */
let typed = null;

/** @typedef {number | "erase" | "enter"} Key */

/** @type {(key: Key) => boolean} */
let claim = () => false;

/**
 * Gives `handler` first refusal of each digit, Erase and Enter, from keypad and keyboard alike.
 * It returns true if it has dealt with the key. Otherwise the key acts on the selection with the
 * tool, either of which the handler may just have changed. It may also call `typeSum`, after which
 * `state.typing` says whether a second digit must follow. The keypad has a 0 with the tool `cages`.
 * @param {(key: Key) => boolean} handler
 */
export function claimKeys(handler) {
  claim = handler;
}

/** @param {Tool} tool */
export function useTool(tool) {
  // The cells of a cage were selected for its sum, and mean nothing to another tool.
  const narrows = tool === "givens" || (state.tool === "cages" && state.selection.length !== 1);
  const isSameMode = isEditing(tool) === isEditing();
  update({
    tool,
    ...(narrows && { selection: [state.cursor], adding: false }),
    ...(!isSameMode && { hint: null, solutions: null }),
  });
}

/** Starts or stops adding cells. It starts afresh unless the player has just picked some. */
function switchAdding() {
  const { adding, picked, selection, cursor } = state;
  if (adding) update({ adding: false, selection: selection.length > 0 ? selection : [cursor] });
  else update({ adding: true, selection: picked ? selection : [] });
}

export const switchTool = () => useTool(TOOLS[state.tool].other);

export function switchMode() {
  const isClassic = state.work.cages.length === 0 && hasClues(state.work);
  useTool(isEditing() ? "digits" : isClassic ? "givens" : "cages");
}

/**
 * @param {number} digit
 * @param {{ pencil?: boolean }} [options]
 */
export function type(digit, { pencil = false } = {}) {
  if (claim(digit)) return;
  const { work, selection, tool } = state;
  if (selection.length === 0 || state.solutions) return;
  if (tool === "cages") return typeSum(digit);
  if (digit === 0) return erase();
  if (digit > work.variant.size) return;
  if (tool === "givens") return typeGiven(digit);
  if (pencil || tool === "notes" || selection.length > 1) {
    return commit(withNote(work, selection, digit), { selection });
  }
  commit(withEntry(work, selection, work.entries[selection[0]] === digit ? 0 : digit));
}

/** @param {number} digit 0 to erase */
function typeGiven(digit) {
  const { work, cursor } = state;
  const isLast = state.selection.includes(cursor);
  const selection = digit ? [isLast ? cursor : state.selection[0]] : state.selection;
  const corrects = selection.length === 1 && isHandwritten(work, selection[0]);
  const changed = corrects
    ? withHandwriting(work, selection[0], digit)
    : withGiven(work, selection, digit);
  commit(changed, digit ? { selection } : {});
}

/**
 * Types a digit of the sum of the selected cage, or makes a cage of the selection.
 * @param {number} digit
 */
export function typeSum(digit) {
  const { work, selection } = state;
  const isNext = typed?.work === work && typed.selection === selection && typed.sum < 5;
  const isDue = state.typing || Date.now() - (typed?.at ?? 0) < SECOND_DIGIT_MS;
  const tens = isNext && isDue ? typed : null;
  const sum = 10 * (tens?.sum ?? 0) + digit;
  if (sum === 0) return;
  const cells = selectedCage()?.cells ?? selection;
  const typing = sum < Math.min(5, sumRange(work.variant, cells.length)[0]);
  commit(withCage(work, cells, sum), { amend: tens?.changed, typing, selection });
  typed = { sum, work: state.work, selection, changed: state.work !== work, at: Date.now() };
  announce(`Cage of ${sum} in ${counted(cells.length, "cell")}`);
}

/** Makes the selection a cage with no sum yet. */
function makeCage() {
  const { work, selection } = state;
  if (selection.length === 0 || cageOf(work, selection)) return;
  commit(withCage(work, selection, null), { selection, tool: "cages" });
  announce(`Cage of ${listCells(selection)}; type its sum`);
}

/** Makes a cage of the selection if it is none yet, and otherwise moves on to a cell with none. */
export function finishCage() {
  if (claim("enter") || state.tool !== "cages") return;
  if (!selectedCage()) return makeCage();
  const cursor = uncovered(state.work)[0] ?? state.cursor;
  update({ cursor, selection: [cursor], adding: false });
}

export function erase() {
  if (claim("erase")) return;
  const { work, selection, tool } = state;
  if (state.solutions) return;
  if (tool === "givens") return typeGiven(0);
  if (tool !== "cages") {
    const hasEntry = selection.some((cell) => work.entries[cell]);
    const erased = hasEntry ? withEntry(work, selection, 0) : withNotes(work, selection, () => []);
    return commit(erased, { selection });
  }
  // The sum goes first, so that a slip in typing it does not cost the cage.
  const cage = selectedCage();
  const hasSum = cage && cage.sum !== null;
  if (hasSum) commit(withCage(work, cage.cells, null), { selection });
  else commit(withoutCages(work, selection));
  announce(hasSum ? "Sum erased" : "Cage removed");
}

function restart() {
  commit(withoutPlay(state.work), { hint: null, solutions: null });
  tell("The puzzle starts again. Undo brings your digits and marks back.");
}

/**
 * `action`, and then the cell read out: with the focus on a button, a screen reader would not.
 * @param {() => void} action
 */
function aloud(action) {
  return () => {
    action();
    announce(byId(`cell-${state.cursor}`).ariaLabel ?? "");
  };
}

export function setUpControls() {
  const keys = [...DIGITS, 0].map((digit) =>
    make("button", { onclick: aloud(() => type(digit)) }, `${digit}`),
  );
  byId("keypad").append(...keys);
  onPick("mode", switchMode);
  onPick("tool", (tool) => useTool(/** @type {Tool} */ (tool)));
  onClick("adding", switchAdding);
  onClick("erase", aloud(erase));
  onClick("undo", undo);
  onClick("redo", redo);
  onClick("restart", restart);
  onClick("make-cage", makeCage);
  onClick("play", switchMode);
  watch(
    () => Object.values(state),
    () => {
      drawKeys(keys);
      drawTools();
    },
  );
}

/** @param {HTMLButtonElement[]} keys 1 to 9, then 0 */
function drawKeys(keys) {
  const digits = digitsOf(state.work);
  const { size } = state.work.variant;
  keys.forEach((key, i) => {
    const spent = !isEditing() && digits.filter((digit) => digit === i + 1).length >= size;
    key.classList.toggle("spent", spent);
    key.disabled = state.solutions !== null;
    key.hidden = i >= size && state.tool !== "cages";
  });
}

function drawTools() {
  const { work, selection, tool, verdict } = state;
  const mode = isEditing() ? "edit" : "play";
  /** @type {(id: string, able: boolean) => void} */
  const enable = (id, able) => byId(id).toggleAttribute("disabled", !able);
  showOnly("mode", mode);
  pick("mode", mode);
  pick("tool", tool);
  byId("work").dataset.tool = tool;
  byId("tool-help").textContent = TOOLS[tool].help;
  byId("adding").ariaPressed = `${state.adding}`;
  byId("play").classList.toggle("primary", verdict?.status === "unique");
  enable("undo", canUndo());
  enable("redo", canRedo());
  enable("restart", hasPlay(work));
  enable("make-cage", selection.length > 0 && !cageOf(work, selection));
}
