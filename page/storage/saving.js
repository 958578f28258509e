/** @file Keeps this tab's game on the shelf, follows other tabs, and resumes after a reload. */

import { withReview } from "../scan/reading.js";
import { byId, complain, setText } from "../shell/dom.js";
import { cellsOf } from "../state/cells.js";
import { TOOLS, isEditing, newId, open, state, takeUp, update, watch } from "../state/store.js";
import { isBlank } from "../state/work.js";
import { parseSavedGame, savedGame } from "./saved.js";
import { idWithText, isAllStored, shelve, shelved, shelvedText } from "./shelf.js";
import { forget, isStorageOff, recall, remember } from "./storage.js";

/** @import { Shelved } from "./shelf.js" */

/** The game that was last changed, where releases with no shelf keep their only one. */
const LAST_GAME = "killer-batch.game";
/** A copy of it, by which one can tell that it is on the shelf already. */
const SHELVED_GAME = `${LAST_GAME}.shelved`;
/** The game, tool and selection: of this tab, and of the last one used, for a new tab. */
const PLACE = "killer-batch.place";

/**
 * Each game's text when this tab last read or wrote it.
 * @type {Map<string, string>}
 */
const seen = new Map();
/** Whether `LAST_GAME` holds the only copy of a game. */
let isOnlyCopy = false;

export function setUpSaving() {
  resume();
  watch(() => [state.game, state.work, isEditing()], save);
  watch(() => [state.game, state.tool, state.cursor, state.selection, state.adding], savePlace);
  // Events come in the order of writing, whereas two reads may straddle another tab's write.
  let vouched = recall(SHELVED_GAME);
  addEventListener("storage", ({ key, newValue }) => {
    if (key === SHELVED_GAME) vouched = newValue;
    if (key === LAST_GAME && newValue !== vouched) adoptLastGame();
    follow();
  });
  // A page that the browser has put to sleep gets no events.
  addEventListener("pageshow", follow);
  document.addEventListener("visibilitychange", follow);
  addEventListener("beforeunload", (event) => isAllStored() || event.preventDefault());
  drawWarning();
}

/** Puts on the shelf a game that a release with no shelf has stored, and gives its id. */
function adoptLastGame() {
  const text = recall(LAST_GAME);
  if (text === null || text === recall(SHELVED_GAME)) return;
  try {
    const game = parseSavedGame(text);
    if (isBlank(game.work)) return;
    const id = idWithText(savedGame(game)) ?? newId();
    isOnlyCopy = !shelve(id, game);
    if (!isOnlyCopy) noteLastGame(savedGame(game));
    return id;
  } catch (error) {
    isOnlyCopy = !remember(`${LAST_GAME}.unread`, text);
    if (!isOnlyCopy) forget(LAST_GAME);
    // Opening a game dismisses a complaint, and one may be about to open.
    queueMicrotask(() => complain(error));
  }
}

/** @param {string} text of a game that is on the shelf */
function noteLastGame(text) {
  if (!remember(SHELVED_GAME, text) || !remember(LAST_GAME, text)) forget(LAST_GAME);
}

/**
 * Whether a game has anything in it, or had, and undo would bring it back.
 * @param {Shelved} game
 */
export const isWorthKeeping = ({ work, history }) => !isBlank(work) || history.past.length > 0;

/** @param {Shelved} game as it is on the shelf at this moment */
export function openShelved(game) {
  seen.set(game.id, shelvedText(game.id) ?? "");
  open(game.work, game.tool, game);
}

function resume() {
  const adopted = adoptLastGame();
  const place = placeIn(recall(PLACE, "sessionStorage") ?? recall(PLACE));
  const game = shelved(adopted ?? place?.game ?? idWithText(recall(LAST_GAME) ?? "") ?? "");
  if (!game || !isWorthKeeping(game)) return;
  openShelved(game);
  if (place?.game !== game.id) return;
  const cells = cellsOf(game.work.variant.size);
  if ([place.cursor, ...place.selection].every((cell) => cells.includes(cell))) update(place);
}

/** @param {string | null} text */
function placeIn(text) {
  try {
    const { game, tool, cursor, selection, adding } = JSON.parse(text ?? "");
    return TOOLS.includes(tool) ? { game, tool, cursor, selection: [...selection], adding } : null;
  } catch {
    return null;
  }
}

function savePlace() {
  const { game, tool, cursor, selection, adding } = state;
  if (state.view !== "work") return;
  const text = JSON.stringify({ game, tool, cursor, selection, adding });
  remember(PLACE, text, "sessionStorage");
  remember(PLACE, text);
}

/** Takes up what another tab has done to this game. */
function follow() {
  const text = shelvedText(state.game);
  if (text === null || text === seen.get(state.game)) return;
  const game = shelved(state.game);
  if (!game) return;
  seen.set(game.id, text);
  const picture = game.work.review?.picture || state.work.review?.picture || "";
  takeUp(withReview(game.work, { picture }), game.history);
}

/** @param {string | null} text */
const withoutMode = (text) => text?.replace(/"mode":"\w+"/, "");

let wasEditing = false;

function save() {
  const text = savedGame(state);
  const stored = shelvedText(state.game);
  // Two tabs may be in different modes, and neither then answers the other's move with its own.
  const switched = wasEditing !== isEditing();
  wasEditing = isEditing();
  if (switched ? text === stored : withoutMode(text) === withoutMode(stored)) return;
  if (stored === null && isBlank(state.work)) return;
  // Another tab has moved and this one has not heard yet, so both games are kept.
  const rival = withoutMode(stored) !== withoutMode(seen.get(state.game) ?? stored);
  const theirs = rival && shelved(state.game);
  if (theirs) shelve(newId(), theirs);
  seen.set(state.game, text);
  if (shelve(state.game, state) && !isOnlyCopy) noteLastGame(text);
  drawWarning();
}

export function drawWarning() {
  const cause = isStorageOff()
    ? "This browser's storage is off, so games last only while this page is open."
    : "This browser's storage is full. Remove some games under Games.";
  const warning = byId("storage-warning");
  warning.hidden = !isStorageOff() && isAllStored();
  setText(warning, warning.hidden ? "" : `${cause} Games can save them all as a file.`);
}
