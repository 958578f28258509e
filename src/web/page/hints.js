/** @file Hints in stages: where to look, each step of the reasoning, and then the digit. */

import * as api from "./api.js";
import { focusBoard } from "./board.js";
import { CELLS, cellsOf, parseCell, spread } from "./cells.js";
import { announce, byId, complain, onClick, sentence } from "./dom.js";
import { commit, isEditing, state, update, watch } from "./store.js";
import { digitsOf, puzzleOf, withEntry, withNotes } from "./work.js";

/** @import { Work } from "./work.js" */

/**
 * @typedef {object} Page one stage of a hint
 * @property {string} heading
 * @property {string} text
 * @property {string} [next] the label of the button that goes on
 * @property {Record<string, string[]>} looks the cells to light, by class
 * @property {api.Step["removed"]} [struck]
 * @property {api.Placement | null} [placed]
 */

const MOST_NEW_MARKS = 4;

let waiting = false;

export function setUpHints() {
  onClick("ask-hint", advanceHint);
  onClick("hint-next", advanceHint);
  onClick("hint-back", () => turn(-1));
  onClick("hint-close", () => update({ hint: null }));
  watch(() => [state.hint], draw);
}

/** Asks for a hint, or goes on to its next stage, or at its end carries it out. */
export function advanceHint() {
  const { hint } = state;
  if (isEditing()) return;
  if (!hint) return ask().catch(complain);
  if (hint.page < pagesOf(hint.reply).length - 1) return turn(1);
  commit(applied(state.work, hint.reply));
  const cursor = hint.reply.placement ? parseCell(hint.reply.placement.cell) : state.cursor;
  update({ hint: null, cursor, selection: [cursor] });
}

async function ask() {
  if (waiting) return;
  const { work } = state;
  waiting = true;
  byId("ask-hint").ariaBusy = "true";
  try {
    const reply = await api.hint(puzzleOf(work), positionOf(work));
    if (state.work !== work || isEditing()) return;
    update({ hint: { reply, page: 0, selection: state.selection }, solutions: null });
  } finally {
    waiting = false;
    byId("ask-hint").ariaBusy = null;
  }
}

/** @param {number} pages */
function turn(pages) {
  if (state.hint) update({ hint: { ...state.hint, page: state.hint.page + pages } });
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
 * @param {api.Hint} hint
 * @returns {Page[]}
 */
function pagesOf({ kind, look, look_cells, steps, conclusion, placement, mistakes }) {
  const first = { text: look, looks: { lit: look_cells } };
  if (kind === "mistake" && mistakes.length > 0) {
    return [
      { ...first, heading: "Something is wrong", next: "Show me what" },
      { heading: "The mistake", text: conclusion, looks: { wrong: mistakes }, next: "Erase it" },
    ];
  }
  if (steps.length === 0) return [{ heading: "No hint", text: conclusion, looks: {} }];

  const reveal = placement ? "Show the digit" : "Show the result";
  const reasons = steps.map((step, i) => ({
    heading: steps.length > 1 ? `${step.title} (step ${i + 1} of ${steps.length})` : step.title,
    text: i + 1 < steps.length ? step.text : step.reason,
    looks: { region: [...step.region, ...step.cages.flat()], lit: step.cells },
    struck: i + 1 < steps.length ? step.removed : [],
    next: i + 1 < steps.length ? "Next step" : reveal,
  }));
  const { removed } = steps[steps.length - 1];
  const last = placement
    ? {
        heading: "The digit",
        looks: { target: [placement.cell] },
        placed: placement,
        next: "Write it in",
      }
    : {
        heading: "The result",
        looks: { target: removed.map(({ cell }) => cell) },
        struck: removed,
        next: "Pencil it in",
      };
  return [
    { ...first, heading: "Where to look", next: "Explain" },
    ...reasons,
    { ...last, text: conclusion },
  ];
}

/**
 * `work` with the hint carried out.
 * @param {Work} work
 * @param {api.Hint} hint
 */
function applied(work, { placement, mistakes, position }) {
  if (mistakes.length > 0) {
    const cells = mistakes.map(parseCell);
    const pencilled = cells.filter((cell) => !work.entries[cell]);
    return withNotes(withEntry(work, cells, 0), pencilled, () => []);
  }
  const words = position.match(/\[\d*]|[\d.]/g) ?? [];
  const candidates = spread(words, ".").map((word) =>
    word.length > 1 ? [...word.slice(1, -1)].map(Number) : [],
  );
  // Long lists would only clutter the grid, unless they are all that the hint has gained.
  const isWorthNoting = (/** @type {number} */ cell) =>
    !placement || work.notes[cell].length > 0 || candidates[cell].length <= MOST_NEW_MARKS;
  const noted = CELLS.filter((cell) => candidates[cell].length > 0 && isWorthNoting(cell));
  const pencilled = withNotes(work, noted, (_, cell) => candidates[cell]);
  return placement ? withEntry(pencilled, [parseCell(placement.cell)], placement.digit) : pencilled;
}

const currentPage = () => state.hint && pagesOf(state.hint.reply)[state.hint.page];

/** What the hint's present stage shows on the grid. */
export function hintLights() {
  const { looks = {}, struck = [], placed = null } = currentPage() ?? {};
  const cells = Object.entries(looks).map(([look, names]) => [look, names.map(parseCell)]);
  return {
    looks: /** @type {Record<string, number[]>} */ (Object.fromEntries(cells)),
    struck: new Map(struck.map(({ cell, digits }) => [parseCell(cell), digits])),
    placed: new Map(placed ? [[parseCell(placed.cell), placed.digit]] : []),
  };
}

function draw() {
  const page = currentPage();
  const card = byId("hint");
  const hadFocus =
    card.contains(document.activeElement) || document.activeElement === byId("ask-hint");
  card.hidden = !page;
  if (page) {
    byId("hint-heading").textContent = page.heading;
    byId("hint-text").textContent = sentence(page.text);
    announce(`${page.heading}. ${page.text}`);
    byId("hint-next").textContent = page.next ?? "Close";
    byId("hint-back").hidden = state.hint?.page === 0;
    card.scrollIntoView({ block: "nearest" });
  }
  if (!hadFocus) return;
  if (page) byId("hint-next").focus({ preventScroll: true });
  else focusBoard();
}
