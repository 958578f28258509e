/** @file Says the verdict on the puzzle, and what is wrong with it or with the digits in it. */

import { focusBoard } from "../board/board.js";
import { offersDiagonals } from "../scan/reading.js";
import { reviewFindings } from "../scan/review.js";
import { byId, counted, make, sentence, setText } from "../shell/dom.js";
import { listCells, nameOf, parseCell, total } from "../state/cells.js";
import { isCompared } from "../state/signs.js";
import { commit, isEditing, state, update, watch } from "../state/store.js";
import { allDigits, misfits, rulesOf } from "../state/variant.js";
import {
  brokenRules,
  hasClues,
  impossibleCages,
  isFull,
  isFullyCaged,
  isSolved,
  settle,
  sumRange,
  uncovered,
  withPuzzle,
} from "../state/work.js";
import { check, seekCure } from "./verdict.js";

/** @import { Fix } from "../shell/api.js" */

/**
 * @typedef {{ label: string, act: () => void }} Action
 * @typedef {{ tone: string, text: string, actions?: Action[] }} Finding
 */

/** With more than this, it is quicker to check the tinted clues than to read the list. */
const MOST_CURES = 8;

/** @type {Record<string, [text: string, tone: string] | undefined>} */
const VERDICTS = {
  unique: ["Unique", "good"],
  multiple: ["Several solutions", "warn"],
  unsolvable: ["No solution", "bad"],
  invalid: ["No solution", "bad"],
  timeout: ["No verdict in time", "warn"],
  error: ["The solver failed", "warn"],
};

export function setUpStatus() {
  watch(() => [state.work, state.verdict, state.typing, isEditing()], drawPills);
  watch(() => [JSON.stringify(findings()), state.diagnosis], drawFindings);
}

const cageTotal = () => total(state.work.cages.map((cage) => cage.sum ?? 0));

/** 405 for a 9x9. */
const gridTotal = () => state.work.variant.size * total(allDigits(state.work.variant));

function drawPills() {
  /** @type {(id: string, text: string, tone: string) => void} */
  const pill = (id, text, tone) => {
    setText(byId(id), text);
    byId(id).dataset.tone = tone;
  };
  const [sum, due] = [cageTotal(), gridTotal()];
  const tone =
    sum > due ? "bad" : !isFullyCaged(state.work) || state.typing ? "" : sum < due ? "bad" : "good";
  // Sums that signs stand in for are not there to add up.
  const { cages } = state.work;
  const hides = cages.some((cage) => cage.sum === null && isCompared(state.work, cage.cells));
  pill("total", cages.length > 0 && !hides ? `${sum} of ${due}` : "", tone);
  pill("verdict", ...verdictPill());
}

/** @returns {[text: string, tone: string]} */
function verdictPill() {
  const { work, verdict } = state;
  if (misfits(work.variant).length > 0) return ["Regions unfinished", "warn"];
  if (!hasClues(work)) return ["Empty grid", ""];
  if (!isEditing() && isFull(work))
    return isSolved(work) ? ["Solved", "good"] : ["Not right yet", "bad"];
  if (state.typing) return ["Type the next digit", ""];
  if (!verdict) return ["Checking…", ""];
  const [text, tone] = VERDICTS[verdict.status] ?? ["Not checked", "bad"];
  // One solution is no proof of a scan that has lost a sum or a cage.
  const isShort = work.review && work.cages.length > 0 && !isFullyCaged(state.work);
  return [
    verdict.grade ? `${text} · ${verdict.grade}` : text,
    isShort && tone === "good" ? "warn" : tone,
  ];
}

/** @returns {Finding[]} */
function findings() {
  if (misfits(state.work.variant).length > 0) return regionFindings();
  if (state.typing) return [];
  if (isEditing()) return editFindings();
  if (isSolved(state.work)) return [{ tone: "good", text: "You have solved it. Well done!" }];
  const doubts = state.work.review?.doubts.length ?? 0;
  const text = `${counted(doubts, "doubtful reading")} left to check under Edit.`;
  return [
    ...digitFindings(),
    ...verdictFindings(),
    ...(doubts > 0 ? [{ tone: "warn", text }] : []),
  ];
}

/** The worst comes first, with its cures, since a phone shows little else. */
function editFindings() {
  const ofCages = cageFindings();
  const [worst, ...faults] = ofCages.filter(({ tone }) => tone === "bad");
  return [
    ...(worst ? [{ ...worst, actions: cures() }, ...faults] : []),
    ...verdictFindings(),
    ...ofCages.filter(({ tone }) => tone !== "bad"),
    ...reviewFindings(),
  ];
}

