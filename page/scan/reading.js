/** @file A scan as work: what its review lacks, and the edits that settle a doubt. */

import {
  CELLS,
  columnOf,
  listCells,
  nameOf,
  parseCell,
  parseGrid,
  rowOf,
  sorted,
  total,
} from "../state/cells.js";
import { allDigits, variantText } from "../state/variant.js";
import {
  EMPTY,
  cageAt,
  cageOf,
  replaced,
  settle,
  uncovered,
  withCage,
  withPuzzle,
  withoutCages,
} from "../state/work.js";
import { reviewOf } from "../storage/saved.js";

/** @import { Corners, Puzzle, Scan } from "../shell/api.js" */
/** @import { Doubt, Review, Work } from "../state/work.js" */

/**
 * @typedef {object} AsRead a game that an earlier release stored has only the first three
 * @property {Puzzle} puzzle
 * @property {Corners} corners
 * @property {string[]} warnings
 * @property {string} [entries]
 * @property {string[]} [asked] what was in doubt, as in `wall r1c1 r1c2`
 * @property {boolean} [diagonals] whether to offer that rule
 */

/** @typedef {Pick<Doubt, "kind" | "cells">} Subject */

/** A puzzle with more cells than this outside its cages was set so. */
const FEW_UNCAGED = 27;

/**
 * @param {Scan} scan
 * @returns {Work}
 */
export function workOfScan(scan) {
  const { puzzle, corners, warnings, entries, diagonals } = scan;
  const asked = scan.doubts.map(({ kind, cells }) => [kind, ...cells].join(" "));
  const read = { puzzle, corners, warnings, entries, asked, diagonals };
  const review = reviewOf({ ...scan, written: entries, scan: read });
  return { ...withPuzzle(EMPTY, puzzle), review };
}

/**
 * What the scan gave, before any correction. The release did not save it.
 * @param {Work} work
 * @returns {AsRead | undefined}
 */
export const asRead = (work) => work.review?.scan;

/**
 * @param {Work} work
 * @param {Partial<Review>} change
 * @returns {Work}
 */
export function withReview(work, change) {
  return { ...work, review: work.review && { ...work.review, ...change } };
}

/**
 * Whether the scan saw the rule of diagonals, and the player has yet to take it or leave it.
 * @param {Work} work
 */
export const offersDiagonals = (work) => !!asRead(work)?.diagonals && !work.variant.diagonals;

/**
 * The cages with no sum and the cells with no cage that a scan may have missed something in.
 * @param {Work} work
 */
export function gapsOf(work) {
  const cages = work.review ? work.cages : [];
  const uncaged = cages.length > 0 ? uncovered(work) : [];
  const bare = uncaged.length > FEW_UNCAGED ? [] : uncaged;
  const sumless = cages.filter(({ sum }) => sum === null);
  return { sumless, bare, any: sumless.length + bare.length > 0 };
}

/**
 * Says what is missing from a scanned puzzle, if anything is.
 * @param {Work} work
 */
export function shortfallOf(work) {
  const { sumless, bare, any } = gapsOf(work);
  if (!any) return "";
  const starts = sumless.map(({ cells }) => cells[0]);
  const faults = [
    starts.length > 0 && `no sum at ${listCells(starts)}`,
    bare.length > 0 && `no cage at ${listCells(bare)}`,
  ];
  const due = work.variant.size * total(allDigits(work.variant));
  const made = total(work.cages.map(({ sum }) => sum ?? 0));
  const missing = faults.filter(Boolean).join(", and ");
  return `The sums make ${made} of ${due}, with ${missing}. It may not be the printed puzzle.`;
}

/** @param {Work} work */
const cluesOf = ({ cages, givens }) => [
  ...cages.map(({ sum, cells }) => `${sum}:${cells}`),
  ...CELLS.filter((cell) => givens[cell]).map((cell) => `${cell}=${givens[cell]}`),
];

/**
 * The puzzle, the player's digits and the doubts, as they were before any correction.
 * @param {Work} work
 * @returns {Work & { written?: number[], doubts: Subject[] }}
 */
function firstReading(work) {
  try {
    const { puzzle, entries, asked = [] } = /** @type {AsRead} */ (asRead(work));
    const doubts = asked
      .map((text) => text.split(" "))
      .map(([kind, ...names]) => ({ kind, cells: names.map(parseCell) }));
    const written = entries ? parseGrid(entries) : undefined;
    return { ...withPuzzle(EMPTY, puzzle), written, doubts };
  } catch {
    // A saved file may hold anything there.
    return { ...EMPTY, doubts: [] };
  }
}

/** @param {Subject} subject */
const subjectText = ({ kind, cells }) => [kind, ...cells.map(nameOf)].join(" ");

/**
 * What the scan said of the reading as a whole, for as long as the puzzle is as it was read.
 * @param {Work} work
 */
export function warningsOf(work) {
  const warnings = asRead(work)?.warnings;
  if (!Array.isArray(warnings) || variantText(work.variant) || offersDiagonals(work)) return "";
  return `${cluesOf(firstReading(work))}` === `${cluesOf(work)}` ? warnings.join(" ") : "";
}

/**
 * A `fresh` reading of the picture of `work`, with the player's corrections, answers and play. There is
 * none if it reads as another puzzle, or another way up.
 * @param {Work} work
 * @param {Work} fresh
 * @returns {Work | null}
 */
