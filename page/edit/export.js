/** @file The export dialog. */

import { shortfallOf } from "../scan/reading.js";
import * as api from "../shell/api.js";
import { byId, counted, explain, onClick, setText } from "../shell/dom.js";
import { Lane } from "../shell/wait.js";
import { state, update, watch } from "../state/store.js";
import { hasClues, puzzleOf } from "../state/work.js";
import { savedGame } from "../storage/saved.js";

/** @import { Work } from "../state/work.js" */

const TYPING_PAUSE_MS = 150;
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

/** @type {Record<string, string | undefined>} */
const VERDICT_WARNINGS = {
  unique: "",
  multiple: "This puzzle has several solutions.",
  unsolvable: "This puzzle has no solution.",
  invalid: "This puzzle has no solution.",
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
  title.addEventListener("input", () => update({ work: { ...state.work, title: title.value } }));
  // Another tab may change the game, too.
  watch(
    () => [state.work],
    () => dialog.open && refresh(),
  );
  watch(
    () => [state.verdict],
    () => dialog.open && drawWarning(),
  );
}

function refresh() {
  const { work } = state;
  const kind = format.value;
  withdraw();
  drawWarning();
  const job = async (/** @type {AbortSignal} */ signal) => {
    const { file, remark } = await fileOf(work, kind, signal);
    const content = PICTURES.includes(kind) ? null : await file.text();
    return () => offer(kind, file, content, remark);
  };
  const pause = document.activeElement === title ? TYPING_PAUSE_MS : 0;
  lane.run("Exporting…", job, {
    pause,
    failed: (error) => (note.textContent = refusalText(error)),
  });
}

/**
 * @param {Work} work
 * @param {string} format
 * @param {AbortSignal} signal
 * @returns {Promise<{ file: Blob, remark?: string }>}
 */
async function fileOf(work, format, signal) {
  if (format === "saved") return { file: new Blob([savedGame({ work, tool: state.tool })]) };
  const order = { puzzle: puzzleOf(work), format, title: work.title, exact_title: true };
  try {
    return { file: await api.exported(order, signal) };
  } catch (error) {
    if (!(error instanceof api.Refusal) || error.code !== "undrawable_title") throw error;
    const remark = `${explain(error)} It is left out of this file; SVG and Print keep it.`;
    return { file: await api.exported({ ...order, title: "" }, signal), remark };
  }
}

/**
 * With the formats by their names in the list.
 * @param {unknown} error
 */
function refusalText(error) {
  const name = format.selectedOptions[0].text;
  const [, lost] = explain(error).match(/cannot hold ([^;]*);/) ?? [];
  return lost ? `“${name}” cannot hold ${lost}. Puzzle CSV and the links can.` : explain(error);
}

/** What whoever gets the puzzle would want to have been told. */
function warning() {
  const { work, verdict } = state;
  const doubts = work.review?.doubts.length ?? 0;
  const ofVerdict = !hasClues(work)
    ? "The grid is empty."
    : (VERDICT_WARNINGS[verdict?.status ?? ""] ?? "It has not been shown to have one solution.");
  const ofDoubts = doubts > 0 && `The scan has ${counted(doubts, "reading")} left to check.`;
  return [ofVerdict, shortfallOf(work), ofDoubts].filter(Boolean).join(" ");
}

function drawWarning() {
  const text = format.value === "saved" ? "" : warning();
  setText(byId("export-warning"), text);
  byId("export-warning").hidden = !text;
}

/** Takes back what is on offer, which is about to be out of date. */
function withdraw() {
  URL.revokeObjectURL(download.href);
  for (const anchor of [download, link]) anchor.removeAttribute("href");
  text.value = note.textContent = "";
  byId("export-copy", HTMLButtonElement).disabled = true;
}

/**
 * @param {string} kind
 * @param {Blob} file
 * @param {string | null} content the file's text, unless it is a picture
 * @param {string} [remark]
 */
function offer(kind, file, content, remark = "") {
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
  byId("export-copy", HTMLButtonElement).disabled = false;
  note.textContent = remark;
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
