/** @file Asks about the puzzle as it is edited: its verdict, its true candidates and its cures. */

import * as api from "./api.js";
import { parseCell, spread } from "./cells.js";
import { explain } from "./dom.js";
import { isEditing, puzzleKey, state, update, watch } from "./store.js";
import { misfits } from "./variant.js";
import { Lane } from "./wait.js";
import { hasClues, puzzleOf, uncovered } from "./work.js";

/** @import { Work } from "./work.js" */

/**
 * @typedef {object} Candidates
 * @property {number[][]} digits those that each cell has in some solution
 * @property {boolean} complete false if the time ran out, and some may be in no solution
 */

/** In case another edit follows at once. */
const TYPING_PAUSE_MS = 180;

const lane = new Lane({ about: () => [puzzleKey(), state.typing] });
/** For what only Edit shows. */
const editLane = new Lane({ about: () => [puzzleKey(), isEditing()] });

export function setUpVerdict() {
  watch(() => [puzzleKey(), state.typing], check);
  watch(() => [state.verdict, isEditing()], explore);
}

export function check() {
  const { work, verdict, typing } = state;
  if (!hasClues(work) || misfits(work.variant).length > 0 || typing) return;
  if (verdict?.status === "failed") update({ verdict: null });
  /** @param {unknown} error */
  const failed = (error) =>
    update({ verdict: { status: "failed", message: explain(error), differing: [], grade: null } });
  /** @param {AbortSignal} signal */
  const ask = async (signal) => {
    const verdict = await api.check(puzzleOf(work), signal);
    return () => {
      update({ verdict });
      if (verdict.status === "unsolvable" || verdict.status === "invalid") seekCure();
    };
  };
  lane.run("Checking the puzzle…", ask, { pause: TYPING_PAUSE_MS, failed });
}

/** Looks for changes that leave the puzzle with one solution. */
export function seekCure() {
  const { work, verdict, edited } = state;
  const tighten = verdict?.status === "multiple";
  /** @param {api.Fix} fix */
  const isEdited = (fix) => Number(fix.cells.some((name) => edited.includes(parseCell(name))));
  /** @param {AbortSignal} signal */
  const ask = async (signal) => {
    /** @type {api.Diagnosis} */
    const found = await api.call("diagnose", { puzzle: puzzleOf(work), tighten }, signal);
    // A puzzle that has just lost its solution most likely lost it to the last edit.
    const fixes = found.fixes.toSorted((a, b) => (tighten ? 0 : isEdited(b) - isEdited(a)));
    return () => update({ diagnosis: { ...found, fixes } });
  };
  update({ cureAwaits: false });
  const failed = () => update({ cureAwaits: true });
  (tighten ? editLane : lane).run("Looking for a cure…", ask, { failed });
}

/**
 * @param {Work} work
 * @param {AbortSignal} signal
 * @returns {Promise<Candidates>}
 */
export async function trueCandidates(work, signal) {
  /** @type {{ candidates: string[], complete: boolean }} */
  const { candidates, complete } = await api.call("candidates", { puzzle: puzzleOf(work) }, signal);
  return { digits: spread(candidates, "").map((digits) => [...digits].map(Number)), complete };
}

/** In Edit, finds out how far a puzzle with several solutions is from having one. */
function explore() {
  const { work, verdict, diagnosis } = state;
  if (verdict?.status !== "multiple" || !isEditing() || diagnosis) return;
  /** @param {AbortSignal} signal */
  const ask = async (signal) => {
    const candidates = state.candidates ?? (await trueCandidates(work, signal));
    const fixed = candidates.digits.filter((digits) => digits.length === 1).length;
    // A puzzle that is still being typed in needs no cure yet.
    const isWhole = uncovered(work).length === 0 || 2 * fixed > work.variant.size ** 2;
    return () => {
      update({ candidates, cureAwaits: true });
      if (isWhole) seekCure();
    };
  };
  editLane.run("Finding the candidates…", ask, { failed: () => update({ cureAwaits: true }) });
}
