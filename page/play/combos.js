/** @file The card of the selection: the digit sets that fill a cage, or what cells can total. */

import { byId, counted, make } from "../shell/dom.js";
import { DIGITS, toggled } from "../state/cells.js";
import { setsLeft, setsOf, totalRange, unseenIn } from "../state/sets.js";
import { commit, hintPage, selectedCage, state, watch } from "../state/store.js";
import { cageOf, digitsOf } from "../state/work.js";

/** @import { Cage } from "../state/work.js" */

const ruleOutButtons = DIGITS.map((digit) => {
  const onclick = () => edit((cage) => ({ excluded: toggled(cage.excluded, digit) }));
  return make("button", { ariaLabel: `Rule out ${digit}`, onclick }, `${digit}`);
});

export function setUpCombos() {
  byId("exclude").append(...ruleOutButtons);
  watch(() => [state.work, state.selection, state.hint, state.typing], draw);
}

/** A hint has the card until the player selects something. */
const followsHint = () => state.hint?.selection === state.selection;

/** The cage on the card. */
export const shownCage = () =>
  followsHint() ? cageOf(state.work, hintPage()?.cage ?? []) : selectedCage();

/** @param {(cage: Cage) => Partial<Cage>} change */
function edit(change) {
  const shown = shownCage();
  const cages = state.work.cages.map((cage) =>
    cage === shown ? { ...cage, ...change(cage) } : cage,
  );
  commit({ ...state.work, cages }, { selection: state.selection });
}

function draw() {
  const { work, selection, typing } = state;
  const cage = shownCage();
  const hasSum = !!cage && cage.sum !== null && !typing;
  const isSeveral = selection.length > 1 && !typing;
  const focused = [...byId("combo-list").children].findIndex((it) => it.matches(":focus-within"));
  const [heading, note] = hasSum
    ? [`${cage.sum} in ${counted(cage.cells.length, "cell")}`, cageNote(cage)]
    : isSeveral
      ? [counted(selection.length, "cell"), totalNote()]
      : ["Combinations", "Pick a cage with a sum."];
  byId("combos").hidden = !hasSum && !isSeveral && (work.cages.length === 0 || followsHint());
  byId("combos").classList.toggle("totalling", !hasSum && isSeveral);
  byId("combos-heading").textContent = heading;
  byId("combo-note").textContent = note;
  byId("combo-list").replaceChildren(...(hasSum ? setItems(cage) : []));
  byId("combo-list").children[focused]?.querySelector("button")?.focus({ preventScroll: true });
  byId("exclude").hidden = !hasSum;
  ruleOutButtons.forEach((button, i) => {
    button.ariaPressed = `${!!cage?.excluded.includes(i + 1)}`;
    button.hidden = i >= work.variant.size;
  });
}

function totalNote() {
  const [least, most] = totalRange(state.work, state.selection);
  if (least > most) return "No digits fit them.";
  return least === most ? `They total ${least}.` : `They total ${least} to ${most}.`;
}

/**
 * The sets that fit the grid as it is shown, which a hint may have narrowed.
 * @param {Cage} cage
 */
function fitting(cage) {
  const page = hintPage();
  const unseen = unseenIn(state.work);
  return setsLeft(state.work, cage, (cell) => {
    // What this very page concludes is no ground for it.
    const digit = page?.looks.lit?.includes(cell) ? 0 : page?.supposed.get(cell);
    return digit ? [digit] : (page?.marks.get(cell) ?? unseen(cell));
  });
}

/** @param {Cage} cage */
function cageNote(cage) {
  const digits = digitsOf(state.work);
  const placed = cage.cells.map((cell) => digits[cell]).filter(Boolean);
  const twice = placed.find((digit, i) => placed.indexOf(digit) < i);
  if (twice) return `It has two ${twice}s.`;
  const left = fitting(cage);
  if (left.length === 0) return "No combination fits.";
  const needed = DIGITS.filter(
    (digit) => !placed.includes(digit) && left.every((set) => set.includes(digit)),
  );
  return needed.length > 0 ? `It must hold ${needed.join(", ")}.` : "";
}

/** @param {Cage} cage */
function setItems(cage) {
  const left = fitting(cage);
  return setsOf(state.work, cage.cells.length, cage.sum).map((set) => {
    const [key, text, isOut] = [set.join(""), set.join(" "), !left.includes(set)];
    const isCrossed = !!cage.crossed?.includes(key);
    const others = cage.crossed?.filter((other) => other !== key) ?? [];
    const properties = {
      ariaLabel: `Cross out ${text}`,
      ariaPressed: `${isCrossed}`,
      disabled: isOut && !isCrossed,
      onclick: () => edit(() => ({ crossed: isCrossed ? others : [...others, key].sort() })),
    };
    return make("li", { className: isOut ? "out" : "" }, make("button", properties, text));
  });
}
