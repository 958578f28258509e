/** @file The export dialog. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { DEVICES, generate, scenario } from "./harness.js";

const { desktop, phone } = DEVICES;

const killer = generate("--seed", "1", "--grade", "easy");

const offered = (page) => page.getByLabel("Exported puzzle").inputValue();

const offers = (page, text) =>
  page.waitForFunction((text) => document.querySelector("#export-text").value.includes(text), text);

scenario("a slow export shows it, and offers nothing stale", phone, async (player, page) => {
  await player.open(killer.csv);
  await player.press("Export");
  await offers(page, "r1c1");
  const place = () => page.getByLabel("Format").boundingBox();
  const before = await place();

  const slow = player.routes.hold("export");
  await page.getByLabel("Format").selectOption("iss");
  await player.sees("waiting", "Exporting");
  assert.equal(await offered(page), "");
  assert.equal(await page.getByRole("link", { name: "Download" }).count(), 0);
  assert.deepEqual(await place(), before);
  await player.findsItAccessible();
  await page.getByLabel("Format").selectOption("jsonl");
  await offers(page, '"cages"');
  await slow.release();
  assert.match(await offered(page), /"cages"/);

  const cancelled = player.routes.hold("export");
  await page.getByLabel("Format").selectOption("csv");
  await player.press("Cancel");
  await cancelled.release();
  await player.sees("export-note", "cancelled");
  assert.equal(await offered(page), "");
});

scenario("an export says what is wrong with it", desktop, async (player, page) => {
  await player.open("cages\n3:r1c1 r1c2;3:r1c3 r1c4");
  await player.press("Export");
  await player.sees("export-warning", "This puzzle has no solution");
  await page.getByLabel("Format").selectOption("lines");
  await player.sees("export-note", "“81 characters” cannot hold cages. Puzzle CSV and the links");
  await player.press("Close");

  await player.press("New");
  await player.open(killer.csv);
  await player.sees("verdict", "Unique");
  await player.press("Export");
  assert.ok(await page.locator("#export-warning").isHidden());
  const download = async (format, title) => {
    await page.getByLabel("Format").selectOption(format);
    await page.getByLabel("Title").fill(title);
    const started = page.waitForEvent("download");
    await page.getByRole("link", { name: "Download" }).click();
    return readFileSync(await (await started).path());
  };
  const untitled = await download("png", "");
  assert.ok(untitled.equals(await download("png", "数独")));
  await player.sees("export-note", "cannot show this title");
  assert.ok(!untitled.equals(await download("png", "Судоку")));
  assert.match(`${await download("svg", "数独")}`, />数独</);
  assert.equal(await page.locator("#export-note").textContent(), "");
});
