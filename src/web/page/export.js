/** @file The export dialog. */

import * as api from "./api.js";
import { byId, explain, onClick } from "./dom.js";
import { savedGame } from "./saved.js";
import { commit, state } from "./store.js";
import { Lane } from "./wait.js";
import { puzzleOf } from "./work.js";

const PICTURES = ["pdf", "png", "svg"];
const LINKS = ["sudokupad", "fpuzzles"];

/** @type {Record<string, string | undefined>} */
const EXTENSIONS = {
  csv: "csv",
  jsonl: "jsonl",
  saved: "json",
  pdf: "pdf",
  png: "png",
  svg: "svg",
};

const title = byId("export-title", HTMLInputElement);
const format = byId("export-format", HTMLSelectElement);
const text = byId("export-text", HTMLTextAreaElement);
const download = byId("export-download", HTMLAnchorElement);
const link = byId("export-open", HTMLAnchorElement);
const note = byId("export-note");

const lane = new Lane();

export function setUpExport() {
  const dialog = byId("export-dialog", HTMLDialogElement);
  onClick("export", () => {
    title.value = state.work.title;
    dialog.showModal();
    refresh();
  });
  dialog.addEventListener("close", () => dialog.open || lane.stop());
  onClick("export-copy", copy);
  onClick("print", () => print());
  format.addEventListener("change", refresh);
  title.addEventListener("input", () => {
    commit({ ...state.work, title: title.value }, { amend: true });
    refresh();
  });
}

function refresh() {
  const { work } = state;
  const kind = format.value;
  withdraw();
  const job = async (/** @type {AbortSignal} */ signal) => {
    const file =
      kind === "saved"
        ? new Blob([savedGame({ withPicture: false })])
        : await api.exported(puzzleOf(work), kind, work.title, signal);
    const content = PICTURES.includes(kind) ? null : await file.text();
    return () => offer(kind, file, content);
  };
  lane.run("Exporting…", job, { failed: (error) => (note.textContent = explain(error)) });
}

/** Takes back what is on offer, which is about to be out of date. */
function withdraw() {
  URL.revokeObjectURL(download.href);
  for (const anchor of [download, link]) anchor.removeAttribute("href");
  text.value = note.textContent = "";
}

/**
 * @param {string} kind
 * @param {Blob} file
 * @param {string | null} content the file's text, unless it is a picture
 */
function offer(kind, file, content) {
  const name =
    state.work.title
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "puzzle";
  download.href = URL.createObjectURL(file);
  download.download = `${name}.${EXTENSIONS[kind] ?? "txt"}`;
  download.hidden = LINKS.includes(kind);
  link.hidden = !LINKS.includes(kind);
  link.href = link.hidden ? "" : (content ?? "");
  text.value = content ?? "";
  text.hidden = byId("export-copy").hidden = content === null;
  note.textContent = "";
}

async function copy() {
  text.select();
  // Over plain HTTP, as on a phone, only the older command is there.
  const copied = await (navigator.clipboard?.writeText(text.value).then(
    () => true,
    () => false,
  ) ?? document.execCommand("copy"));
  note.textContent = copied ? "Copied." : "The text is selected; copy it from there.";
}
