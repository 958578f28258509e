/** @file The shelf: every game that was opened, kept in the browser under a key of its own. */

import { parseSavedGame, savedGame } from "./saved.js";
import { forget, namesAfter, recall, remember, withFiles } from "./storage.js";
import { state } from "./store.js";

/** @import { Game } from "./saved.js" */

/** @typedef {Game & { id: string, at: number }} Shelved with the time of its last change */

const GAME = "killer-batch.shelf.";
/** Pictures are kept apart: a move does not write them again, and they make room for games. */
const PICTURE = "killer-batch.picture.";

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

/**
 * The game's text on the shelf, without its picture.
 * @param {Game} game
 */
export const textOf = (game) => savedGame({ game, withPicture: false });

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
    return entry && { ...parseSavedGame(entry.text, recall(PICTURE + id)), id, at: entry.at };
  } catch {
    return null;
  }
}

export const shelvedGames = () => entries().flatMap(({ id }) => shelved(id) ?? []);

/**
 * @param {string} id
 * @param {Game} game
 * @returns {boolean} whether the browser stored it
 */
export function shelve(id, game) {
  unstored.set(id, `${Date.now()} ${textOf(game)}`);
  const others = () => entries().filter((entry) => entry.id !== id);
  const picture = game.work.review?.picture;
  // The picture goes first, so that another tab finds it there when it hears of the game.
  if (picture && recall(PICTURE + id) !== picture) store(PICTURE + id, picture, others);
  storeWaiting();
  return !unstored.has(id);
}

function storeWaiting() {
  for (const [id, entry] of unstored) {
    if (store(GAME + id, entry, entries)) unstored.delete(id);
  }
}

/**
 * Stores `text`, if need be in the room of the oldest pictures of `donors`.
 * @param {string} key
 * @param {string} text
 * @param {typeof entries} donors
 */
function store(key, text, donors) {
  if (remember(key, text)) return true;
  return donors()
    .reverse()
    .some(({ id }) => {
      forget(PICTURE + id);
      return remember(key, text);
    });
}

/** @param {string} id */
export function unshelve(id) {
  unstored.delete(id);
  forget(GAME + id);
  forget(PICTURE + id);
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
