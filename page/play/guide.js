/** @file The guide: the rule of 45, the table of combinations, and the keys. */

import { drawPiece } from "../board/outline.js";
import { byId, make, makeSvg, onClick, onPick, pick, showOnly } from "../shell/dom.js";
import { sorted, total } from "../state/cells.js";
import { setsOf } from "../state/sets.js";
import { state } from "../state/store.js";
import { PLAIN } from "../state/variant.js";
import { EMPTY } from "../state/work.js";
import { shownCage } from "./combos.js";

const SIZES = [2, 3, 4, 5, 6, 7, 8, 9];

const GRID_SIZES = [4, 5, 6, 7, 8, 9];

const digits = byId("table-digits", HTMLSelectElement);
/** How many cells the cages in the table have. */
let count = SIZES[0];

/** @type {[sum: string, cells: number[]][]} */
const EXAMPLE_CAGES = [
  ["12", [0, 1, 2]],
  ["17", [9, 18]],
  ["9", [10, 19, 20]],
];

export function setUpGuide() {
  for (const size of SIZES) {
    const radio = make("input", { type: "radio", name: "size", value: `${size}` });
    byId("sizes").append(make("label", {}, radio, `${size}`));
  }
  digits.append(...GRID_SIZES.map((most) => make("option", { value: `${most}` }, `1 to ${most}`)));
  digits.addEventListener("change", () => drawTable(count));
  drawExample("innie", EXAMPLE_CAGES, 2, "7");
  drawExample("outie", [...EXAMPLE_CAGES, ["11", [11, 12]]], 3, "4");
  onPick("topic", (topic) => showOnly("topic", topic));
  onPick("size", (size) => drawTable(Number(size)));
  onClick("guide", () => show("rule"));
  onClick("open-table", () => show("table"));
}

/** @param {string} topic */
function show(topic) {
  const size = SIZES.find((size) => size === shownCage()?.cells.length) ?? SIZES[0];
  pick("topic", topic);
  showOnly("topic", topic);
  digits.value = `${state.view === "work" ? state.work.variant.size : PLAIN.size}`;
  drawTable(size);
  byId("guide-dialog", HTMLDialogElement).showModal();
}

/** @param {number} size */
function drawTable(size) {
  const grid = { ...EMPTY, variant: { ...PLAIN, size: Number(digits.value) } };
  count = Math.min(size, grid.variant.size);
  pick("size", `${count}`);
  byId("sizes")
    .querySelectorAll("label")
    .forEach((label, i) => (label.hidden = SIZES[i] > grid.variant.size));
  const rows = sorted(setsOf(grid, count).map(total)).map((sum) => {
    const sets = setsOf(grid, count, sum);
    const list = make(
      "ul",
      { className: "sets" },
      ...sets.map((set) => make("li", {}, set.join(" "))),
    );
    return make("tr", {}, make("th", { scope: "row" }, `${sum}`), make("td", {}, list));
  });
  byId("table").replaceChildren(...rows);
}

/**
 * The top left box with these cages, and `digit` in its second row.
 * @param {string} id
 * @param {typeof EXAMPLE_CAGES} cages
 * @param {number} column
 * @param {string} digit
 */
function drawExample(id, cages, column, digit) {
  byId(id, SVGSVGElement).append(
    makeSvg("rect", { x: 72 * column, y: 72, width: 72, height: 72 }),
    makeSvg("path", { class: "thin", d: "M72 0V216M144 0V216M0 72H216M0 144H216" }),
    makeSvg("path", { class: "boxes", d: "M0 0H216V216H0Z" }),
    ...cages.map(([sum, cells]) => drawPiece(cells, sum)),
    makeSvg("text", { class: "answer", x: 72 * column + 36, y: 123 }, digit),
  );
}
