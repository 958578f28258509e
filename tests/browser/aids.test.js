/** @file The aids to playing and editing, what the page says is wrong, and how it waits. */

import assert from "node:assert/strict";

import { DEVICES, generate, scenario } from "./harness.js";
import { assertOnScreen, marksIn, nameOf, play, setsLeft } from "./looks.js";

const { desktop, phone } = DEVICES;
const killer = generate("--seed", "1", "--grade", "easy");

scenario("combinations are crossed out, and need no route", phone, async (player, page) => {
  player.routes.fail("combos");
  await page.reload();
  await player.open("cages\n20:r1c1 r1c2 r1c3");
  await player.sees("combos", "20 in 3 cells");
  await player.press("Cross out 5 7 8");
  await player.sees("combos", "It must hold 9.");
  await page.reload();
  assert.deepEqual(await setsLeft(player), ["3 8 9", "4 7 9", "5 6 9"]);
  await player.press("Cross out 3 8 9");
  await player.press("Fill in all candidates");
  assert.deepEqual([await marksIn(player, 0), await marksIn(player, 8)], ["45679", "123456789"]);
  const size = (mark) => parseFloat(getComputedStyle(mark).fontSize);
  assert.ok((await page.locator(".notes span").first().evaluate(size)) >= 12);
  await player.findsItAccessible();

  for (const cell of [0, 1]) {
    await player.pick(cell);
    await player.type(7);
  }
  await player.sees("combos", "It has two 7s");
  await player.sees("findings", "The cage at r1c1 has more than one 7");
  assert.deepEqual(await setsLeft(player), []);
});

scenario("any cells have a total, or a least and a greatest", phone, async (player) => {
  await player.open("cages\n4:r1c1 r1c2;17:r1c3 r1c4;7:r4c1 r4c2 r4c3");
  await player.sees("verdict", "Several");
  for (const [cells, total] of [
    [[0, 1, 2, 3], "21."],
    [[1, 2], "9 to 12."],
    [[27, 28], "3 to 6."],
    [[36, 37, 38, 39, 40, 41, 42, 43, 44], "45."],
    [[4, 5, 6, 7, 8], "24."],
    [[79, 80], "3 to 17."],
  ]) {
    await player.dragOver(cells);
    await player.sees("combo-note", `They total ${total}`);
  }
});

scenario("totals and candidates always allow the solution", desktop, async (player, page) => {
  await play(player, killer);
  const misses = await page.evaluate(async (solution) => {
    const { candidatesAt, totalRange } = await import(new URL("state/sets.js", document.baseURI));
    const { state } = await import(new URL("state/store.js", document.baseURI));
    const digits = [...solution].map(Number);
    let seed = 1;
    const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
    return Array.from({ length: 100 }).flatMap((_, round) => {
      const work = { ...state.work, entries: digits.map((it) => (random(200) < round ? it : 0)) };
      const first = random(81);
      const cells = [...digits.keys()].filter(
        (cell) => cell >= first && cell < first + (round % 30) + 2 && random(5) > 0,
      );
      const total = cells.reduce((sum, cell) => sum + digits[cell], 0);
      const [least, most] = totalRange(work, cells);
      const isRight =
        least <= total && total <= most && candidatesAt(work, first).includes(digits[first]);
      return isRight ? [] : [{ round, cells, least, most }];
    });
  }, killer.solution);
  assert.deepEqual(misses, []);
});

scenario("one cell is revealed, if it has one digit", desktop, async (player, page) => {
  await player.open("cages\n7:r1c1;3:r1c2 r1c3");
  await player.press("Reveal this cell");
  await player.sees("cell-0", "7");
  await player.pick(1);
  await player.press("Reveal this cell");
  await player.sees("toast", "several solutions, which differ at r1c2");
  await player.press("New");
  await play(player, killer);
  await player.pick(80);
  await player.press("Reveal this cell");
  await page.locator("#cell-80.entry").waitFor();
  assert.equal(await player.digits(), ".".repeat(80) + killer.solution[80]);
});