export function withReadingOf(work, fresh) {
  const first = firstReading(work);
  const [before, now] = [first, fresh].map(cluesOf);
  const shared = now.filter((clue) => before.includes(clue)).length;
  if (2 * shared <= before.length || work.variant.size !== fresh.variant.size) return null;

  const open = work.review?.doubts.map(subjectText) ?? [];
  const answered = first.doubts.filter((doubt) => !open.includes(subjectText(doubt)));
  const read = { ...work, givens: fresh.givens, cages: fresh.cages, review: fresh.review };
  const merged = withDigitsOf(work, withCagesOf(work, read, answered), answered);

  // What has been answered stays so, however often the picture is read.
  const settled = answered.map(subjectText);
  const doubts = merged.review?.doubts.filter((doubt) => !settled.includes(subjectText(doubt)));
  const asked = [...new Set([...settled, ...(asRead(fresh)?.asked ?? [])])];
  return withReview(merged, { doubts, scan: { ...asRead(fresh), asked } });
}

/**
 * `read` with the cages that the player has changed or confirmed in `work`.
 * @param {Work} work
 * @param {Work} read
 * @param {Subject[]} answered
 * @returns {Work}
 */
function withCagesOf(work, read, answered) {
  const first = firstReading(work);
  let merged = read;
  for (const { cells } of first.cages) {
    if (!cageOf(work, cells) && cageOf(merged, cells)) merged = withoutCages(merged, cells);
  }
  /** @type {(work: Work, doubt: Subject) => unknown} */
  const answerIn = (work, { kind, cells }) =>
    kind === "wall"
      ? isJoined(work, cells)
      : kind === "sum" && work.cages.find((cage) => cage.cells[0] === cells[0])?.sum;
  const overruled = answered
    .filter((doubt) => answerIn(read, doubt) !== answerIn(work, doubt))
    .flatMap((doubt) => doubt.cells);
  for (const { sum, cells } of work.cages) {
    const stands = cageOf(first, cells)?.sum !== sum || cells.some((it) => overruled.includes(it));
    if (stands) merged = withCage(merged, cells, sum);
  }
  const cages = merged.cages.map((cage) => ({
    ...cage,
    ...cageOf(work, cage.cells),
    sum: cage.sum,
  }));
  return { ...merged, cages };
}

/**
 * `read` with the large digits that the player has changed, kept, dropped or confirmed in `work`.
 * @param {Work} work
 * @param {Work} read
 * @param {Subject[]} answered
 */
function withDigitsOf(work, read, answered) {
  const first = firstReading(work);
  const [own, fresh] = [work, read].map(({ review }) => review?.written ?? EMPTY.entries);
  const standing = CELLS.filter(
    (cell) =>
      work.givens[cell] !== first.givens[cell] ||
      own[cell] !== (first.written ?? own)[cell] ||
      answered.some(({ kind, cells }) => kind === "digit" && cells[0] === cell),
  );
  const givens = replaced(read.givens, standing, (_, cell) => work.givens[cell]);
  const entries = work.entries.map((digit, cell) => (givens[cell] ? 0 : digit));
  // With no record of what was read, any of those digits may be a correction.
  const written = replaced(first.written ? fresh : own, standing, (_, cell) => own[cell]).map(
    (digit, cell) => (givens[cell] || entries[cell] ? 0 : digit),
  );
  const open = work.review?.doubts.filter(({ kind }) => kind === "digit") ?? [];
  const sure = standing.filter((cell) => !open.some(({ cells }) => cells[0] === cell));
  return settle(withReview({ ...read, givens, entries }, { written }), ["digit"], sure);
}

/**
 * @param {Work} work
 * @param {number[]} cells two neighbours
 */
export const isJoined = (work, [one, other]) => !!cageAt(work, one)?.cells.includes(other);

/**
 * `work` with the cages on either side of a wall joined, or the cage across it split. The sum
 * that this leaves in doubt is the next thing to check.
 * @param {Work} work
 * @param {number[]} wall two neighbours, in reading order
 */
export function withWallTurned(work, wall) {
  const [one, other] = wall.map((cell) => cageAt(work, cell) ?? { sum: null, cells: [cell] });
  const [first, second] = one.cells[0] <= other.cells[0] ? [one, other] : [other, one];
  const splits = isJoined(work, wall);
  const cells = splits ? cutOff(one.cells, wall) : sorted([...one.cells, ...other.cells]);
  const sum = splits ? null : (first.sum ?? second.sum);
  const turned = withCage(work, cells, sum);

  const at = nameOf(cells[0]);
  const text = sum === null ? `Type the sum at ${at}.` : `Is the sum at ${at} ${sum}?`;
  const stands = (/** @type {Doubt} */ doubt) =>
    doubt.kind === "wall"
      ? isJoined(work, doubt.cells) === isJoined(turned, doubt.cells)
      : doubt.kind !== "sum" || !cells.includes(doubt.cells[0]);
  const others = work.review?.doubts.filter(stands) ?? [];
  return withReview(turned, { doubts: [{ kind: "sum", cells: [cells[0]], text }, ...others] });
}

/**
 * The part of a cage that a wall cuts off from its first cell. Where the cage goes round the
 * wall, the cut runs on along the same line.
 * @param {number[]} cells
 * @param {number[]} wall
 */
function cutOff(cells, [one, other]) {
  const reached = [one];
  for (const from of reached) {
    const isNext = (/** @type {number} */ cell) =>
      Math.abs(rowOf(cell) - rowOf(from)) + Math.abs(columnOf(cell) - columnOf(from)) === 1 &&
      !reached.includes(cell) &&
      !(from === one && cell === other);
    reached.push(...cells.filter(isNext));
  }
  const line = rowOf(one) === rowOf(other) ? columnOf : rowOf;
  const side = reached.includes(other) ? cells.filter((cell) => line(cell) <= line(one)) : reached;
  return cells.filter((cell) => side.includes(cell) !== side.includes(cells[0]));
}
