/** @file Starting from text and files. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { DEVICES, generate, picture, scenario } from "./harness.js";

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

const fileOf = (name, content) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

scenario("every puzzle of a long file can be reached", phone, async (player, page) => {
  const rows = Array.from({ length: 450 }, (_, i) => `p${i + 1},${3 + (i % 15)}:r1c1 r1c2`);
  await player.upload("Choose a file", fileOf("many.csv", `id,cages\n${rows.join("\n")}`));
  await player.sees("choice-note", "Puzzles 1 to 200; more follow");
  await player.press("Later");
  await player.sees("choice-note", "Puzzles 201 to 400");
  for (const [number, note] of [
    ["451", "fewer than 451"],
    ["449", "Puzzles 449 to 450, the last"],
  ]) {
    await page.getByLabel("Number of a puzzle").fill(number);
    await player.press("Go");
    await player.sees("choice-note", note);
  }
  await player.findsItAccessible();
  await player.press("p450");
  await player.sees("combos", "17 in 2 cells");
});

scenario("a file is known by what it holds", desktop, async (player) => {
  const game = JSON.parse(
    readFileSync(join(import.meta.dirname, "../stored/games/saved-game-v1.json"), "utf8"),
  );
  const sorted = JSON.stringify(Object.fromEntries(Object.entries(game).sort()), null, 2);
  await player.upload("Choose a file", fileOf("sorted.json", sorted));
  await player.sees("title", game.title);
  assert.match(await player.cell(0).getAttribute("aria-label"), /pencil marks 1 3/);
  await player.press("New");
  await player.upload(
    "Choose a file",
    fileOf("nameless", readFileSync(picture("plain", killer.csv))),
  );
  await player.sees("total", "405 of 405");
});

scenario("refusals are in the page's own words", desktop, async (player, page) => {
  const refused = async (expected) => {
    await player.sees("toast", expected);
    assert.doesNotMatch(await page.locator("#toast").textContent(), /`|--[a-z]|killer-batch/);
  };
  await player.upload("Choose a file", fileOf("paper.pdf", "%PDF-1.7\n"));
  await refused("This is a PDF; take a screenshot");
  for (const [text, expected] of [
    ["https://example.com/puzzle/123", "This address holds no puzzle itself"],
    ["hello there", "“hello there”, is neither a puzzle nor a header; paste a link"],
    ["cages\n3:1 2", "write the cells as r1c1"],
    ["5:1 2 99", "is off the grid"],
    ['{"sums":[3,4]}', "no cages or map of cages to go with them."],
  ]) {
    await player.open(text);
    await refused(expected);
  }
});