scenario("a grid that is full and wrong is told so", desktop, async (player) => {
  await player.open(`.${killer.solution.slice(1)}`);
  await player.sees("verdict", "Unique");
  await player.type(killer.solution[1]);
  await player.sees("verdict", "Not right yet");
  await player.sees(
    "findings",
    `The grid is full, but row 1 has more than one ${killer.solution[1]}`,
  );
});

scenario("several solutions show their candidates and a cure", phone, async (player, page) => {
  await player.open(
    "cages\n4x4;3:r1c1 r1c2;7:r1c3 r1c4;7:r2c1 r2c2;3:r2c3 r2c4;" +
      "3:r3c1 r3c2;7:r3c3 r3c4;7:r4c1 r4c2;3:r4c3 r4c4",
  );
  await player.choose("Edit");
  await player.sees("findings", "differ in 16 cells. To leave one:");
  assert.deepEqual([await marksIn(player, 0), await marksIn(player, 2)], ["12", "34"]);
  await player.findsItAccessible();
  await page.locator("#findings button").tap();
  await player.sees("verdict", "Unique");
  assert.equal(await page.locator(".notes").count(), 0);
});

scenario("a mistyped sum is blamed first, with its cure in reach", phone, async (player, page) => {
  await play(player, killer);
  // However slowly the taps arrive, the 9 of 49 is in time.
  await page.clock.setFixedTime(0);
  await player.choose("Edit");
  const { sum, cells } = killer.cages.findLast(({ sum }) => sum > 9);
  const innocent = { text: "change another", cells: ["r1c1"], unique: true, puzzle: null };
  const guilty = { ...innocent, text: "change it back", cells: cells.map(nameOf) };
  player.routes.alter("diagnose", { fixes: [innocent, guilty] });
  await player.pick(cells[0]);
  await player.type(sum + 1);
  await player.sees("findings", /Change it back.*Change another/);
  assert.deepEqual(await player.marked("wrong"), cells);

  await player.type(49);
  const cure = `Change the 49 at ${nameOf(cells[0])} to ${sum}`;
  await assertOnScreen(player, "#board", "#keypad", `#findings :text-is("${cure}")`);
  await player.press(cure);
  await player.sees("verdict", "Unique");
});

scenario(
  "a hint and the solution show their wait, and never come late",
  desktop,
  async (player, page) => {
    await play(player, killer);
    const hint = player.routes.hold("hint");
    await player.press("Get a hint");
    await player.sees("waiting", "Looking for a hint");
    await player.press("Cancel");
    await hint.release();
    assert.equal(await page.locator("#hint").isVisible(), false);

    const solution = player.routes.hold("solve");
    await player.press("Show the solution");
    await player.sees("waiting", "Solving");
    await player.press("Get a hint");
    await solution.release();
    await player.sees("hint", "Where to look");
    assert.equal(await player.digits(), ".".repeat(81));
  },
);

scenario("a check and a cure can be cancelled, and tried again", desktop, async (player) => {
  await play(player, killer);
  await player.choose("Edit");
  const [check, diagnosis] = ["check", "diagnose"].map((route) => player.routes.hold(route));
  await player.type(9 + killer.cages[0].sum);
  await check.reached;
  await player.sees("waiting", "Checking");
  await player.press("Cancel");
  await check.release();
  await player.sees("verdict", "Not checked");
  await player.press("Try again");
  await player.sees("waiting", "Looking for a cure");
  await player.press("Cancel");
  await diagnosis.release();
  await player.press("Look for a cure");
  await player.sees("findings", `to ${killer.cages[0].sum}`);
});

scenario("Edit prints the puzzle without the player's digits", desktop, async (player, page) => {
  await play(player, killer);
  await player.type(killer.solution[0]);
  await player.press("Fill in all candidates");
  await player.choose("Edit");
  await page.emulateMedia({ media: "print" });
  assert.equal(await player.cell(0).evaluate((it) => getComputedStyle(it).fontSize), "0px");
  assert.equal(await page.locator(".notes:visible").count(), 0);
});
