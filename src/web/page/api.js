/** @file The server's routes, which docs/web.md describes. */

/**
 * @typedef {{ sum: number | null, cells: string[] }} Cage
 * @typedef {{ variant?: string, givens: string, cages: Cage[] }} Puzzle
 * @typedef {{ id: string, label: string, puzzle: Puzzle | null, message: string }} Found
 * @typedef {{ status: string, message: string, differing: string[], grade: string | null }} Check
 * @typedef {{ text: string, cells: string[], unique: boolean, puzzle: Puzzle }} Fix
 * @typedef {{ cells: string[], fixes: Fix[] }} Diagnosis
 * @typedef {{ status: string, solution: string | null, second_solution: string | null }} Solved
 * @typedef {{ cell: string, digit: number }} Placement
 * @typedef {{ size: number, sum: number, sets: number[][] }} Combos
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
 * @property {Corners} corners
 * @property {string} picture
 */

/** The server hangs up on a longer upload, and a browser then hides its reason. */
const MOST_MEGABYTES = 25;

/** A request that the server refused. */
export class Refusal extends Error {
  /** @param {{ code: string, message: string }} error */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/**
 * @param {string} route
 * @param {RequestInit} [request]
 */
async function send(route, request) {
  const response = await fetch(`api/${route}`, request).catch((cause) => {
    request?.signal?.throwIfAborted();
    throw new Error("killer-batch does not answer; is it still running?", { cause });
  });
  if (!response.ok) throw new Refusal((await response.json()).error);
  return response;
}

/**
 * @param {string} route
 * @param {object} content sent as it is if it is a blob, and otherwise as JSON
 * @param {AbortSignal} [signal]
 */
async function post(route, content, signal) {
  const raw = content instanceof Blob;
  if (raw && content.size > MOST_MEGABYTES * 2 ** 20) {
    throw new Refusal({ code: "too_large", message: `the file is over ${MOST_MEGABYTES} MB` });
  }
  const headers = { "Content-Type": raw ? "application/octet-stream" : "application/json" };
  const body = raw ? content : JSON.stringify(content);
  return send(route, { method: "POST", headers, body, signal });
}

/** @param {Response} response */
const json = (response) => response.json();

/** @type {(text: Blob, signal: AbortSignal) => Promise<{ puzzles: Found[], more: boolean }>} */
export const read = (text, signal) => post("read?variants=true", text, signal).then(json);

/** @type {(picture: Blob, corners: Corners | null, signal: AbortSignal) => Promise<Scan>} */
export const scan = (picture, corners, signal) =>
  post(corners ? `scan?corners=${corners}` : "scan", picture, signal).then(json);

/**
 * @param {{ grade: string | null, classic: boolean, variant: string }} order
 * @param {AbortSignal} signal
 * @returns {Promise<{ puzzle: Puzzle }>}
 */
export const generate = (order, signal) => post("generate", order, signal).then(json);

/** @type {(puzzle: Puzzle, signal: AbortSignal) => Promise<Check>} */
export const check = (puzzle, signal) => post("check", { puzzle }, signal).then(json);

/** @type {(puzzle: Puzzle, signal: AbortSignal) => Promise<Diagnosis>} */
export const diagnose = (puzzle, signal) => post("diagnose", { puzzle }, signal).then(json);

/** @type {(puzzle: Puzzle) => Promise<Solved>} */
export const solve = (puzzle) => post("solve", { puzzle }).then(json);

/** @type {(puzzle: Puzzle, position: string) => Promise<Hint>} */
export const hint = (puzzle, position) => post("hint", { puzzle, position }).then(json);

/** @type {() => Promise<{ cages: Combos[] }>} */
export const combos = () => send("combos").then(json);

/** @type {(puzzle: Puzzle, format: string, title: string, signal: AbortSignal) => Promise<Blob>} */
export const exported = (puzzle, format, title, signal) =>
  post("export", { puzzle, format, title }, signal).then((response) => response.blob());
