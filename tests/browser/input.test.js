/** @file Keys and drags go where the player means them. */

import assert from "node:assert/strict";

import { DEVICES, generate, scenario } from "./harness.js";
import { play, sums } from "./looks.js";

const killer = generate("--seed", "1", "--grade", "easy");

/** Drags through these places, each as a column and a row, where 0.5 is the first middle. */
async function dragThrough(player, ...places) {
  const { x, y, width } = await player.page.locator("#board").boundingBox();
  await player.drag(
    places.map(([across, down]) => ({ x: x + (across * width) / 9, y: y + (down * width) / 9 })),
  );
}

for (const [size, device] of Object.entries(DEVICES)) {
  scenario(`${size}: a selection that was used is not used again`, device, async (player) => {
    await player.press("Empty grid");
    for (const [sum, ...cells] of [
      [12, 0, 1],
      [20, 2, 3, 4, 5],
    ]) {
      await player.press("Select several cells");
      for (const cell of cells) await player.pick(cell);
      await player.type(sum);
      assert.deepEqual(await player.marked("in-cage"), cells);
    }
    assert.deepEqual(await sums(player), ["12", "20"]);
    await player.choose("Givens");
    await player.type(5);
    assert.deepEqual(await player.marked("given"), [5]);
  });

  scenario(`${size}: a drag lets go of what it overshot`, device, async (player) => {
    await player.press("Empty grid");
    const along = [0.5, 1.5].map((across) => [across, 0.5]);
    await dragThrough(player, ...along, [3.5, 0.5], [1.5, 0.5]);
    assert.deepEqual(await player.marked("selected"), [0, 1]);
    await dragThrough(player, ...along, [2.25, 0.5], [1.5, 0.5], [1.5, 1.5]);
    assert.deepEqual(await player.marked("selected"), [0, 1, 10]);
    await dragThrough(player, ...along, [2.5, 0.5], [1.5, 0.5], [1.5, 1.5]);
    assert.deepEqual(await player.marked("selected"), [0, 1, 2, 10]);
  });
}

scenario("a pause neither joins two sums nor breaks one", DEVICES.phone, async (player, page) => {
  await player.press("Empty grid");
  await player.dragOver([0, 1]);
  await player.type(3);
  await page.waitForTimeout(900);
  await player.type(4);
  assert.deepEqual(await sums(player), ["4"]);
  await page.waitForTimeout(900);
  await player.type(1);
  await page.waitForTimeout(900);
  assert.deepEqual([await sums(player), await player.marked("wrong")], [["1_"], []]);
  assert.equal(await page.locator('[data-tone="bad"]').count(), 0);
  await player.type(7);
  assert.deepEqual(await sums(player), ["17"]);
  await player.press("Undo");
  assert.deepEqual(await sums(player), ["4"]);
  await player.type(1);
  await player.pick(40);
  await player.sees("findings", "cannot total 1");
});

scenario("the grid and the keys never move", DEVICES.phone, async (player, page) => {
  const places = () =>
    Promise.all(["#board", "#keypad", "#undo"].map((it) => page.locator(it).boundingBox()));
  await play(player, killer);
  const before = await places();
  await player.press("Get a hint");
  await player.sees("hint", "Where to look");
  assert.deepEqual(await places(), before);
  await player.choose("Edit");
  await player.type(49);
  await player.sees("verdict", "No solution");
  assert.deepEqual(await places(), before);
});
