/** @file The export dialog, and printing. */

import assert from "node:assert/strict";

import { DEVICES, generate, scenario } from "./harness.js";

const { phone } = DEVICES;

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
