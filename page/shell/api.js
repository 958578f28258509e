/** @file The routes, which docs/web.md describes. Call them in a lane of wait.js. */

import { send } from "./backend.js";
import { inPageWords } from "./wording.js";

/**
 * @typedef {{ sum: number | null, cells: string[] }} Cage
 * @typedef {{ variant?: string, givens: string, cages: Cage[] }} Puzzle
 * @typedef {{ message: string, refusal: string | null }} Fault
 * @typedef {Fault & { id: string, label: string, puzzle: Puzzle | null }} Found
 * @typedef {{ puzzles: Found[], more: boolean }} Puzzles
 * @typedef {{ status: string, message: string, differing: string[], grade: string | null }} Check
 * @typedef {{ text: string, cells: string[], unique: boolean, puzzle: Puzzle }} Fix
 * @typedef {{ cells: string[], fixes: Fix[] }} Diagnosis
 * @typedef {{ status: string, solution: string | null, second_solution: string | null }} Solved
 * @typedef {{ cell: string, digit: number }} Placement
 * @typedef {[number, number][]} Corners
 *
 * @typedef {object} Step
 * @property {string} title
 * @property {string} text
 * @property {string} reason the text without its result
 * @property {string[]} cells
 * @property {string[][]} cages
 * @property {string[]} region
 * @property {{ cell: string, digits: number[] }[]} removed
 * @property {Placement | null} placement
 * @property {{ cell: string, digits: number[] }[]} candidates before the step
 * @property {Step[][]} cases if it supposes
 *
 * @typedef {object} Hint
 * @property {string} kind
 * @property {string} look
 * @property {string[]} look_cells
 * @property {Step[]} steps
 * @property {string} conclusion
 * @property {Placement | null} placement
 * @property {string[]} mistakes
 * @property {string} position
 *
 * @typedef {object} Scan
 * @property {Puzzle} puzzle
 * @property {string} entries
 * @property {string[]} handwritten
 * @property {{ kind: string, cells: string[], text: string }[]} doubts
 * @property {string[]} warnings
 * @property {boolean} credible
 * @property {boolean} diagonals
 * @property {Corners} corners
 * @property {string} picture
 */

/** The server hangs up on a longer upload, and a browser then hides its reason. */
const MOST_MEGABYTES = 25;

/** A request that was refused. */
export class Refusal extends Error {
  /** @param {{ code: string, message: string, refusal?: string }} error */
  constructor({ code, message, refusal }) {
    super(inPageWords(message, refusal));
    this.code = code;
  }
}

/**
 * @param {string} route
 * @param {object | null} content sent as it is if it is a blob, and otherwise as JSON
 * @param {AbortSignal} [signal]
 */
async function request(route, content, signal) {
  const body =
    content instanceof Blob
      ? content
      : content && new Blob([JSON.stringify(content)], { type: "application/json" });
  if (body && body.size > MOST_MEGABYTES * 2 ** 20) {
    throw new Refusal({ code: "too_large", message: `the file is over ${MOST_MEGABYTES} MB` });
  }
  const response = await send(route, body ?? undefined, signal);
  if (response.ok && !/html/.test(response.headers.get("Content-Type") ?? "")) return response;
  const { error } = await jsonOf(response);
  throw typeof error?.message === "string" ? new Refusal(error) : strangeReply(response);
}

/**
 * A proxy, or the login page of a network, may answer in the place of killer-batch.
 * @param {Response} response
 */
function strangeReply({ ok, status }) {
  const sign = ok ? "" : ` (error ${status})`;
  return new Error(
    `the answer did not come from killer-batch${sign}; check the connection and try again`,
  );
}

/** @param {Response} response */
async function jsonOf(response) {
  const body = await response.json().catch(() => null);
  if (!body) throw strangeReply(response);
  return body;
}

/**
 * The JSON reply of any route, as in `call("hint", { puzzle, position }, signal)`.
 * @param {string} route its name, and its query if it has one
 * @param {object | null} content null for a route that takes none
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export const call = async (route, content, signal) => jsonOf(await request(route, content, signal));

/** @type {(text: Blob, skip: number, signal: AbortSignal) => Promise<Puzzles>} */
export const read = (text, skip, signal) => call(`read?skip=${skip}`, text, signal);

/** @type {(picture: Blob, corners: Corners | null, signal: AbortSignal) => Promise<Scan>} */
export const scan = (picture, corners, signal) =>
  call(corners ? `scan?corners=${corners}` : "scan", picture, signal);

/**
 * @param {{ grade: string | null, classic: boolean, variant: string }} order
 * @param {AbortSignal} signal
 * @returns {Promise<{ puzzle: Puzzle }>}
 */
export const generate = (order, signal) => call("generate", order, signal);

/** @type {(puzzle: Puzzle, signal?: AbortSignal) => Promise<Check>} */
export const check = (puzzle, signal) => call("check", { puzzle }, signal);

/** @type {(puzzle: Puzzle, signal?: AbortSignal) => Promise<Solved>} */
export const solve = (puzzle, signal) => call("solve", { puzzle }, signal);

/** @type {(puzzle: Puzzle, position: string, signal?: AbortSignal) => Promise<Hint>} */
export const hint = (puzzle, position, signal) => call("hint", { puzzle, position }, signal);

/**
 * @param {{ puzzle: Puzzle, format: string, title: string, exact_title?: boolean }} order
 * @param {AbortSignal} signal
 */
export const exported = async (order, signal) => (await request("export", order, signal)).blob();
