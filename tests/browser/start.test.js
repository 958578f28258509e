/** @file Starting from text and files. */

import assert from "node:assert/strict";

import { DEVICES, generate, scenario } from "./harness.js";

const { desktop, phone } = DEVICES;

const killer = generate("--seed", "1", "--grade", "easy");

scenario(
  "a collection offers its puzzles, and their text stays text",
  desktop,
  async (player, page) => {
    await player.open("id,cages\nfirst,3:r1c1 r1c2\n<img src=x>,4:r1c1 r1c2\nbad,3:r0c0");
    await player.sees("choice", "not a cell");
    await player.findsItAccessible();
    await player.press("<img src=x>");
    await player.sees("title", "<img src=x>");
    await player.press("New");
    await player.upload("Choose a picture", {
      name: "a.png",
      mimeType: "image/png",
      buffer: Buffer.from("no"),
    });
    await player.sees("toast", "JPEG");
    await player.press("Back to your puzzle");
    assert.equal(await page.title(), "<img src=x> · killer-batch");
  },
);

scenario("a puzzle that was cancelled does not open late", phone, async (player, page) => {
  const held = player.routes.hold("read");
  await player.open(killer.csv);
  await player.sees("busy", "Reading the puzzle");
  await player.press("Cancel");
  await held.release();
  assert.ok(await page.locator("#start").isVisible());
  await player.press("Open");
  await player.sees("verdict", "Unique");
});
