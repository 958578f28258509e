/** @file Greater-than signs and chess rules: shown, played and edited. */

import assert from "node:assert/strict";

import { DEVICES, generate, scenario } from "./harness.js";

const savedRules = (page) =>
  page.evaluate(() => JSON.parse(localStorage.getItem("killer-batch.game")).puzzle.variant);

scenario("a greater-than killer is shown and kept whole", DEVICES.phone, async (player, page) => {
  const { csv } = generate("--seed", "1", "--variant", "6x6;anti-knight;greater-than");
  const rules = csv
    .split("\n")[1]
    .split(",")[2]
    .split(";")
    .filter((item) => !item.includes(":"));
  await page.locator("#text").fill(csv);
  await player.press("Open");
  await player.sees("verdict", "Unique");
  await page.reload();
  await player.sees("verdict", "Unique");
  assert.equal(await savedRules(page), rules.join(";"));
  assert.equal(await page.locator("#signs .sign").count(), rules.length - 2);
  await player.sees("constraints-note", "a knight's move apart");
  await player.findsItAccessible();
});

scenario("signs and chess rules are edited and played", DEVICES.desktop, async (player, page) => {
  await player.press("Empty grid");
  for (const cells of [
    [0, 1],
    [9, 10],
  ]) {
    await player.dragOver(cells);
    await player.press("Make a cage");
  }
  await player.dragOver([0, 9]);
  await page.getByLabel("Sign between the totals").selectOption(">");
  await player.dragOver([3, 4]);
  await page.getByLabel("Sign between the digits").selectOption("<");
  await page.getByLabel("Anti-knight", { exact: true }).check();
  await player.sees("verdict", "Several solutions");
  assert.equal(await savedRules(page), "anti-knight;sum(r1c1)>sum(r2c1);r1c4<r1c5");
  await player.findsItAccessible();

  await player.pick(9);
  await player.press("Erase");
  assert.equal(await page.locator("#signs .sign").count(), 1);
  await player.press("Undo");
  assert.equal(await page.locator("#signs .sign").count(), 2);

  await player.choose("Play");
  for (const [cell, digit, finding] of [
    [3, "7", ""],
    [4, "2", "r1c4 must be less than r1c5"],
    [15, "2", "are a knight's move apart"],
  ]) {
    await player.pick(cell);
    await player.type(digit);
    if (finding) await player.sees("findings", finding);
  }
});
