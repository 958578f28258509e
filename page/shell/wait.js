/**
 * @file Whatever waits shows it, can be cancelled, and cannot be overtaken by a stale reply.
 *
 *     const lane = new Lane({ about: () => [state.work, isEditing()] });
 *
 *     lane.run("Looking for a hint…", async (signal) => {
 *       const reply = await api.call("hint", { puzzle, position }, signal);
 *       return () => update({ hint: reply });
 *     }, { button: byId("ask-hint") });
 *
 * A job changes nothing itself. It returns what to do with its result, and that is done only if the
 * job is still wanted: the lane has begun no other, nobody has cancelled it, and what it is `about`
 * is as it was. So jobs whose results would replace each other, as a hint and the solution do,
 * share a lane.
 *
 * A job that takes a moment gets a note with a Cancel button, `#waiting`, which floats over the
 * top of the page or of an open dialog, and so moves nothing.
 */

import { watch } from "../state/store.js";
import { byId, complain, dismissComplaint, make, setText } from "./dom.js";

/**
 * @typedef {object} Options
 * @property {HTMLElement} [button] is marked as busy meanwhile
 * @property {number} [pause] milliseconds to wait first, in case another job follows at once
 * @property {(error: unknown) => unknown} [failed] is told of an error, or of the player's Cancel
 *   as an `AbortError`, but not of a job that went stale. By default an error is shown in the toast
 *
 * @typedef {object} Job
 * @property {string} text
 * @property {unknown[]} about
 * @property {Options} options
 * @property {AbortController} controller
 * @property {boolean} isSlow
 */

/** A quicker job shows no note, which would only flicker. */
const SLOW_MS = 300;

/**
 * The jobs under way, the latest last.
 * @type {Map<Lane, Job>}
 */
const jobs = new Map();

const dialog = byId("busy", HTMLDialogElement);
const noteText = make("span", { role: "status" });
const note = make(
  "div",
  { id: "waiting", className: "waiting", role: "region", ariaLabel: "Waiting", hidden: true },
  make("span", { className: "spinner" }),
  noteText,
  make("button", { className: "quiet", onclick: () => noted()?.[0].cancel() }, "Cancel"),
);

/** Runs one job at a time: a new one takes the place of the last. */
export class Lane {
  /**
   * @param {object} [kind]
   * @param {() => unknown[]} [kind.about] the parts of the state that a result is good for
   * @param {boolean} [kind.blocks] whether the whole page waits, behind a dialog
   */
  constructor({ about = () => [], blocks = false } = {}) {
    this.about = about;
    this.blocks = blocks;
  }

  /**
   * @param {string} text what is being waited for
   * @param {(signal: AbortSignal) => Promise<() => unknown>} work
   * @param {Options} [options]
   * @returns {Promise<void>} which never rejects
   */
  async run(text, work, options = {}) {
    const { button, pause = 0, failed = complain } = options;
    const controller = new AbortController();
    const job = { text, about: this.about(), options, controller, isSlow: false };
    this.stop();
    jobs.set(this, job);
    if (button) button.ariaBusy = "true";
    if (this.blocks || button) dismissComplaint();
    draw();
    setTimeout(() => {
      job.isSlow = true;
      draw();
    }, pause + SLOW_MS);

    if (pause > 0) await new Promise((resume) => setTimeout(resume, pause));
    if (jobs.get(this) !== job) return;
    const finish = await work(controller.signal).catch((error) => () => failed(error));
    if (jobs.get(this) !== job) return;
    this.stop();
    try {
      finish();
    } catch (error) {
      complain(error);
    }
  }

  /** Drops the job, if there is one, without a word. */
  stop() {
    const job = jobs.get(this);
    if (!job) return;
    jobs.delete(this);
    job.controller.abort();
    if (job.options.button) job.options.button.ariaBusy = null;
    draw();
  }

  /** Drops the job at the player's wish, and tells its `failed`. */
  cancel() {
    const failed = jobs.get(this)?.options.failed;
    this.stop();
    failed?.(new DOMException("you cancelled it", "AbortError"));
  }
}

/** For what leads to another puzzle or view. */
export const foreground = new Lane({ blocks: true });

/** The lane and job that the note is about. */
const noted = () => [...jobs].findLast(([lane, job]) => job.isSlow && !lane.blocks);

/** The lane and job that the dialog is about. */
const blocking = () => [...jobs].findLast(([lane]) => lane.blocks);

function draw() {
  const blocker = blocking()?.[1];
  if (blocker) setText(byId("busy-text"), blocker.text);
  if (blocker && !dialog.open) dialog.showModal();
  if (!blocker) dialog.close();

  const job = blocker ? undefined : noted()?.[1];
  // Outside an open dialog, nothing can be pressed.
  const home = (job && document.querySelector("dialog[open]")) ?? document.body;
  if (note.parentNode !== home) home.append(note);
  note.hidden = !job;
  setText(noteText, job?.text ?? "");
}

function stopStale() {
  for (const [lane, job] of jobs) {
    if (lane.about().some((value, i) => value !== job.about[i])) lane.stop();
  }
}

// A new object differs from the last, so this looks after every change of the state.
watch(() => [{}], stopStale);
dialog.addEventListener("cancel", () => blocking()?.[0].cancel());
dialog.addEventListener("submit", () => blocking()?.[0].cancel());
document.addEventListener("close", draw, { capture: true });
