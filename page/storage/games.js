/** @file The dialog that lists the games on the shelf. */

import { CELL, wallsOf } from "../board/outline.js";
import { summaryOf } from "../edit/summary.js";
import { byId, counted, explain, make, makeSvg, onClick } from "../shell/dom.js";
import { cellsOf, columnOf, rowOf } from "../state/cells.js";
import { discard, newId, open, state, update } from "../state/store.js";
import { blocksOf } from "../state/variant.js";
import { digitsOf, isSolved, titleOf } from "../state/work.js";
import { saveAll } from "./keeping.js";
import { parseSavedGame, savedGame } from "./saved.js";
import { drawWarning, isWorthKeeping, openShelved } from "./saving.js";
import { idWithText, shelve, shelved, shelvedGames, unshelve } from "./shelf.js";

/** @import { Shelved } from "./shelf.js" */
/** @import { Work } from "../state/work.js" */

const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

const dialog = byId("games-dialog", HTMLDialogElement);

/**
 * The games that go when the dialog closes. Until then each can be put back.
 * @type {Set<string>}
 */
const removed = new Set();

export function setUpGames() {
  onClick("games", showGames);
  onClick("save-all", saveAll);
  dialog.addEventListener("close", clearOut);
  addEventListener("pagehide", clearOut);
}

/** @param {string} [news] */
function showGames(news = "") {
  const games = shelvedGames().filter(isWorthKeeping);
  const count =
    games.length > 0
      ? `${counted(games.length, "game")}, kept in this browser.`
      : "Each puzzle that you open is kept here, in this browser.";
  byId("games-note").textContent = `${news} ${count}`.trim();
  byId("save-all").hidden = games.length === 0;
  byId("game-list").replaceChildren(...games.map(item));
  dialog.showModal();
}

/**
 * Puts saved games on the shelf, but for those that are there already. It replaces none.
 * @param {string[]} texts the newest first
 */
export function addGames(texts) {
  const now = Date.now();
  const faults = new Set();
  let added = 0;
  for (const text of texts) {
    try {
      const game = parseSavedGame(text);
      if (!idWithText(savedGame(game))) shelve(newId(), game, now - added++);
    } catch (error) {
      faults.add(`Some were left out. ${explain(error)}`);
    }
  }
  drawWarning();
  showGames(
    [`Added ${added} of the file's ${counted(texts.length, "game")}.`, ...faults].join(" "),
  );
}

function clearOut() {
  if (removed.has(state.game)) discard();
  removed.forEach(unshelve);
  removed.clear();
  drawWarning();
}

/** @param {Shelved} game */
function item({ id, at, work, tool }) {
  const title = titleOf(work);
  const facts = [id === state.game && "Open now", progress(work), WHEN.format(at)];
  const resume = () => {
    // Another tab may have played on since the list was drawn, or removed the game.
    const latest = shelved(id);
    if (id === state.game) update({ view: "work" });
    else if (latest) openShelved(latest);
    else open(work, tool);
    dialog.close();
  };
  const opener = make(
    "button",
    { className: "game", onclick: resume },
    thumbnail(work),
    make("span", {}, title, summaryOf(work), make("small", {}, facts.filter(Boolean).join(" · "))),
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
