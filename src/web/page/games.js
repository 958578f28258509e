/** @file The dialog that lists the games on the shelf. */

import { cellsOf, columnOf, rowOf } from "./cells.js";
import { byId, counted, make, makeSvg, onClick } from "./dom.js";
import { CELL, wallsOf } from "./outline.js";
import { drawWarning } from "./saving.js";
import { shelvedGames, unshelve } from "./shelf.js";
import { discard, open, state, update } from "./store.js";
import { blocksOf } from "./variant.js";
import { digitsOf, isBlank, isSolved } from "./work.js";

/** @import { Shelved } from "./shelf.js" */
/** @import { Work } from "./work.js" */

const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

const dialog = byId("games-dialog", HTMLDialogElement);

/**
 * The games that go when the dialog closes. Until then each can be put back.
 * @type {Set<string>}
 */
const removed = new Set();

export function setUpGames() {
  onClick("games", () => {
    const games = shelvedGames().filter(({ work }) => !isBlank(work));
    byId("games-note").textContent =
      games.length > 0
        ? `${counted(games.length, "game")}, kept in this browser.`
        : "Each puzzle that you open is kept here, in this browser.";
    byId("game-list").replaceChildren(...games.map(item));
    dialog.showModal();
  });
  dialog.addEventListener("close", clearOut);
  addEventListener("pagehide", clearOut);
}

function clearOut() {
  if (removed.has(state.game)) update({ view: "start" });
  for (const id of removed) {
    discard(id);
    unshelve(id);
  }
  removed.clear();
  drawWarning();
}

/** @param {Shelved} game */
function item({ id, at, work, tool }) {
  const title = work.title || "Puzzle";
  const facts = [id === state.game && "Open now", progress(work), WHEN.format(at)];
  const resume = () => {
    if (id === state.game) update({ view: "work" });
    else open(work, tool, id);
    dialog.close();
  };
  const opener = make(
    "button",
    { className: "game", onclick: resume },
    thumbnail(work),
    make("span", {}, title, make("small", {}, facts.filter(Boolean).join(" · "))),
  );
  const remover = make("button", { className: "quiet remove" });
  const draw = () => {
    opener.disabled = removed.has(id);
    remover.textContent = removed.has(id) ? "Put back" : "Remove";
    remover.ariaLabel = `${remover.textContent} ${title}`;
  };
  remover.onclick = () => {
    if (!removed.delete(id)) removed.add(id);
    draw();
  };
  draw();
  return make("li", {}, opener, remover);
}

/** @param {Work} work */
function progress(work) {
  const filled = digitsOf(work).filter(Boolean).length;
  return isSolved(work) ? "Solved" : `${filled} of ${work.variant.size ** 2}`;
}

/** @param {Work} work */
function thumbnail(work) {
  const { variant, cages } = work;
  const digits = digitsOf(work);
  const squares = cellsOf(variant.size)
    .filter((cell) => digits[cell])
    .map((cell) => `M${columnOf(cell) * CELL} ${rowOf(cell) * CELL}h${CELL}v${CELL}h-${CELL}z`);
  const blocks = cages.length > 0 ? cages.map((cage) => cage.cells) : blocksOf(variant);
  return makeSvg(
    "svg",
    { viewBox: `0 0 ${CELL * variant.size} ${CELL * variant.size}`, "aria-hidden": "true" },
    makeSvg("path", { class: "filled", d: squares.join("") }),
    makeSvg("path", { class: "walls", d: wallsOf(blocks) }),
  );
}
