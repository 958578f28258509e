/** @file From a picture to a puzzle under review, by way of its corners if the grid is missed. */

import * as api from "./api.js";
import { askForCorners } from "./corners.js";
import { byId, explain, onClick } from "./dom.js";
import { visit } from "./review.js";
import { reviewOf } from "./saved.js";
import { open, state, watch } from "./store.js";
import { foreground } from "./wait.js";
import { EMPTY, withPuzzle } from "./work.js";

/** The server's refusals that a smaller JPEG of the same picture would not meet. */
const CURED_BY_REDRAWING = ["unsupported_picture", "too_large"];
const REDRAWN_SIDE = 3000;

/**
 * The last picture that was read. It is not saved, so after a reload its corners cannot be moved.
 * @type {{ picture: Blob, corners: api.Corners, straightened: string } | null}
 */
let last = null;

export function setUpPhoto() {
  onClick("adjust-corners", () => last && adjust(last.picture, last.corners, ""));
  watch(
    () => [state.work.review?.picture, last],
    () => (byId("adjust-corners").hidden = state.work.review?.picture !== last?.straightened),
  );
}

/**
 * @param {Blob} picture
 * @param {api.Corners | null} [corners]
 */
export function scanPicture(picture, corners = null) {
  return foreground.run("Reading the picture…", async (signal) => {
    try {
      const scan = await upload(picture, corners, signal);
      return () => review(picture, scan);
    } catch (error) {
      if (!(error instanceof api.Refusal) || error.code !== "no_grid") throw error;
      return () =>
        adjust(picture, corners, corners ? explain(error) : "No grid was found in this picture.");
    }
  });
}

/**
 * Sends the picture as it is or, if the server cannot take that, as the browser redraws it.
 * @param {Blob} picture
 * @param {api.Corners | null} corners
 * @param {AbortSignal} signal
 */
async function upload(picture, corners, signal) {
  try {
    return await api.scan(picture, corners, signal);
  } catch (error) {
    const curable = error instanceof api.Refusal && CURED_BY_REDRAWING.includes(error.code);
    const redrawn = curable && (await redraw(picture));
    if (!redrawn) throw error;
    return api.scan(redrawn, corners, signal);
  }
}

/**
 * `picture` as a JPEG of moderate size, if this browser can show it.
 * @param {Blob} picture
 * @returns {Promise<Blob | null>}
 */
async function redraw(picture) {
  const bitmap = await createImageBitmap(picture).catch(() => null);
  if (!bitmap) return null;
  const scale = Math.min(1, REDRAWN_SIDE / Math.max(bitmap.width, bitmap.height));
  const canvas = new OffscreenCanvas(
    Math.ceil(bitmap.width * scale),
    Math.ceil(bitmap.height * scale),
  );
  const context = canvas.getContext("2d");
  if (!context) return null;
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/jpeg", quality: 0.92 });
}

/**
 * @param {Blob} picture
 * @param {api.Corners | null} corners
 * @param {string} reason
 */
function adjust(picture, corners, reason) {
  askForCorners(picture, corners, reason, (marked) => scanPicture(picture, marked));
}

/**
 * @param {Blob} picture
 * @param {api.Scan} scan
 */
function review(picture, scan) {
  last = { picture, corners: scan.corners, straightened: scan.picture };
  const work = {
    ...withPuzzle(EMPTY, scan.puzzle),
    review: reviewOf({ ...scan, written: scan.entries }),
  };
  open(work, work.cages.length > 0 ? "cages" : "givens");
  visit(work.review.doubts.at(0));
}
