/** @file The rules that are no house: their marks on the grid, and the controls that edit them. */

import { announce, byId, make, makeSvg } from "../shell/dom.js";
import { columnOf, nameOf, rowOf } from "../state/cells.js";
import { isWhole, placedSigns, sidesOf, signWords } from "../state/signs.js";
import { commit, state, watch } from "../state/store.js";
import { MOVES } from "../state/variant.js";
import { CELL } from "./outline.js";

/** @import { Sign, Variant } from "../state/variant.js" */

/**
 * Each symbol as it is drawn from left to right, and as it is written.
 * @type {Record<string, { path: string, text: string }>}
 */
const SHAPES = {
  "<": { path: "M5.5-7L-5.5 0L5.5 7", text: "<" },
  ">": { path: "M-5.5-7L5.5 0L-5.5 7", text: ">" },
  "=": { path: "M-7-3.5H7M-7 3.5H7", text: "=" },
  "<=": { path: "M6-8L-6-3L6 2M-6 7H6", text: "≤" },
  ">=": { path: "M-6-8L6-3L-6 2M-6 7H6", text: "≥" },
};

/** How far a sign on the top of a cell is moved to the right, to stay clear of the sum. */
const CLEARANCE = 8;

const CHOICES = [
  { select: byId("cell-sign", HTMLSelectElement), ofCages: false, symbols: ["<", ">"] },
  { select: byId("cage-sign", HTMLSelectElement), ofCages: true, symbols: Object.keys(SHAPES) },
];

const boxOf = (/** @type {string} */ move) => byId(`anti-${move}`, HTMLInputElement);

export function setUpConstraints() {
  for (const move of MOVES) {
    boxOf(move).addEventListener("change", () =>
      edit({ moves: MOVES.filter((move) => boxOf(move).checked) }),
    );
  }
  for (const { select, ofCages } of CHOICES) {
    select.addEventListener("change", () => setSign(select.value, ofCages));
  }
  watch(() => [state.work.variant, state.work.cages], drawMarks);
  watch(() => [state.work, state.selection], drawControls);
}

/** @param {Partial<Variant>} change */
function edit(change) {
  const { work, selection } = state;
  commit({ ...work, variant: { ...work.variant, ...change } }, { selection });
}

/**
 * The sign between the two selected cells or their cages, as it reads from the first of them.
 * @param {boolean} ofCages
 */
function selectedSign(ofCages) {
  const { work, selection } = state;
  const sides = sidesOf(work, { cells: selection, symbol: "", ofCages });
  for (const sign of work.variant.signs.filter((sign) => sign.ofCages === ofCages)) {
    const [first, second] = sign.cells.map((cell) => sides.findIndex((it) => it.includes(cell)));
    if (first === 0 && second === 1) return { sign, symbol: sign.symbol };
    if (first === 1 && second === 0) {
      return { sign, symbol: sign.symbol.replace(/[<>]/, (it) => (it === "<" ? ">" : "<")) };
    }
  }
}

/**
 * @param {string} symbol nothing to remove the sign
 * @param {boolean} ofCages
 */
function setSign(symbol, ofCages) {
  const old = selectedSign(ofCages)?.sign;
  const others = state.work.variant.signs.filter((sign) => sign !== old);
  const sign = { cells: state.selection, symbol, ofCages };
  edit({ signs: symbol ? [...others, sign] : others });
  announce(symbol ? signWords(sign) : "Sign removed");
}

function drawControls() {
  const { work, selection: cells } = state;
  for (const move of MOVES) boxOf(move).checked = work.variant.moves.includes(move);
  for (const { select, ofCages, symbols } of CHOICES) {
    select.disabled = cells.length !== 2 || !isWhole(work, { cells, symbol: "", ofCages });
    const option = (/** @type {string} */ value) =>
      make("option", { value }, cells.map(nameOf).join(` ${SHAPES[value].text} `));
    const options = select.disabled ? [] : symbols.map(option);
    select.replaceChildren(make("option", { value: "" }, "No sign"), ...options);
    select.value = select.disabled ? "" : (selectedSign(ofCages)?.symbol ?? "");
  }
}

function drawMarks() {
  const { moves, signs } = state.work.variant;
  const placed = placedSigns(state.work);
  const hasCageSigns = signs.some((sign) => sign.ofCages);
  const hasRing = (/** @type {Sign} */ sign) => hasCageSigns && !sign.ofCages;
  const marks = placed.flatMap(({ sign, wall }) => (wall ? mark(sign, wall, hasRing(sign)) : []));
  byId("signs", SVGGElement).replaceChildren(...marks);

  const drawn = placed.filter(({ wall }) => wall).map(({ sign }) => sign);
  const sides = hasCageSigns ? "totals of two cages" : "digits beside it";
  const notes = [
    moves.length > 0 &&
      `Cells ${moves.map((move) => `a ${move}'s move`).join(" or ")} apart hold different digits.`,
    !drawn.every(hasRing) && `A sign compares the ${sides}.`,
    drawn.some(hasRing) && "A sign in a ring compares the digits beside it.",
    ...placed.map(({ sign, wall }) => !wall && `Also, ${signWords(sign)}.`),
  ].filter(Boolean);
  byId("constraints-note").hidden = notes.length === 0;
  byId("constraints-note").textContent = notes.join(" ");
}

/**
 * @param {Sign} sign
 * @param {number[]} wall a cell of its first side, and one of its second
 * @param {boolean} hasRing
 */
function mark({ symbol }, [one, other], hasRing) {
  const [right, down] = [columnOf, rowOf].map((lineOf) => lineOf(other) - lineOf(one));
  const x = (columnOf(one) + 0.5 + right / 2) * CELL + (down ? CLEARANCE : 0);
  const y = (rowOf(one) + 0.5 + down / 2) * CELL;
  const transform = `matrix(${[right, down, Math.abs(down), Math.abs(right), x, y]})`;
  const group = makeSvg("g", { class: hasRing ? "sign ringed" : "sign", transform });
  group.append(makeSvg("circle", { r: 11 }), makeSvg("path", { d: SHAPES[symbol].path }));
  return group;
}
