/** @file Hints can be followed on the grid. */

import assert from "node:assert/strict";

import { followHints } from "./follower.js";
import { DEVICES, generate, scenario } from "./harness.js";
import { assertOnScreen, marksIn, play, setsLeft } from "./looks.js";

const { desktop, phone } = DEVICES;
const killer = generate("--seed", "1", "--grade", "easy");

/** Each game, with what it must have had compared. */
const GAMES = {
  "--grade easy": ["claims", "boxes"],
  "--grade medium": ["claims", "candidates", "cages"],
  "--grade hard": ["claims", "candidates", "cages"],
  "--grade expert --technique combination_split": ["claims", "candidates", "cages", "lines"],
  "--grade extreme --technique trial": ["claims", "candidates", "lines"],
  "--variant 6x6;jigsaw --grade hard": ["claims", "candidates"],
};

for (const [order, kinds] of Object.entries(GAMES)) {
  scenario(`the grid agrees with every hint of a game: ${order}`, phone, async (player, page) => {
    const puzzle = generate("--seed", "1", ...order.split(" "));
    await play(player, puzzle);
    const { faults, counts, grid } = await page.evaluate(followHints, puzzle.solution);
    assert.deepEqual(faults, []);
    assert.equal(grid, puzzle.solution);
    for (const kind of kinds) assert.ok(counts[kind] > 0, `no ${kind} were compared`);
  });
}

scenario("a hint stays open while its step is pencilled in", phone, async (player, page) => {
  await player.open("cages\n3:r1c1 r2c1;4:r1c4 r1c5");
  await player.press("Get a hint");
  await player.press("Explain");
  await assertOnScreen(player, "#board", "#keypad", "#hint-next", "#hint-text");
  await player.findsItAccessible();
  const text = await page.locator("#hint-text").textContent();
  const [cell] = await player.marked("cursor");
  assert.ok((await player.marked("lit")).includes(cell));
  const left = await player.cell(cell).locator(".notes span:not(.struck)").allTextContents();
  await player.choose("Pencil");
  await player.type(left.join(""));
  assert.deepEqual(await player.cell(cell).locator(".own").allTextContents(), left);
  await player.sees("hint-text", text);
  await player.press("Close the hint");
  assert.equal(await marksIn(player, cell), left.join(""));
});

scenario("what was wrongly ruled out is the first hint", desktop, async (player) => {
  await play(player, killer);
  const { cells } = killer.cages[0];
  const set = cells.map((cell) => killer.solution[cell]).sort();
  const all = await setsLeft(player);
  for (const [button, words] of [
    [`Rule out ${set[0]}`, `You have ruled out ${set[0]}`],
    [`Cross out ${set.join(" ")}`, `You have crossed out ${set.join(" ")}`],
  ]) {
    await player.press(button);
    await player.press("Get a hint");
    await player.press("Show me what");
    await player.sees("hint", words);
    assert.deepEqual(await player.marked("wrong"), cells);
    await player.press("Allow it");
    assert.deepEqual(await setsLeft(player), all);
  }
  await player.press("Get a hint");
  await player.sees("hint", "Where to look");
});
