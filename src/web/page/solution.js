/** @file The solution, which is fetched and shown only when asked for. */

import * as api from "./api.js";
import { parseGrid } from "./cells.js";
import { announce, byId, complain, onClick } from "./dom.js";
import { isEditing, puzzleKey, state, update, watch } from "./store.js";
import { puzzleOf } from "./work.js";

export function setUpSolution() {
  onClick("ask-solution", () =>
    state.solutions ? update({ solutions: null }) : reveal().catch(complain),
  );
  watch(
    () => [state.solutions],
    () => (byId("ask-solution").textContent = `${state.solutions ? "Hide" : "Show"} the solution`),
  );
}

async function reveal() {
  const asked = puzzleKey();
  const { status, solution, second_solution } = await api.solve(puzzleOf(state.work));
  if (puzzleKey() !== asked || isEditing()) return;
  if (!solution) {
    throw new Error(
      status === "timeout" ? "no solution was found in time" : "this puzzle has no solution",
    );
  }
  const solutions = [solution, second_solution]
    .filter((grid) => grid !== null)
    .map((grid) => parseGrid(grid, state.work.variant.size));
  update({ solutions, hint: null });
  announce("The solution is in the grid");
}
