/** @file The ways to start: a picture, text, a file, a new puzzle or an empty grid. */

import { scanPicture } from "../scan/photo.js";
import * as api from "../shell/api.js";
import { byId, onClick } from "../shell/dom.js";
import { foreground } from "../shell/wait.js";
import { open, state, update, watch } from "../state/store.js";
import { EMPTY, isBlank, withPuzzle } from "../state/work.js";
import { addGames } from "../storage/games.js";
import { isSavedGame, parseSavedGame, splitSavedGames } from "../storage/saved.js";
import { openCollection } from "./collection.js";

/** In bytes, with room for all the games and pictures that a browser stores. */
const LARGEST_SAVE = 16 * 2 ** 20;

export function setUpStart() {
  chooser("take-photo", "camera-file", scanPicture);
  chooser("choose-picture", "picture-file", scanPicture);
  onClick("corners-another", () => byId("picture-file").click());
  chooser("choose-file", "text-file", openFile);
  onSubmit("text-form", () => openText(new Blob([byId("text", HTMLTextAreaElement).value])));
  onSubmit("generate-form", generate);
  // The grades are made for a 9x9, and a small grid cannot reach most of them.
  const variant = byId("variant", HTMLSelectElement);
  variant.addEventListener("change", () => {
    if (/^[46]x|greater-than/.test(variant.value)) byId("grade", HTMLSelectElement).value = "";
  });
  onClick("empty", () => open(EMPTY, "cages"));
  onClick("new", () => update({ view: "start" }));
  onClick("resume", () => update({ view: "work" }));
  watch(
    () => [state.work],
    () => (byId("resume").hidden = isBlank(state.work)),
  );
  acceptDrops();
  document.addEventListener("paste", paste);
}

/**
 * @param {string} buttonId
 * @param {string} inputId
 * @param {(file: File) => unknown} use
 */
function chooser(buttonId, inputId, use) {
  const input = byId(inputId, HTMLInputElement);
  onClick(buttonId, () => input.click());
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    input.value = "";
    if (file) use(file);
  });
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

function acceptDrops() {
  const hasFile = (/** @type {DragEvent} */ event) => !!event.dataTransfer?.types.includes("Files");
  const light = (/** @type {boolean} */ on) => document.body.classList.toggle("dragging", on);
  document.addEventListener("dragover", (event) => {
    if (light(hasFile(event))) event.preventDefault();
  });
  document.addEventListener("dragleave", () => light(false));
  document.addEventListener("drop", (event) => {
    light(false);
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    if (!document.querySelector("dialog[open]")) openFile(file);
  });
}

/** @param {ClipboardEvent} event */
function paste({ clipboardData, target }) {
  if (!clipboardData || document.querySelector("dialog[open]")) return;
  const text = clipboardData.getData("text/plain");
  const file = clipboardData.files.item(0);
  // A spreadsheet puts a picture of its cells on the clipboard beside their text.
  if (text && target instanceof HTMLTextAreaElement) return;
  if (file) openFile(file);
  else if (text.trim()) openText(new Blob([text]));
}

/** @param {File} file */
function openFile(file) {
  const isPicture = file.type.startsWith("image/") || /\.hei[cf]$/i.test(file.name);
  return isPicture ? scanPicture(file) : openText(file);
}

/** @param {Blob} text */
function openText(text) {
  return foreground.run("Reading the puzzle…", async (signal) => {
    const whole = text.size <= LARGEST_SAVE ? await text.text() : "";
    if (isSavedGame(whole)) {
      const several = splitSavedGames(whole);
      if (several) return () => addGames(several);
      const { work, tool } = parseSavedGame(whole);
      return () => open(work, tool);
    }
    try {
      const first = await api.read(text, 0, signal);
      return () => openCollection(text, first);
    } catch (error) {
      // A file's name may not tell.
      if (/^this is a picture/.test(`${Object(error).message}`)) return () => scanPicture(text);
      throw error;
    }
  });
}

function generate() {
  const [grade, kind, variant] = ["grade", "kind", "variant"].map(
    (id) => byId(id, HTMLSelectElement).value,
  );
  return foreground.run("Making a puzzle…", async (signal) => {
    const { puzzle } = await api.generate(
      { grade: grade || null, classic: kind === "classic", variant },
      signal,
    );
    const title = kind === "classic" ? "Sudoku" : "Killer sudoku";
    return () => open({ ...withPuzzle(EMPTY, puzzle), title }, "digits");
  });
}
