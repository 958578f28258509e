/** @file The verdict on the puzzle, kept up to date as it is edited, and what is wrong with it. */

import * as api from "./api.js";
import { focusBoard } from "./board.js";
import { listCells, nameOf, parseCell, total } from "./cells.js";
import { byId, counted, explain, make, sentence, setText } from "./dom.js";
import { reviewFindings } from "./review.js";
import { commit, isEditing, puzzleKey, state, update, watch } from "./store.js";
import { allDigits, misfits } from "./variant.js";
import {
  hasClues,
  impossibleCages,
  isSolved,
  puzzleOf,
  settle,
  sumRange,
  uncovered,
  withPuzzle,
} from "./work.js";

/**
 * @typedef {{ label: string, act: () => void }} Action
 * @typedef {{ tone: string, text: string, actions?: Action[] }} Finding
 */

/** Long enough for the second digit of a sum. */
const TYPING_PAUSE_MS = 180;

/** @type {Record<string, [text: string, tone: string] | undefined>} */
const VERDICTS = {
  unique: ["Unique", "good"],
  multiple: ["Several solutions", "warn"],
  unsolvable: ["No solution", "bad"],
  invalid: ["No solution", "bad"],
  timeout: ["No verdict in time", "warn"],
};

let controller = new AbortController();

export function setUpStatus() {
  watch(() => [puzzleKey()], checkSoon);
  watch(() => [state.work, state.verdict, isEditing()], drawPills);
  watch(() => [JSON.stringify(findings())], drawFindings);
}

function checkSoon() {
  controller.abort();
  controller = new AbortController();
  const { signal } = controller;
  if (hasClues(state.work) && misfits(state.work.variant).length === 0)
    setTimeout(() => check(signal), TYPING_PAUSE_MS);
}

/** @param {AbortSignal} signal */
async function check(signal) {
  const puzzle = puzzleOf(state.work);
  try {
    const verdict = await api.check(puzzle, signal);
    signal.throwIfAborted();
    update({ verdict });
    if (verdict.status !== "unsolvable" && verdict.status !== "invalid") return;
    const diagnosis = await api.diagnose(puzzle, signal);
    signal.throwIfAborted();
    update({ diagnosis });
  } catch (error) {
    if (signal.aborted || state.verdict) return;
    update({ verdict: { status: "failed", message: explain(error), differing: [], grade: null } });
  }
}

const cageTotal = () => total(state.work.cages.map((cage) => cage.sum ?? 0));

/** 405 for a 9x9. */
const gridTotal = () => state.work.variant.size * total(allDigits(state.work.variant));

/** Whether the sums must make the grid's total. */
function isFullyCaged() {
  return uncovered(state.work).length === 0 && state.work.cages.every((cage) => cage.sum !== null);
}

function drawPills() {
  /** @type {(id: string, text: string, tone: string) => void} */
  const pill = (id, text, tone) => {
    setText(byId(id), text);
    byId(id).dataset.tone = tone;
  };
  const [sum, due] = [cageTotal(), gridTotal()];
  const tone = sum > due ? "bad" : !isFullyCaged() ? "" : sum < due ? "bad" : "good";
  pill("total", state.work.cages.length > 0 ? `${sum} of ${due}` : "", tone);
  pill("verdict", ...verdictPill());
}

/** @returns {[text: string, tone: string]} */
function verdictPill() {
  const { work, verdict } = state;
  if (misfits(work.variant).length > 0) return ["Regions unfinished", "warn"];
  if (!hasClues(work)) return ["Empty grid", ""];
  if (!isEditing() && isSolved(work)) return ["Solved", "good"];
  if (!verdict) return ["Checking…", ""];
  const [text, tone] = VERDICTS[verdict.status] ?? ["Not checked", "bad"];
  return [verdict.grade ? `${text} · ${verdict.grade}` : text, tone];
}

/** @returns {Finding[]} */
function findings() {
  if (misfits(state.work.variant).length > 0) return regionFindings();
  if (isEditing()) return [...cageFindings(), ...verdictFindings(), ...reviewFindings()];
  if (isSolved(state.work)) return [{ tone: "good", text: "You have solved it. Well done!" }];
  const doubts = state.work.review?.doubts.length ?? 0;
  const text = `${counted(doubts, "doubtful reading")} left to check under Edit.`;
  return [...verdictFindings(), ...(doubts > 0 ? [{ tone: "warn", text }] : [])];
}

