/** @file A short run through the whole site, for a second browser. */

import assert from "node:assert/strict";

import { DEVICES, generate, picture, scenario } from "../harness.js";

const killer = generate("--seed", "1", "--grade", "easy");

scenario("scan, hint, reload, export and generate", DEVICES.desktop, async (player, page) => {
  await page.locator("#picture-file").setInputFiles(picture("plain", killer.csv));
  await player.sees("total", "405 of 405");
  await player.sees("verdict", "Unique · easy");

  await player.choose("Play");
  await player.type(killer.solution[0]);
  await player.press("Get a hint");
  await player.sees("hint", "Where to look");
  await page.reload();
  await player.sees("verdict", "Unique");
  assert.equal(await player.digits(), killer.solution[0].padEnd(81, "."));

  await player.press("Export");
  await page.getByLabel("Format").selectOption("pdf");
  await page.locator('#export-download[download$=".pdf"][href]').waitFor();
  await page.keyboard.press("Escape");

  await player.press("New");
  await player.press("Generate");
  await player.sees("verdict", "Unique · medium");
});
