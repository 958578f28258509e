/** @file The shelf: every game that was opened, kept in the browser under a key of its own. */

import { parseHistory } from "../state/history.js";
import { state } from "../state/store.js";
import { parseSavedGame, savedGame, savedGames } from "./saved.js";
import { forget, namesAfter, recall, remember, withFiles } from "./storage.js";

/** @import { History } from "../state/history.js" */
/** @import { Game } from "./saved.js" */

/** @typedef {Game & { id: string, history: History, at: number }} Shelved `at` is its last change */

const GAME = "killer-batch.shelf.";
/** Pictures are kept apart: a move does not write them again, and they make room for games. */
const PICTURE = "killer-batch.picture.";
/** So are histories, which make room for both. */
const HISTORY = "killer-batch.history.";

/**
 * What the browser would not store. It lasts as long as the tab.
 * @type {Map<string, string>}
 */
const unstored = new Map();

export const isAllStored = () => unstored.size === 0;

/** @param {string} id */
function entryOf(id) {
  const [, at, text] = (unstored.get(id) ?? recall(GAME + id))?.match(/^(\d+) (.*)$/s) ?? [];
  return text ? { id, at: Number(at), text } : null;
}

/** The newest first. */
function entries() {
  return [...new Set([...namesAfter(GAME), ...unstored.keys()])]
    .flatMap((id) => entryOf(id) ?? [])
    .sort((a, b) => b.at - a.at);
}

export const isShelfEmpty = () => entries().length === 0;

export const allGamesFile = () =>
  savedGames(entries().map(({ id, text }) => ({ text, picture: recall(PICTURE + id) })));

/** @param {string} id */
export const shelvedText = (id) => entryOf(id)?.text ?? null;

/** @param {string} text */
export const idWithText = (text) => entries().find((entry) => entry.text === text)?.id;

/**
 * @param {string} id
 * @returns {Shelved | null} nothing if it is gone, or is for a later release to open
 */
export function shelved(id) {
  try {
    const entry = entryOf(id);
    if (!entry) return null;
    const game = parseSavedGame(entry.text, recall(PICTURE + id));
    return { ...game, id, history: parseHistory(recall(HISTORY + id), game.work), at: entry.at };
  } catch {
    return null;
  }
}

export const shelvedGames = () => entries().flatMap(({ id }) => shelved(id) ?? []);

/**
 * @param {string} id
 * @param {Game & { history?: History }} game
 * @param {number} [at] the time of its last change
 * @returns {boolean} whether the browser stored it
 */
export function shelve(id, game, at = Date.now()) {
  unstored.set(id, `${at} ${savedGame(game)}`);
  const [picture, history] = [game.work.review?.picture, game.history];
  // These go first, so that another tab finds them there when it hears of the game.
  if (picture && recall(PICTURE + id) !== picture) {
    store(PICTURE + id, picture, () => spares([HISTORY, PICTURE], id));
  }
  if (history && history.past.length + history.future.length > 0) {
    store(HISTORY + id, JSON.stringify(history), () => spares([HISTORY], id));
  }
  storeWaiting();
  return !unstored.has(id);
}

function storeWaiting() {
  for (const [id, entry] of unstored) {
    if (store(GAME + id, entry, () => spares([HISTORY, PICTURE]))) unstored.delete(id);
  }
}

/**
 * The keys of these kinds that games can do without, the oldest of each kind first.
 * @param {string[]} kinds
 * @param {string} [spared] the id of a game that keeps all of its own
 */
function spares(kinds, spared) {
  const oldestFirst = entries().reverse();
  return kinds.flatMap((kind) => oldestFirst.flatMap(({ id }) => (id === spared ? [] : kind + id)));
}

/**
 * Stores `text`, if need be in the room of `donors`.
 * @param {string} key
 * @param {string} text
 * @param {() => string[]} donors
 */
function store(key, text, donors) {
  if (remember(key, text)) return true;
  return donors().some((donor) => {
    forget(donor);
    return remember(key, text);
  });
}

/** @param {string} id */
export function unshelve(id) {
  unstored.delete(id);
  for (const kind of [GAME, PICTURE, HISTORY]) forget(kind + id);
  withFiles((files) => files.delete(id));
  storeWaiting();
}

/**
 * Keeps the photo that the open game was read from, for as long as the game is on the shelf.
 * Call it after `open`. Small facts about a scan go in `review.scan`.
 * @param {Blob} photo
 */
export function keepPhoto(photo) {
  const { game } = state;
  return withFiles((files) => files.put(photo, game));
}

/** The photo kept for the open game, if there is one. */
export async function keptPhoto() {
  const { game } = state;
  const photo = await withFiles((files) => files.get(game));
  return photo instanceof Blob ? photo : null;
}
