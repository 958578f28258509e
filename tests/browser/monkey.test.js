/** @file Seeded taps, double taps, undos and reloads in two tabs change no game that was left. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { DEVICES, UNTIL_SEEN, generate, scenario } from "./harness.js";
import { paste } from "./looks.js";

const SEEDS = (process.env.MONKEY_SEEDS ?? "1").split(" ").map(Number);
const STEPS = 100;

const TEXTS = [
  generate("--seed", "1", "--grade", "easy").csv,
  generate("--seed", "1", "--variant", "6x6;diagonals").csv,
  // A scan that is under review.
  readFileSync(join(import.meta.dirname, "../stored/games/saved-game-v1.json"), "utf8"),
];

/** Runs in the page: the middle of each thing that a finger could land on. */
function targets(selector) {
  const layer = document.querySelector("dialog[open]") ?? document.body;
  // Removing is meant to change a game, and the rest leave the page.
  const spared = ".remove, a, select, #print, #save-all, .saver, #start :not(#resume, #empty)";
  return [...layer.querySelectorAll(selector)]
    .filter((it) => !it.matches(`${spared}, :disabled`))
    .map((it) => it.getBoundingClientRect())
    .map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }))
    .filter(({ x, y }) => x > 0 && y > 0 && y < innerHeight);
}

/** Runs in the page: the open game and its text, and the stored text of each game. */
async function report() {
  const { state } = await import(new URL("state/store.js", document.baseURI));
  const keys = Object.keys(localStorage).filter((key) => key.startsWith("killer-batch.shelf."));
  const shelf = keys.sort().map((key) => [key.split(".").at(-1), localStorage.getItem(key)]);
  const { text, past } = state.history;
  return { open: state.game, text, moves: past.length, shelf: Object.fromEntries(shelf) };
}

/** Waits until both tabs have heard all that the other has stored, and gives their reports. */
async function agreed(tabs) {
  for (let tries = 0; ; tries++) {
    const [one, other] = await Promise.all(tabs.map(({ page }) => page.evaluate(report)));
    const isHeard = JSON.stringify(one.shelf) === JSON.stringify(other.shelf);
    if (isHeard && (one.open !== other.open || one.text === other.text)) return [one, other];
    assert.ok(tries < 1000, "the tabs do not come to agree");
  }
}

for (const seed of SEEDS) {
  const device = { ...DEVICES.phone, deviceScaleFactor: 1, hold: UNTIL_SEEN };
  scenario(`no game that was left changes: seed ${seed}`, device, async (first) => {
    let state = seed;
    const pick = (list) => list[(state = (state * 48271) % 2147483647) % list.length];
    const tap = async (player, selector, times = 1) => {
      const points = await player.page.evaluate(targets, selector);
      const point = points.length > 0 && pick(points);
      for (let i = 0; point && i < times; i++) await player.tapAt(point);
    };
    const closeDialog = (page) =>
      page.evaluate(() => document.querySelector("dialog[open]")?.close());
    const start = async (player, text) => {
      await closeDialog(player.page);
      await paste(player, text);
      await player.page.locator("#busy").waitFor({ state: "hidden" });
    };
    const deeds = {
      type: async (player) => {
        await tap(player, ".cell");
        await tap(player, "#keypad button");
      },
      tap: (player) => tap(player, "button, label"),
      doubleTap: (player) => tap(player, "#cards button, .bar *, nav button, dialog button", 2),
      undo: async ({ page }) => {
        await closeDialog(page);
        for (let i = pick([1, 2, 9]); i > 0; i--) await page.keyboard.press("Control+z");
      },
      redo: ({ page }) => page.keyboard.press("Control+y"),
      reload: ({ page }) => page.reload(),
      start: (player) => start(player, pick(TEXTS)),
      resume: async (player) => {
        await closeDialog(player.page);
        await player.page.locator("#games").dispatchEvent("click");
        await player.looks();
        await tap(player, ".game", 2);
      },
    };
    const odds = {
      type: 9,
      tap: 5,
      doubleTap: 5,
      undo: 4,
      redo: 1,
      reload: 1,
      start: 1,
      resume: 1,
    };
    const bag = Object.entries(odds).flatMap(([name, count]) => Array(count).fill(name));

    await start(first, TEXTS[0]);
    const tabs = [first, await first.anotherTab()];
    let before = await agreed(tabs);
    const counts = { left: 0, undone: 0, shared: 0 };
    for (let step = 0; step < STEPS; step++) {
      const [at, deed] = [pick([0, 1]), pick(bag)];
      await tabs[at].looks();
      await deeds[deed](tabs[at]);
      const after = await agreed(tabs);
      const where = `step ${step}, ${deed} in tab ${at}`;
      const { open, shelf, moves } = after[at];
      if (["undo", "redo"].includes(deed)) assert.equal(open, before[at].open, where);
      assert.equal(after[1 - at].open, before[1 - at].open, where);
      // A reply that was awaited may still reach the open game of either tab, but no other.
      const inPlay = before.map((tab) => tab.open);
      for (const [id, text] of Object.entries(before[at].shelf)) {
        const isLeft = !inPlay.includes(id);
        if (isLeft) assert.equal(shelf[id], text, where);
        else assert.ok(shelf[id], where);
        counts.left += isLeft;
      }
      counts.undone += deed === "undo" && moves < before[at].moves;
      counts.shared += open === after[1 - at].open;
      before = after;
    }
    for (const [what, count] of Object.entries(counts)) assert.ok(count > 0, `nothing was ${what}`);
  });
}
