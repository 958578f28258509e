/** @file From a picture to a puzzle that has been checked against it. */

import assert from "node:assert/strict";

import { DEVICES, generate, picture, scenario } from "./harness.js";

const BLANK = ".".repeat(81);

const killer = generate("--seed", "1", "--grade", "easy");

const withDigit = (grid, cell, digit) => grid.slice(0, cell) + digit + grid.slice(cell + 1);

for (const [size, device] of Object.entries(DEVICES)) {
  const scanButton = device.hasTouch ? "Take a photo" : "Choose a picture";

  scenario(`${size}: mark the corners of a grid that was missed`, device, async (player, page) => {
    player.routes.fail("scan", "no_grid", "no grid");
    await player.upload(scanButton, picture("plain", killer.csv));
    await player.sees("corners-reason", "No grid");
    await player.findsItAccessible();
    const { x, y, width, height } = await page
      .getByAltText("Your picture", { exact: true })
      .boundingBox();
    const [margin, side] = [0.027 * width, 0.946 * width];
    const corners = {
      "Top left": [0, 1],
      "Top right": [1, 1],
      "Bottom right": [1, 0],
      "Bottom left": [0, 0],
    };
    for (const [name, [right, up]] of Object.entries(corners)) {
      const handle = await page.getByLabel(`${name} corner`).boundingBox();
      const to = { x: x + margin + right * side, y: y + height - margin - up * side };
      await player.drag([{ x: handle.x + 22, y: handle.y + 22 }, to]);
    }
    await player.press("Read the grid");
    await player.sees("verdict", "Unique");
    assert.ok(player.routes.asked.some((route) => route.startsWith("scan?corners=0.02")));
  });

  scenario(`${size}: settle doubts and written digits`, device, async (player, page) => {
    const entries = withDigit(withDigit(BLANK, 3, "1"), 70, "2");
    const doubts = [
      { kind: "sum", cells: ["r1c1"], text: "Is this the sum?" },
      { kind: "wall", cells: ["r5c5", "r5c6"], text: "Is this a wall?" },
      { kind: "digit", cells: ["r8c8"], text: "Is this your 2?" },
    ];
    player.routes.alter("scan", { entries, handwritten: ["r1c4", "r8c8"], doubts });
    await player.upload(scanButton, picture("plain", killer.csv));
    await player.sees("doubt", "1 of 3");
    assert.deepEqual(await player.marked("doubtful"), [0, 40, 41, 70]);
    await player.findsItAccessible();
    await player.type(killer.cages[0].sum);
    await player.sees("doubt", "Is this a wall?");
    await player.press("It is right");
    await player.type(7);
    assert.equal(await player.digits(), withDigit(entries, 70, "7"));
    assert.deepEqual(await player.marked("doubtful"), []);

    assert.equal(await page.getByRole("button", { name: "Make givens" }).count(), 0);
    await player.press("Drop them");
    assert.equal(await player.digits(), BLANK);
    await player.press("Undo");
    await player.press("Keep as mine");
    assert.deepEqual([await player.marked("entry"), await player.marked("given")], [[3, 70], []]);
    await player.sees("verdict", "Unique");
  });
}
