/** @file Carries a request to `killer-batch serve`. The static site has its own file of this name. */

/**
 * @param {string} route with its query, if it has one
 * @param {Blob | undefined} body
 * @param {AbortSignal | undefined} signal
 * @returns {Promise<Response>} with the refusal as its body unless it is `ok`
 */
export function send(route, body, signal) {
  return fetch(`api/${route}`, { method: body ? "POST" : "GET", body, signal }).catch((cause) => {
    signal?.throwIfAborted();
    throw new Error("killer-batch does not answer; is it still running?", { cause });
  });
}
