/** @file Opening the puzzles that were read from a text, and choosing among many. */

import * as api from "../shell/api.js";
import { byId, complain, counted, explain, make, onClick, sentence } from "../shell/dom.js";
import { Lane } from "../shell/wait.js";
import { inPageWords } from "../shell/wording.js";
import { open } from "../state/store.js";
import { EMPTY, withPuzzle } from "../state/work.js";
import { summaryOf } from "./summary.js";

const dialog = byId("choice", HTMLDialogElement);
const note = byId("choice-note");
const pager = make("div", { id: "choice-pager", className: "row pager" });
const lane = new Lane();

note.after(pager);
dialog.addEventListener("close", () => dialog.open || lane.stop());
onClick("choose-again", () => redraw());

/** Offers the last text of several puzzles again, at the part that was last shown. */
let redraw = () => {};

/**
 * Opens the one puzzle of `text`, or offers its several.
 * @param {Blob} text
 * @param {api.Puzzles} first
 */
export function openCollection(text, first) {
  const { puzzles, more } = first;
  if (puzzles.length === 1) return openFound(puzzles[0], titleOf(puzzles[0], true));
  const size = puzzles.length;

  /** @param {number} skip */
  const turnTo = (skip) =>
    lane.run(
      "Reading on…",
      async (signal) => {
        const part = await api.read(text, skip, signal);
        return () => show(part, skip);
      },
      { failed: (error) => (note.textContent = explain(error)) },
    );

  /** @type {(part: api.Puzzles, skip: number) => void} */
  const show = ({ puzzles, more }, skip) => {
    if (puzzles.length === 0) {
      note.textContent = `There are fewer than ${skip + 1} puzzles.`;
      return;
    }
    note.textContent = pager.hidden
      ? `There are ${counted(size, "puzzle")}.`
      : `Puzzles ${skip + 1} to ${skip + puzzles.length}${more ? "; more follow" : ", the last"}.`;
    const list = () => byId("choice-list").replaceChildren(...puzzles.map(item));
    list();
    redraw = () => {
      list();
      dialog.showModal();
    };
    earlier.disabled = skip === 0;
    earlier.onclick = () => turnTo(Math.max(0, skip - size));
    later.disabled = !more;
    later.onclick = () => turnTo(skip + size);
  };

  const [earlier, later] = ["Earlier", "Later"].map((label) => make("button", {}, label));
  const number = make("input", {
    ariaLabel: "Number of a puzzle",
    placeholder: "Number",
    inputMode: "numeric",
    pattern: "0*[1-9][0-9]{0,8}",
    required: true,
  });
  const jump = make("form", { className: "row" }, number, make("button", {}, "Go"));
  jump.onsubmit = (event) => {
    event.preventDefault();
    turnTo(Number(number.value) - 1);
  };
  pager.replaceChildren(earlier, later, jump);
  pager.hidden = !more;
  show(first, 0);
  byId("choose-again").hidden = false;
  dialog.showModal();
}

/** @param {api.Found} found */
function item(found) {
  const name = titleOf(found, false);
  const onclick = () => {
    dialog.close();
    openFound(found, name);
  };
  const why = inPageWords(found.message, found.refusal);
  const fault = why && make("p", { className: "muted" }, sentence(why));
  const button = make("button", { onclick, disabled: !found.puzzle }, name);
  const summary = found.puzzle ? summaryOf(withPuzzle(EMPTY, found.puzzle)) : "";
  return make("li", {}, button, summary, fault);
}

/**
 * @param {api.Found} found
 * @param {boolean} isAlone whether its number would say nothing
 */
function titleOf({ id, label }, isAlone) {
  const name = !/^\d+$/.test(id) ? id : isAlone && id === "1" ? "" : `Puzzle ${id}`;
  return [name, label].filter(Boolean).join(" · ");
}

/**
 * @param {api.Found} found
 * @param {string} title
 */
function openFound({ puzzle, message, refusal }, title) {
  if (!puzzle) return complain(inPageWords(message, refusal));
  open({ ...withPuzzle(EMPTY, puzzle), title }, message ? "cages" : "digits");
}
