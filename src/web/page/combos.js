/** @file The digit sets that fill the selected cage. */

import * as api from "./api.js";
import { DIGITS, sorted, toggled } from "./cells.js";
import { byId, complain, counted, make } from "./dom.js";
import { commit, isEditing, selectedCage, state, watch } from "./store.js";
import { digitsOf } from "./work.js";

/** @import { Cage } from "./work.js" */

/** The sets of every size and sum. */
const allCombos = api.combos().then(
  ({ cages }) => cages,
  (error) => {
    complain(error);
    return [];
  },
);

/**
 * Those of `sets` that have only the digits of the present grid.
 * @param {number[][]} sets
 */
const usable = (sets) => sets.filter((set) => Math.max(...set) <= state.work.variant.size);

/**
 * The sums that this many cells can have, each with its sets.
 * @param {number} size
 */
export async function sumsOf(size) {
  const rows = (await allCombos).filter((row) => row.size === size);
  return rows
    .map(({ sum, sets }) => ({ sum, sets: usable(sets) }))
    .filter(({ sets }) => sets.length > 0);
}

export async function setUpCombos() {
  const buttons = DIGITS.map((digit) =>
    make("button", { ariaLabel: `Rule out ${digit}`, onclick: () => exclude(digit) }, `${digit}`),
  );
  byId("exclude").append(...buttons);
  const table = await allCombos;
  watch(
    () => [state.work, state.selection, isEditing()],
    () => draw(table, buttons),
  );
}

/** @param {number} digit */
function exclude(digit) {
  const selected = selectedCage();
  const cages = state.work.cages.map((cage) =>
    cage === selected ? { ...cage, excluded: toggled(cage.excluded, digit) } : cage,
  );
  commit({ ...state.work, cages });
}

/**
 * @param {api.Combos[]} table
 * @param {HTMLButtonElement[]} buttons
 */
function draw(table, buttons) {
  const cage = selectedCage();
  const hasSum = cage !== undefined && cage.sum !== null;
  byId("combos").hidden = state.work.cages.length === 0;
  byId("exclude").hidden = !hasSum;
  if (hasSum) {
    drawSets(cage, table);
    buttons.forEach((button, i) => {
      button.ariaPressed = `${cage.excluded.includes(i + 1)}`;
      button.hidden = i >= state.work.variant.size;
    });
  } else {
    byId("combos-heading").textContent = "Combinations";
    byId("combo-list").replaceChildren();
    byId("combo-note").textContent = "Pick a cage with a sum to see the digits that can fill it.";
  }
}

/**
 * @param {Cage} cage
 * @param {api.Combos[]} table
 */
function drawSets({ sum, cells, excluded }, table) {
  const digits = digitsOf(state.work);
  const placed = sorted(cells.map((cell) => digits[cell]).filter(Boolean));
  const sets = usable(
    table.find((row) => row.sum === sum && row.size === cells.length)?.sets ?? [],
  );
  const left = sets.filter(
    (set) =>
      placed.every((digit) => set.includes(digit)) &&
      !excluded.some((digit) => set.includes(digit)),
  );
  const items = sets.map((set) =>
    left.includes(set)
      ? make("li", {}, set.join(" "))
      : make(
          "li",
          { className: "out" },
          set.join(" "),
          make("span", { className: "unseen" }, " ruled out"),
        ),
  );
  const needed = DIGITS.filter(
    (digit) => !placed.includes(digit) && left.every((set) => set.includes(digit)),
  );
  const always = left.length > 1 && needed.length > 0 ? `It must hold ${needed.join(", ")}.` : "";
  byId("combos-heading").textContent = `${sum} in ${counted(cells.length, "cell")}`;
  byId("combo-list").replaceChildren(...items);
  byId("combo-note").textContent = left.length === 0 ? "No combination fits." : always;
}
