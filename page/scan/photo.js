/** @file From a picture to a puzzle under review, by way of its corners if it reads badly. */

import * as api from "../shell/api.js";
import { announce, byId, explain, onClick } from "../shell/dom.js";
import { foreground } from "../shell/wait.js";
import { commit, isEditing, open, state, watch } from "../state/store.js";
import { keepPhoto, keptPhoto } from "../storage/shelf.js";
import { askForCorners } from "./corners.js";
import { beginReview } from "./doubts.js";
import { asRead, withReadingOf, workOfScan } from "./reading.js";

/** The refusals that a smaller JPEG of the same picture would not meet. */
const CURED_BY_REDRAWING = ["unsupported_picture", "too_large"];
const REDRAWN_SIDE = 3000;

const RETAKE = "take another picture: the whole grid, flat and sharp";
const KEPT =
  "If it reads as the same puzzle, your corrections and digits are kept. If not, this game stays " +
  "under Games.";

/**
 * The last picture that was read, in case the browser will not keep it.
 * @type {{ game: string, picture: Blob } | null}
 */
let last = null;

export function setUpPhoto() {
  onClick("adjust-corners", adjustCorners);
  onClick("doubt-again", adjustCorners);
  watch(
    () => [asRead(state.work), isEditing()],
    () => (byId("adjust-corners").hidden = !asRead(state.work) || !isEditing()),
  );
}

/** Offers to read the picture of the open game again. */
export function adjustCorners() {
  const { game, work } = state;
  return foreground.run("Finding your picture…", async () => {
    const picture = last?.game === game ? last.picture : await keptPhoto();
    if (!picture)
      throw new Error("this browser does not have the picture; choose it again under New");
    return () => adjust(picture, asRead(work)?.corners ?? null, KEPT, game);
  });
}

/**
 * @param {Blob} picture
 * @param {api.Corners | null} [corners]
 * @param {string} [game] the one that it was read into before
 */
export function scanPicture(picture, corners = null, game) {
  /** @type {(fault: string, found?: api.Corners) => () => void} */
  const refuse = (fault, found) => () => {
    const reason = `${fault} Put each ring on a corner of the grid, or ${RETAKE}.`;
    adjust(picture, corners ?? found ?? null, reason, game);
  };
  return foreground.run("Reading the picture…", async (signal) => {
    try {
      const scan = await upload(picture, corners, signal);
      if (scan.credible) return () => review(picture, scan, game);
      const cut = "Too much of the grid is cut off, hidden or blurred.";
      return refuse(corners ? "No grid there, or too little of one to read." : cut, scan.corners);
    } catch (error) {
      if (!(error instanceof api.Refusal)) throw error;
      if (error.code === "no_grid")
        return refuse(corners ? "No grid there." : "No grid was found.");
      if (error.code === "unusable" || error.code === "timeout") return refuse(explain(error));
      throw error;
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
 * @param {string} [game]
 */
function adjust(picture, corners, reason, game) {
  askForCorners(picture, corners, reason, (marked) => scanPicture(picture, marked, game));
}

/**
 * The name of the picture's file. A camera and the clipboard call every one `image`.
 * @param {Blob} picture
 */
function titleOf(picture) {
  const name = picture instanceof File ? picture.name.replace(/\.\w+$/, "") : "";
  return name === "image" ? "" : name;
}

/**
 * @param {Blob} picture
 * @param {api.Scan} scan
 * @param {string} [game]
 */
function review(picture, scan, game) {
  const fresh = workOfScan(scan);
  const tool = fresh.cages.length > 0 ? "cages" : "givens";
  const merged = game === state.game && withReadingOf(state.work, fresh);
  if (merged) {
    commit(merged, { view: "work", tool });
    announce("It has been read again, with your corrections and digits");
  } else {
    open({ ...fresh, title: titleOf(picture) }, tool);
    keepPhoto(picture);
  }
  last = { game: state.game, picture };
  beginReview();
}
