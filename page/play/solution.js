/** @file Help without reasons: the candidates, one cell's digit, or the whole solution. */

import { trueCandidates } from "../edit/verdict.js";
import { onceSettled } from "../scan/written.js";
import * as api from "../shell/api.js";
import { announce, byId, onClick } from "../shell/dom.js";
import { Lane } from "../shell/wait.js";
import { nameOf, parseGrid } from "../state/cells.js";
import { withCandidates, withEntry } from "../state/marks.js";
import { commit, isEditing, state, update, watch } from "../state/store.js";
import { puzzleOf } from "../state/work.js";

/** A hint, a digit and the solution each take the place of one that is still awaited. */
export const helpLane = new Lane({ about: () => [state.work, state.view, isEditing()] });

export function setUpSolution() {
  const button = byId("ask-solution");
  onClick("fill-in", fillIn);
  onClick("reveal", () =>
    onceSettled(() => helpLane.run("Finding the digit…", reveal, { button: byId("reveal") })),
  );
  onClick("ask-solution", () =>
    state.solutions ? update({ solutions: null }) : helpLane.run("Solving…", solve, { button }),
  );
  watch(() => [state.solutions, state.selection, state.work], draw);
}

export function fillIn() {
  if (isEditing() || state.solutions) return;
  onceSettled(() => {
    commit(withCandidates(state.work));
    announce("The candidates are pencilled in");
  });
}

function draw() {
  const { solutions, selection, work } = state;
  byId("ask-solution").textContent = solutions ? "Hide" : "Solution";
  byId("ask-solution").ariaLabel = `${solutions ? "Hide" : "Show"} the solution`;
  byId("fill-in", HTMLButtonElement).disabled = !!solutions;
  byId("reveal", HTMLButtonElement).disabled =
    !!solutions || selection.length !== 1 || work.givens[selection[0]] > 0;
}

/**
 * One solution, or two of several.
 * @param {AbortSignal} signal
 */
async function solutionsOf(signal) {
  const { work } = state;
  const { status, solution, second_solution } = await api.solve(puzzleOf(work), signal);
  if (!solution) {
    if (status === "timeout") throw new Error("no solution was found in time");
    throw new Error(status === "error" ? "the solver failed" : "this puzzle has no solution");
  }
  const grids = [solution, second_solution].filter((grid) => grid !== null);
  return { status, solutions: grids.map((grid) => parseGrid(grid, work.variant.size)) };
}

/** @param {AbortSignal} signal */
async function solve(signal) {
  const { solutions } = await solutionsOf(signal);
  return () => {
    update({ solutions, hint: null });
    announce("The solution is in the grid");
  };
}

/** @param {AbortSignal} signal */
async function reveal(signal) {
  const { work, selection } = state;
  const [cell] = selection;
  const { status, solutions } = await solutionsOf(signal);
  const digit = solutions[0][cell];
  if (status !== "unique") {
    const isOpen = solutions.some((solution) => solution[cell] !== digit);
    const found = isOpen ? null : await trueCandidates(work, signal);
    if (found?.digits[cell].length !== 1) {
      throw new Error(
        found && !found.complete
          ? `the time ran out before ${nameOf(cell)} was certain`
          : `the puzzle has several solutions, which differ at ${nameOf(cell)}`,
      );
    }
  }
  return () => {
    commit(withEntry(work, [cell], digit));
    byId(`cell-${cell}`).animate({ backgroundColor: ["#4cc38a99", "#4cc38a00"] }, 900);
    announce(`${nameOf(cell)} is ${digit}`);
  };
}
