/** @file A variant's houses: their marks on the grid, and the controls that edit them. */

import { announce, byId, make, makeSvg, onClick, tell } from "../shell/dom.js";
import { cellsOf, columnOf, rowOf } from "../state/cells.js";
import { commit, isEditing, open, state, watch } from "../state/store.js";
import { BOXED_SIZES, PLAIN, WINDOWS, blocksOf, withRegion } from "../state/variant.js";
import { isBlank, withSize } from "../state/work.js";
import { CELL, piecesOf, wallsOf } from "./outline.js";

/** @import { Variant } from "../state/variant.js" */

const CAPITALS = [..."ABCDEFGHJKLMNPQRSTUVWXYZ"];

const size = byId("grid-size", HTMLSelectElement);
const diagonals = byId("diagonals", HTMLInputElement);
const windoku = byId("windoku", HTMLInputElement);

/** @param {Variant} variant */
const needsCapitals = ({ windoku, extras }) => windoku || extras.length > 1;

/**
 * The cells of the windows, and of an extra house unless there are several to tell apart.
 * @param {Variant} variant
 */
export function shadedCells(variant) {
  return (variant.windoku ? WINDOWS : needsCapitals(variant) ? [] : variant.extras).flat();
}

/**
 * The capitals in `cell`: one for each extra house that needs it, and for a region in pieces.
 * @param {Variant} variant
 */
function capitalsOf(variant) {
  const scattered = variant.regions?.filter((region) => piecesOf(region).length > 1) ?? [];
  const houses = [...scattered, ...(needsCapitals(variant) ? variant.extras : [])];
  return (/** @type {number} */ cell) =>
    houses.map((house, i) => (house.includes(cell) ? (CAPITALS[i] ?? ` ${i} `) : "")).join("");
}

/**
 * The houses of `cell` that its place does not tell, for a screen reader.
 * @param {Variant} variant
 * @param {number} cell
 */
export function houseWords({ size, diagonals, windoku, regions, extras }, cell) {
  /** @type {(noun: string, houses: number[][]) => (string | false)[]} */
  const numbered = (noun, houses) => houses.map((it, i) => it.includes(cell) && `${noun} ${i + 1}`);
  return [
    ...numbered("region", regions ?? []),
    diagonals && [columnOf(cell), size - 1 - columnOf(cell)].includes(rowOf(cell)) && "diagonal",
    ...numbered("window", windoku ? WINDOWS : []),
    ...numbered("extra house", extras),
  ];
}

/** @param {Partial<Variant>} change */
const edit = (change) => commit({ ...state.work, variant: { ...state.work.variant, ...change } });

const selectedExtra = () =>
  state.work.variant.extras.find((it) => `${it}` === `${state.selection}`);

/** A grid that has anything in it stays as it is, and the new size is another game. */
function resize() {
  const { work, tool } = state;
  const { size: old, regions, extras, signs } = work.variant;
  const resized = withSize(work, Number(size.value));
  if (isBlank({ ...work, variant: { ...PLAIN, regions, extras, signs } })) return commit(resized);
  open(resized, tool);
  tell(`This is a new game. The ${old} by ${old} grid is under Games.`);
}

export function setUpHouses() {
  size.addEventListener("change", resize);
  diagonals.addEventListener("change", () => edit({ diagonals: diagonals.checked }));
  windoku.addEventListener("change", () => edit({ windoku: windoku.checked }));
  onClick("make-region", () => {
    edit(withRegion(state.work.variant, state.selection));
    announce("Region made");
  });
  onClick("make-house", () => {
    const { extras } = state.work.variant;
    const old = selectedExtra();
    edit({ extras: old ? extras.filter((it) => it !== old) : [...extras, state.selection] });
    announce(old ? "House removed" : "House made");
  });
  onClick("plain-houses", () =>
    edit({ extras: [], ...(BOXED_SIZES.includes(state.work.variant.size) && { regions: null }) }),
  );
  watch(() => [state.work.variant], drawMarks);
  watch(() => [state.work, state.selection, isEditing()], drawControls);
}

function drawMarks() {
  const { variant } = state.work;
  const end = CELL * variant.size;
  const capitals = capitalsOf(variant);
  const letters = cellsOf(variant.size)
    .filter(capitals)
    .map((cell) => {
      const at = { x: columnOf(cell) * CELL + 9, y: rowOf(cell) * CELL + 63 };
      return makeSvg("text", { ...at, class: "capital" }, capitals(cell));
    });
  byId("sheet").style.setProperty("--size", `${variant.size}`);
  byId("lines", SVGSVGElement).setAttribute("viewBox", `0 0 ${end} ${end}`);
  byId("houses", SVGGElement).replaceChildren(
    makeSvg("path", {
      class: "diagonals",
      d: variant.diagonals ? `M0 0L${end} ${end}M${end} 0L0 ${end}` : "",
    }),
    makeSvg("path", {
      class: variant.regions ? "boxes regions" : "boxes",
      d: wallsOf(blocksOf(variant)),
    }),
    ...letters,
  );
  const places = [
    variant.diagonals && "on a marked diagonal",
    shadedCells(variant).length > 0 &&
      (variant.windoku ? "in a shaded window" : "in the shaded cells"),
    letters.length > 0 && "with the same capital",
  ].filter((place) => place !== false);
  byId("houses-note").hidden = places.length === 0;
  byId("houses-note").textContent =
    `No digit repeats ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(places)}.`;
}

function drawControls() {
  const { variant, review } = state.work;
  const sizes = [...new Set([...BOXED_SIZES, variant.size])].sort();
  if (`${[...size.options].map(({ value }) => value)}` !== `${sizes}`) {
    size.replaceChildren(...sizes.map((n) => make("option", { value: `${n}` }, `${n} by ${n}`)));
  }
  size.value = `${variant.size}`;
  size.disabled = review !== null;
  diagonals.checked = variant.diagonals;
  windoku.checked = variant.windoku;
  windoku.disabled = variant.size < 9;
  for (const id of ["make-region", "make-house"]) {
    byId(id).toggleAttribute("disabled", state.selection.length !== variant.size);
  }
  byId("make-house").textContent = selectedExtra() ? "Remove the house" : "Make a house";
  byId("plain-houses").hidden = !variant.regions && variant.extras.length === 0;
  byId("houses-help").textContent =
    `Select ${variant.size} cells to make them a jigsaw region, or an extra house.`;
}
