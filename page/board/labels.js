/** @file The numbers of the rows and columns, and of the boxes that a hint names. */

import { byId, make } from "../shell/dom.js";
import { DIGITS, columnOf, rowOf } from "../state/cells.js";
import { hintPage, state, watch } from "../state/store.js";
import { cellsNamedIn } from "../state/story.js";
import { allDigits, blocksOf } from "../state/variant.js";

export function setUpLabels() {
  watch(() => [state.work.variant, state.cursor, hintPage()], draw);
}

/**
 * The numbers in `row 3`, `boxes 1, 2 and 4` or `columns 1 to 3`.
 * @param {string} text
 * @param {string} noun
 */
function numbersOf(text, noun) {
  const lists = text.matchAll(
    new RegExp(`\\b${noun}(?: \\d|e?s \\d(?:(?:,| and| or| to) \\d\\b)*)`, "gi"),
  );
  return [...lists].flatMap(([list]) =>
    [...list.matchAll(/(\d)(?: to (\d))?/g)].flatMap(([, first, last = first]) =>
      DIGITS.slice(Number(first) - 1, Number(last)),
    ),
  );
}

function draw() {
  const { variant, cages } = state.work;
  const text = hintPage()?.text ?? "";
  const cells = text ? cellsNamedIn(text) : [state.cursor];
  for (const [noun, lineOf] of Object.entries({ row: rowOf, column: columnOf })) {
    const named = [...numbersOf(text, noun), ...cells.map((cell) => lineOf(cell) + 1)];
    const labels = allDigits(variant).map((line) =>
      make("span", { className: named.includes(line) ? "named" : "" }, `${line}`),
    );
    byId(`${noun}-labels`).replaceChildren(...labels);
  }
  const boxes = variant.regions ? [] : blocksOf(variant);
  // A tag goes where it covers no sum.
  const sums = cages.map((cage) => cage.cells[0]);
  const tags = boxes.flatMap((box, i) => {
    if (!numbersOf(text, "box").includes(i + 1)) return [];
    const tag = make("span", {}, `box ${i + 1}`);
    const cell = box.find((cell) => !sums.includes(cell)) ?? box[0];
    tag.style.top = `${(100 * rowOf(cell)) / variant.size}%`;
    tag.style.left = `${(100 * (columnOf(cell) + 0.5)) / variant.size}%`;
    return [tag];
  });
  byId("box-labels").replaceChildren(...tags);
}