/** @returns {Finding[]} */
function regionFindings() {
  const { variant } = state.work;
  return misfits(variant).map((cells) => {
    const count = counted(cells.length, "cell");
    return {
      tone: "bad",
      text: `The region at ${nameOf(cells[0])} has ${count}, not ${variant.size}.`,
    };
  });
}

/** @returns {Finding[]} */
function cageFindings() {
  const { work } = state;
  const found = impossibleCages(work).map(({ sum, cells }) => {
    const [least, most] = sumRange(work.variant, cells.length);
    const fault =
      cells.length > work.variant.size
        ? `has ${cells.length} cells, and ${work.variant.size} is the most`
        : `cannot total ${sum}: the sum of ${counted(cells.length, "cell")} is ${least} to ${most}`;
    return { tone: "bad", text: `The cage at ${nameOf(cells[0])} ${fault}.` };
  });
  const excess = cageTotal() - gridTotal();
  if (excess > 0 || (excess < 0 && isFullyCaged())) {
    const miss = `${Math.abs(excess)} ${excess > 0 ? "over" : "short of"} ${gridTotal()}`;
    found.push({ tone: "bad", text: `The sums total ${cageTotal()}, which is ${miss}.` });
  }
  const sumless = work.cages.filter(({ sum }) => sum === null).map(({ cells }) => cells[0]);
  if (sumless.length > 0) {
    const text = `${counted(sumless.length, "cage")} with no sum, at ${listCells(sumless)}.`;
    found.push({ tone: "", text });
  }
  const bare = uncovered(work);
  if (work.cages.length > 0 && bare.length > 0) {
    const which = bare.length > 8 ? "" : `: ${listCells(bare)}`;
    found.push({ tone: "", text: `${counted(bare.length, "cell")} in no cage${which}.` });
  }
  return found;
}

/** @returns {Finding[]} */
function verdictFindings() {
  const { verdict } = state;
  switch (verdict?.status) {
    case undefined:
    case "unique":
      return [];
    case "multiple": {
      const cells = listCells(verdict.differing.map(parseCell));
      return [{ tone: "differs", text: `There are several solutions. Two differ at ${cells}.` }];
    }
    case "timeout":
      return [{ tone: "warn", text: "The search ran out of time before it reached a verdict." }];
    case "failed":
      return [
        { tone: "bad", text: verdict.message, actions: [{ label: "Try again", act: checkSoon }] },
      ];
    default:
      return noSolutionFindings(verdict?.message ?? "");
  }
}

/**
 * @param {string} reason
 * @returns {Finding[]}
 */
function noSolutionFindings(reason) {
  const toldAlready = isEditing() && cageFindings().some(({ tone }) => tone === "bad");
  const text = sentence(reason ? `there is no solution: ${reason}` : "there is no solution");
  /** @type {Finding[]} */
  const found = toldAlready ? [] : [{ tone: "bad", text }];
  const { fixes = [], cells = [] } = state.diagnosis ?? {};
  if (fixes.length > 0) {
    const actions = fixes.slice(0, 4).map((fix) => ({
      label: sentence(fix.text).slice(0, -1),
      act: () => cure(fix),
    }));
    const text = fixes.length > 1 ? "Any one of these would cure it:" : "The likely cure:";
    found.push({ tone: "warn", text, actions });
  } else if (cells.length > 0 && !toldAlready) {
    found.push({ tone: "warn", text: `The conflict is among ${listCells(cells.map(parseCell))}.` });
  }
  return found;
}

/** @param {api.Fix} fix */
function cure({ puzzle, cells }) {
  commit(settle(withPuzzle(state.work, puzzle), ["sum", "digit"], cells.map(parseCell)));
}

function drawFindings() {
  const items = findings().map(({ tone, text, actions = [] }) => {
    const item = make("li", {}, text);
    item.dataset.tone = tone;
    if (actions.length > 0) item.append(make("div", { className: "row" }, ...actions.map(button)));
    return item;
  });
  byId("finding-list").replaceChildren(...items);
  byId("findings").hidden = items.length === 0;
}

/** @param {Action} action */
function button({ label, act }) {
  const onclick = () => {
    act();
    focusBoard();
  };
  return make("button", { onclick }, label);
}
