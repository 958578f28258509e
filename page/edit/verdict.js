/** @file Asks about the puzzle as it is edited: its verdict, its true candidates and its cures. */

import { offersDiagonals } from "../scan/reading.js";
import * as api from "../shell/api.js";
import { explain } from "../shell/dom.js";
import { Lane } from "../shell/wait.js";
import { nameOf, parseCell, spread } from "../state/cells.js";
import { isEditing, puzzleKey, state, update, watch } from "../state/store.js";
import { misfits, rulesOf } from "../state/variant.js";
import { EMPTY, hasClues, isFullyCaged, puzzleOf } from "../state/work.js";

/** @import { Variant } from "../state/variant.js" */
/** @import { Work } from "../state/work.js" */

/**
 * @typedef {object} Candidates
 * @property {number[][]} digits those that each cell has in some solution
 * @property {boolean} complete false if the time ran out, and some may be in no solution
 */

/**
 * @typedef {object} Blame
 * @property {api.Fix[]} fixes the likeliest first
 * @property {string[]} cells of the clues or houses that may be at fault
 * @property {string} [reason] if the fault is in the houses, and the clues are innocent
 */

/** In case another edit follows at once. */
const TYPING_PAUSE_MS = 180;

const lane = new Lane({ about: () => [puzzleKey(), state.typing] });
/** For what only Edit shows. */
const editLane = new Lane({ about: () => [puzzleKey(), isEditing()] });

export function setUpVerdict() {
  watch(() => [puzzleKey(), state.typing], check);
  watch(() => [state.verdict, isEditing(), offersDiagonals(state.work)], explore);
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
  /** @param {AbortSignal} signal */
  const ask = async (signal) => {
    /** @type {api.Diagnosis} */
    const found = await api.call("diagnose", { puzzle: puzzleOf(work), tighten }, signal);
    const diagnosis = tighten
      ? found
      : ((await blameHouses(work, found, edited, signal)) ?? blameClues(work, found, edited));
    return () => update({ diagnosis });
  };
  update({ cureAwaits: false });
  const failed = () => update({ cureAwaits: true });
  (tighten ? editLane : lane).run("Looking for a cure…", ask, { failed });
}

/**
 * @param {Work} work
 * @param {api.Diagnosis} found
 * @param {number[]} edited
 * @returns {Blame}
 */
function blameClues(work, { fixes, cells }, edited) {
  // A puzzle that has just lost its solution most likely lost it to the clue that was changed.
  const likely = fixes.filter((fix) => fix.cells.some((name) => edited.includes(parseCell(name))));
  // While clues are missing, almost any change gives some solution, and so proves nothing.
  const isTelling = (/** @type {api.Fix} */ fix) => fix.unique || isFullyCaged(work);
  const cures = [...new Set([...likely, ...fixes])].filter(isTelling);
  const suspects = likely.length > 0 ? likely : cures;
  return { fixes: cures, cells: suspects.length > 0 ? suspects.flatMap((it) => it.cells) : cells };
}

/**
 * The houses are at fault if no digits fill them, if the clues make a whole puzzle without one of
 * them, or if the puzzle had a solution until one was added.
 * @param {Work} work
 * @param {api.Diagnosis} found
 * @param {number[]} edited
 * @param {AbortSignal} signal
 * @returns {Promise<Blame | undefined>}
 */
async function blameHouses(work, found, edited, signal) {
  const { variant } = work;
  const rules = rulesOf(variant);
  const isNew = (/** @type {number[]} */ cells) => cells.every((cell) => edited.includes(cell));
  const isExplained = found.fixes.some((fix) => fix.unique) && !rules.some((it) => isNew(it.cells));
  if (isExplained || (rules.length === 0 && !variant.regions)) return;
  const statusOf = async (/** @type {Work} */ work) =>
    (await api.solve(puzzleOf(work), signal)).status;
  const bare = (/** @type {Variant} */ it) => ({ ...EMPTY, variant: { ...it, signs: [] } });
  const isHopeless = (await statusOf(bare(variant))) === "unsolvable";
  const culprits = [];
  for (const rule of rules) {
    const status = await statusOf(
      isHopeless ? bare(rule.without) : { ...work, variant: rule.without },
    );
    const isCure = status === "multiple" ? isHopeless || isNew(rule.cells) : status === "unique";
    if (isCure) culprits.push({ ...rule, unique: status === "unique" });
  }
  if (culprits.length === 0 && !isHopeless) return;
  const fixes = culprits.map(({ name, cells, without, unique }) => {
    const puzzle = puzzleOf({ ...work, variant: without });
    return { text: `remove ${name}`, cells: cells.map(nameOf), unique, puzzle };
  });
  const reason = isHopeless
    ? "no digits fill these houses, whatever the clues"
    : `the clues do not fit ${culprits[0].name}`;
  return { fixes, cells: fixes[0]?.cells ?? [], reason };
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
  if (verdict?.status !== "multiple" || !isEditing() || diagnosis || offersDiagonals(work)) return;
  const isWhole = isFullyCaged(work);
  /** @param {AbortSignal} signal */
  const ask = async (signal) => {
    const candidates = state.candidates ?? (await trueCandidates(work, signal));
    const fixed = candidates.digits.filter((digits) => digits.length === 1).length;
    // Any other puzzle may be only half entered. It gets a cure on request, once it is near to one.
    const isNear = 2 * fixed > work.variant.size ** 2;
    return () => {
      update({ candidates, cureAwaits: isNear });
      if (isWhole) seekCure();
    };
  };
  editLane.run("Finding the candidates…", ask, { failed: () => update({ cureAwaits: isWhole }) });
}