/** @returns {Finding[]} */
function digitFindings() {
  const { work } = state;
  const broken = brokenRules(work).filter(({ cells }) => cells.some((cell) => work.entries[cell]));
  const rule = broken.find(({ cells }) => cells.includes(state.cursor)) ?? broken.at(0);
  if (!rule) return [];
  const text = isFull(work) ? `the grid is full, but ${rule.text}` : rule.text;
  return [{ tone: "bad", text: sentence(text) }];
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
  if (excess > 0 || (excess < 0 && isFullyCaged(state.work))) {
    const miss = `${Math.abs(excess)} ${excess > 0 ? "over" : "short of"} ${gridTotal()}`;
    found.push({ tone: "bad", text: `The sums total ${cageTotal()}, which is ${miss}.` });
  }
  const sumless = work.cages
    .filter(({ sum, cells }) => sum === null && !isCompared(work, cells))
    .map(({ cells }) => cells[0]);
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
    case "multiple":
      return severalFindings(verdict.differing);
    case "timeout":
      return [{ tone: "warn", text: "The search ran out of time before it reached a verdict." }];
    case "error":
    case "failed":
      return [
        {
          tone: "bad",
          text: `The puzzle was not checked. ${verdict.message}`,
          actions: [{ label: "Try again", act: check }],
        },
      ];
    default:
      return noSolutionFindings(verdict?.message ?? "");
  }
}

/**
 * What is known of a cure, for the finding that states the fault.
 * @returns {Action[]}
 */
function cures() {
  if (state.cureAwaits) return [{ label: "Look for a cure", act: seekCure }];
  return (state.diagnosis?.fixes ?? []).slice(0, MOST_CURES).map((fix) => ({
    label: sentence(fix.text).slice(0, -1),
    act: () => cure(fix),
  }));
}

/**
 * @param {string[]} differing
 * @returns {Finding[]}
 */
function severalFindings(differing) {
  const { work, candidates, diagnosis, showsCandidates } = state;
  if (offersDiagonals(work)) return [];
  if (isEditing() && !isFullyCaged(work) && !diagnosis) {
    const wanted =
      work.cages.length === 0 ? "givens" : uncovered(work).length > 0 ? "cages" : "sums";
    const peek = {
      label: `${showsCandidates ? "Hide" : "Show"} the candidates`,
      act: () => update({ showsCandidates: !showsCandidates }),
    };
    const text = `There are several solutions so far. Add more ${wanted}.`;
    return [{ tone: "differs", text, actions: [peek, ...cures()] }];
  }
  if (!isEditing() || !candidates) {
    const text = `There are several solutions. Two differ at ${listCells(differing.map(parseCell))}.`;
    return [{ tone: "differs", text, actions: isEditing() ? cures() : [] }];
  }
  const open = counted(candidates.digits.filter((digits) => digits.length > 1).length, "cell");
  const text = [
    `There are several solutions, which differ in ${candidates.complete ? "" : "at most "}${open}.`,
    candidates.complete ? "" : "The time ran out, so some candidates may be in none of them.",
    diagnosis && (diagnosis.fixes.length > 0 ? "To leave one:" : "No cure was found."),
  ];
  return [{ tone: "differs", text: text.filter(Boolean).join(" "), actions: cures() }];
}

/**
 * @param {string} conflict
 * @returns {Finding[]}
 */
function noSolutionFindings(conflict) {
  if (isEditing() && cageFindings().some(({ tone }) => tone === "bad")) return [];
  const { work, diagnosis, cureAwaits } = state;
  // Clues are named only once it is known that the houses are not at fault.
  const isKnown = diagnosis || cureAwaits || rulesOf(work.variant).length === 0;
  const { fixes = [], cells = [], reason = isKnown ? conflict : "" } = diagnosis ?? {};
  const text = sentence(reason ? `there is no solution: ${reason}` : "there is no solution");
  const among = `The conflict is among ${listCells(cells.map(parseCell))}.`;
  const isUntold = fixes.length === 0 && cells.length > 0 && !/r\dc\d/.test(reason);
  return [{ tone: "bad", text: isUntold ? `${text} ${among}` : text, actions: cures() }];
}

/** @param {Fix} fix */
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
