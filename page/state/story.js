/** @file A hint as pages, each with its words and the grid as those words have it. */

import { CELLS, nameOf, parseCell, spread } from "./cells.js";
import { withEntry, withNotes } from "./marks.js";
import { replaced, see } from "./work.js";

/** @import * as api from "../shell/api.js" */
/** @import { Work } from "./work.js" */

/**
 * @typedef {api.Step} Step
 *
 * @typedef {object} Scene the grid as the steps so far have left it
 * @property {Map<number, number[]>} marks the candidates, which stand in for pencil marks
 * @property {Map<number, number>} placed
 * @property {Map<number, number>} supposed the digits that hold only within a case
 *
 * @typedef {object} Words
 * @property {string} heading
 * @property {string} [progress]
 * @property {string} text
 * @property {string} [next] the label of the button that goes on
 * @property {Record<string, number[]>} looks the cells to light, by class
 * @property {Map<number, number[]>} [struck] the candidates that this page removes
 * @property {number[]} [cage] the cells of the cage whose combinations matter
 *
 * @typedef {Scene & Words} Page
 *
 * @typedef {object} Story
 * @property {Page[]} pages
 * @property {boolean} [lasts] whether it still holds when pencil marks change
 * @property {(work: Work) => Work} taken the work with the hint carried out
 */

/** Longer lists would only clutter the grid, unless they are all that a hint has gained. */
const MOST_NEW_MARKS = 4;

/** @type {Scene} */
const BARE = { marks: new Map(), placed: new Map(), supposed: new Map() };

/** @param {Step["candidates"]} list */
const byCell = (list) => new Map(list.map(({ cell, digits }) => [parseCell(cell), digits]));

/** @param {string} text */
export const cellsNamedIn = (text) => (text.match(/\br[1-9]c[1-9]\b/g) ?? []).map(parseCell);

/**
 * @param {api.Hint} hint
 * @param {Work} asked the work that it is about
 * @returns {Story}
 */
export function storyOf(hint, asked) {
  const { look, conclusion, placement } = hint;
  const lit = hint.look_cells.map(parseCell);
  const first = { ...BARE, text: look, looks: { lit }, cage: lit };
  if (hint.mistakes.length > 0) {
    const wrong = hint.mistakes.map(parseCell);
    const pencilled = wrong.filter((cell) => !asked.entries[cell]);
    return {
      pages: [
        { ...first, heading: "Something is wrong", next: "Show me what" },
        { ...BARE, heading: "The mistake", text: conclusion, looks: { wrong }, next: "Erase it" },
      ],
      taken: (work) => withNotes(withEntry(work, wrong, 0), pencilled, () => []),
    };
  }
  const { steps } = hint;
  if (steps.length === 0) {
    const pages = [{ ...BARE, heading: "No hint", text: conclusion, looks: {} }];
    return { pages, taken: (work) => work };
  }

  /** @type {Page[]} */
  const pages = [{ ...first, heading: "Where to look", next: "Explain" }];
  let scene = BARE;
  steps.forEach((step, i) => {
    const isLast = i === steps.length - 1;
    const progress = steps.length > 1 ? `Step ${i + 1} of ${steps.length}` : "";
    const told = pagesOf(step, scene, asked, { heading: step.title, progress, isLast });
    pages.push(...told.pages);
    scene = told.after;
    if (!isLast) return;
    const result = { ...told.result, progress: "", text: conclusion };
    pages[pages.length - 1].next = placement ? "Show the digit" : "Show the result";
    pages.push(
      placement
        ? { ...result, heading: "The digit", next: "Write it in" }
        : { ...result, heading: "The result", next: "Pencil it in" },
    );
  });
  return { pages, lasts: true, taken: (work) => withHint(work, hint, asked) };
}

/**
 * The pages of one step, a page of its result alone, and the grid after it.
 * @param {Step} step
 * @param {Scene} before
 * @param {Work} work
 * @param {{ heading: string, progress: string, isLast?: boolean, inCase?: boolean }} place the
 *   last step of a hint keeps its result back
 * @returns {{ pages: Page[], result: Page, after: Scene }}
 */
function pagesOf(step, before, work, { heading, progress, isLast = false, inCase = false }) {
  const struck = byCell(step.removed);
  const cell = step.placement ? parseCell(step.placement.cell) : -1;
  const lines = (isLast ? step.reason : step.text).split("\n");
  const region = [...step.region, ...step.cages.flat()].map(parseCell);
  // A step with cases rests on all that they do, which is shown when they come to it.
  const lit = (step.cases.length > 0 ? step.cases.map(([first]) => first) : [step]).flatMap(
    (line) => line.cells.map(parseCell),
  );
  const around = cellsNamedIn(`${lines[0]} ${lines[lines.length - 1]}`);
  const shown = [...lit, ...region, ...around, ...struck.keys(), cell];
  const known = [...byCell(step.candidates)].filter(
    ([cell]) => step.cases.length === 0 || shown.includes(cell),
  );
  const scene = { ...before, marks: new Map([...before.marks, ...known]) };

  const kind = inCase ? "supposed" : "placed";
  const digits = new Map(before[kind]);
  if (step.placement) digits.set(cell, step.placement.digit);
  const cage = step.cages.length <= 2 ? step.cages[0]?.map(parseCell) : undefined;
  /** @type {Page} */
  const page = {
    ...scene,
    heading,
    progress,
    text: lines[lines.length - 1],
    looks: { region, lit },
    cage,
    next: inCase ? "And then" : "Next step",
  };
  const outcome = { struck, [kind]: digits };
  // A large digit would hide the candidates that the words go through to reach it.
  const others = scene.marks.get(cell)?.filter((digit) => digit !== step.placement?.digit) ?? [];
  const isCited = cellsNamedIn(page.text).filter((named) => named === cell).length > 1;
  const told = isCited && others.length > 0 ? { struck: new Map([[cell, others]]) } : outcome;
  const target = step.placement ? [cell] : [...struck.keys()];
  const cases = step.cases.flatMap((_, i) => pagesOfCase(step, i, scene, work, page));
  return {
    pages: [
      ...(cases.length > 0 ? [{ ...page, text: lines[0], next: "Follow it" }, ...cases] : []),
      isLast ? page : { ...page, ...told },
    ],
    result: { ...page, ...outcome, looks: { target } },
    after: { ...scene, [kind]: digits, marks: marksAfter(step, scene.marks, work) },
  };
}

