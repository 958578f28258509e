/** @file Asks the browser never to clear the games. Unless it agrees, says so, with the ways out. */

import { byId, make } from "../shell/dom.js";
import { state, watch } from "../state/store.js";
import { isBlank } from "../state/work.js";
import { allGamesFile, isShelfEmpty } from "./shelf.js";

const WARNING =
  "This browser may clear your games when it is short of room, and Safari does after a week " +
  "without a visit.";

const words = make("p", {}, WARNING);
const saver = make("button", { className: "saver", onclick: saveAll }, "Save all games");
const actions = make("div", { className: "row" }, saver);
const note = make("div", { id: "keeping", className: "card notice", hidden: true }, words, actions);

let isAsked = false;

export function setUpKeeping() {
  const dialog = byId("games-dialog", HTMLDialogElement);
  const place = () => {
    if (dialog.open) byId("games-note").after(note);
    else if (state.view === "work") byId("cards").append(note);
    else byId("scan-card").after(note);
  };
  watch(() => [state.view], place);
  new MutationObserver(place).observe(dialog, { attributeFilter: ["open"] });
  watch(() => [isBlank(state.work)], ask);
}

/** Some browsers put the question to the player, so it waits until there is a game to keep. */
async function ask() {
  if (isAsked || (isBlank(state.work) && isShelfEmpty())) return;
  isAsked = true;
  // Over plain HTTP there is no one to ask. The note stands for as long as there is no answer.
  note.hidden = (await navigator.storage?.persisted().catch(() => false)) ?? false;
  if (note.hidden) return;
  note.hidden = (await navigator.storage?.persist().catch(() => false)) ?? false;
}

/**
 * Adds installing to the ways out, for a page that can be installed.
 * @param {string} advice
 * @param {HTMLElement} button
 */
export function offerInstalling(advice, button) {
  words.textContent = `${WARNING} ${advice}`;
  actions.append(button);
}

export function saveAll() {
  const href = URL.createObjectURL(new Blob([allGamesFile()], { type: "application/json" }));
  make("a", { href, download: "killer-batch-games.json" }).click();
}
