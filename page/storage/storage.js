/** @file The browser's storage, which may be full or turned off. */

/** @typedef {"localStorage" | "sessionStorage"} Area for every tab, or for this one */

/**
 * @template T
 * @param {() => T} use
 * @param {T} otherwise
 */
function attempt(use, otherwise) {
  try {
    return use();
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {Area} [area]
 */
export const recall = (key, area = "localStorage") =>
  attempt(() => window[area].getItem(key), null);

/**
 * Whether the browser took it.
 * @param {string} key
 * @param {string} text
 * @param {Area} [area]
 */
export const remember = (key, text, area = "localStorage") =>
  attempt(() => (window[area].setItem(key, text), true), false);

/** @param {string} key */
export const forget = (key) => attempt(() => localStorage.removeItem(key), undefined);

export const isStorageOff = () => attempt(() => !localStorage, true);

/**
 * What follows `prefix` in each key that starts with it.
 * @param {string} prefix
 */
export function namesAfter(prefix) {
  return attempt(() => Object.keys(localStorage), [])
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length));
}

/**
 * One request to the store of files, which are too large for `localStorage`. If the browser
 * refuses, the result is `undefined`.
 * @param {(files: IDBObjectStore) => IDBRequest} ask
 * @returns {Promise<unknown>}
 */
export function withFiles(ask) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("killer-batch");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("files", "readwrite");
      const request = ask(transaction.objectStore("files"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  }).catch(() => undefined);
}