/**
 * @param {Step} step
 * @param {number} index of the case
 * @param {Scene} scene
 * @param {Work} work
 * @param {Words} outer
 */
function pagesOfCase({ cases }, index, scene, work, { heading, progress }) {
  const which = cases.length > 1 ? `case ${index + 1} of ${cases.length}` : progress;
  return cases[index].flatMap((line, i, lines) => {
    const place = [which, `line ${i + 1} of ${lines.length}`].filter(Boolean).join(", ");
    const { pages, after } = pagesOf(line, scene, work, { heading, progress: place, inCase: true });
    scene = after;
    const last = pages[pages.length - 1];
    if (i > 0 && i === lines.length - 1 && !line.placement && line.removed.length === 0) {
      last.looks = { region: last.looks.region, broken: last.looks.lit };
    }
    return pages;
  });
}

/**
 * @param {Step} step
 * @param {Scene["marks"]} marks
 * @param {Work} work
 * @returns {Scene["marks"]}
 */
function marksAfter({ removed, placement }, marks, work) {
  const struck = byCell(removed);
  /** @type {(cell: number, digit: number) => boolean} */
  const isGone = (cell, digit) =>
    !!struck.get(cell)?.includes(digit) ||
    (digit === placement?.digit && see(work, cell, parseCell(placement.cell)));
  return new Map(
    [...marks].map(([cell, digits]) => [cell, digits.filter((digit) => !isGone(cell, digit))]),
  );
}

/**
 * `work` with the hint's digit and pencil marks.
 * @param {Work} work
 * @param {api.Hint} hint
 * @param {Work} asked
 */
function withHint(work, { placement, position, steps }, asked) {
  const words = position.match(/\[\d*]|[\d.]/g) ?? [];
  const candidates = spread(words, ".").map((word) =>
    word.length > 1 ? [...word.slice(1, -1)].map(Number) : [],
  );
  const narrowed = steps.flatMap((step) => [...byCell(step.removed).keys()]);
  const isWorthNoting = (/** @type {number} */ cell) =>
    work.notes[cell].length > 0 || !placement || candidates[cell].length <= MOST_NEW_MARKS;
  // The player may have pencilled other things meanwhile.
  const isUntouched = (/** @type {number} */ cell) =>
    `${work.notes[cell]}` === `${asked.notes[cell]}`;
  const noted = CELLS.filter(
    (cell) =>
      candidates[cell].length > 0 &&
      (narrowed.includes(cell) ? isWorthNoting(cell) : isUntouched(cell)),
  );
  const placed = placement ? withEntry(work, [parseCell(placement.cell)], placement.digit) : work;
  return withNotes(placed, noted, (_, cell) => candidates[cell]);
}

/**
 * The story of a cage whose true digits the player has ruled out, if there is one.
 * @param {Work} work
 * @param {number[]} solution
 * @returns {Story | undefined}
 */
export function storyOfRuledOut(work, solution) {
  for (const { cells, excluded, crossed } of work.cages) {
    const set = cells.map((cell) => solution[cell]).sort();
    const digit = excluded.find((digit) => set.includes(digit));
    if (!digit && !crossed?.includes(set.join(""))) continue;
    const page = { ...BARE, cage: cells };
    const cage = `the cage at ${nameOf(cells[0])}`;
    const fault = digit
      ? `You have ruled out ${digit} in ${cage}, but it holds a ${digit}.`.replace("a 8", "an 8")
      : `You have crossed out ${set.join(" ")} in ${cage}, but those are its digits.`;
    return {
      pages: [
        {
          ...page,
          heading: "Something is wrong",
          text: `There is a mistake: check what you have ruled out in ${cage}.`,
          looks: { lit: cells },
          next: "Show me what",
        },
        { ...page, heading: "The mistake", text: fault, looks: { wrong: cells }, next: "Allow it" },
      ],
      taken: (work) => withAllowed(work, cells, digit, set.join("")),
    };
  }
}

/**
 * @param {Work} work
 * @param {number[]} cells of a cage
 * @param {number | undefined} digit
 * @param {string} set which is allowed again if no digit is
 * @returns {Work}
 */
function withAllowed(work, cells, digit, set) {
  const at = work.cages.findIndex((cage) => cage.cells[0] === cells[0]);
  const cages = replaced(work.cages, [at], (cage) => ({
    ...cage,
    excluded: cage.excluded.filter((other) => other !== digit),
    crossed: cage.crossed?.filter((other) => digit || other !== set),
  }));
  return { ...work, cages };
}
