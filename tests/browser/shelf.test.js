/** @file No work is lost: the shelf, other tabs, storage, undo and the Back button. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { DEVICES, generate, picture, scenario } from "./harness.js";
import { marksIn, paste, play, setsLeft } from "./looks.js";

const { desktop, phone } = DEVICES;
const killer = generate("--seed", "1", "--grade", "easy");
const PAIR = "id,cages\nPair,10:r1c1 r1c2";
const released = (name) =>
  readFileSync(join(import.meta.dirname, `../stored/games/${name}.json`), "utf8");

const games = (page) => page.locator("#game-list .game");
const holds = (player, cell, digit) => player.sees(`cell-${cell}`, new RegExp(`^${digit}$`));

scenario("no way of starting loses a game", phone, async (player, page) => {
  await player.open(PAIR);
  await player.sees("title", "Pair");
  await player.type(3);
  await player.press("New");
  await page.locator("#variant").selectOption("4x4");
  await player.press("Generate");
  await player.sees("verdict", "Unique");
  await paste(player, "cages\n3:r1c1 r1c2");
  await player.sees("verdict", "Several");
  await player.press("New");
  await player.upload("Choose a picture", picture("plain", killer.csv));
  await player.sees("total", "405 of 405");
  await player.press("New");
  await player.press("Empty grid");
  await page.reload();

  await player.press("Games");
  assert.equal(await games(page).count(), 4);
  await player.findsItAccessible();
  await games(page).first().tap();
  assert.match(await page.locator("#photo-picture").getAttribute("src"), /^data:image/);
  await player.press("Games");
  for (const button of ["Remove Pair", "Put back Pair", "Remove Killer sudoku"])
    await player.press(button);
  await games(page).filter({ hasText: "Pair" }).tap();
  await holds(player, 0, 3);
  await player.press("Games");
  assert.equal(await games(page).count(), 3);
});

scenario("each tab keeps its game, its tool and its selection", desktop, async (player, page) => {
  await player.open(PAIR);
  await player.sees("title", "Pair");
  const other = await player.anotherTab();
  await player.choose("Edit");
  await player.choose("Givens");
  await player.pick(40);
  await other.pick(1);
  await other.type(4);
  await holds(player, 1, 4);
  await player.type(5);
  await holds(other, 40, 5);
  await other.type(6);
  await holds(player, 1, 6);

  await paste(other, killer.csv);
  await other.sees("verdict", "Unique");
  await page.reload();
  await player.sees("title", "Pair");
  await player.type(7);
  assert.deepEqual([await player.marked("given"), await player.marked("entry")], [[40], [1]]);
  await holds(player, 40, 7);
  assert.equal(await other.digits(), ".".repeat(81));
  await other.press("Games");
  assert.equal(await games(other.page).count(), 2);
});

scenario(
  "the release's game is shelved once, and its file opens",
  desktop,
  async (player, page) => {
    const store = (game) => localStorage.setItem("killer-batch.game", game);
    await page.evaluate(store, released("saved-game-v1-play"));
    await page.reload();
    await player.sees("title", "Größe");
    await page.reload();
    await player.type(1);

    const saved = JSON.parse(released("saved-game-v1"));
    const keys = [...new Set(released("saved-game-v1").match(/\w+(?=":)/g))].sort();
    await paste(player, JSON.stringify(saved, keys, 2));
    await player.sees("title", "Monday");
    const stored = await page.evaluate(() => localStorage.getItem("killer-batch.game"));
    assert.deepEqual(JSON.parse(stored), saved);
    await page.reload();
    await player.press("Games");
    assert.equal(await games(page).count(), 2);
    await games(page).last().click();
    await holds(player, 0, 1);
  },
);

scenario("a released shelf, and a variant's file, open whole", desktop, async (player, page) => {
  const showsMiniX = async () => {
    await player.sees("title", "Mini X");
    await holds(player, 5, 2);
    assert.equal(await marksIn(player, 4), "5");
    await player.pick(5);
    await player.press("Erase");
    assert.equal(await marksIn(player, 4), "25");
    await player.pick(0);
    assert.deepEqual(await setsLeft(player), ["1 4 5", "2 3 5"]);
  };
  const shelf = JSON.parse(released("shelf-v1"));
  await page.evaluate((entries) => void Object.assign(localStorage, entries), shelf);
  await page.reload();
  await showsMiniX();
  await player.press("Games");
  assert.equal(await games(page).count(), 3);
  await games(page).filter({ hasText: "Plain" }).click();
  await holds(player, 40, 5);
  await player.press("Games");
  await games(page).last().click();
  assert.ok(
    Object.values(shelf).includes(await page.locator("#photo-picture").getAttribute("src")),
  );

  await paste(player, released("saved-game-v2"));
  await showsMiniX();
});

function fillStorage() {
  for (let size = 2 ** 22, i = 0; size >= 1; i++) {
    try {
      localStorage.setItem(`${i}`, "x".repeat(size));
    } catch {
      size /= 2;
    }
  }
}

scenario("a history makes room for a game", desktop, async (player, page) => {
  await play(player, killer);
  await player.type(7);
  await page.evaluate(fillStorage);
  await paste(player, PAIR);
  await player.sees("title", "Pair");
  await page.reload();
  await player.press("Games");
  assert.equal(await games(page).count(), 2);
  await games(page).last().click();
  await holds(player, 0, 7);
});

scenario("full storage is said, until there is room again", desktop, async (player, page) => {
  await play(player, killer);
  await page.evaluate(fillStorage);
  await paste(player, PAIR);
  await player.sees("storage-warning", "storage is full");
  await player.type(3);
  await player.press("Games");
  await page.getByRole("button", { name: "Remove" }).last().click();
  await player.press("Close");
  await page.locator("#storage-warning").waitFor({ state: "hidden" });
  await page.reload();
  await player.press("Games");
  await games(page).filter({ hasText: "Pair" }).click();
  await holds(player, 0, 3);
});

scenario(
  "storage that is off is said, and the tab keeps its games",
  phone,
  async (player, page) => {
    await page.addInitScript(() => {
      const get = () => {
        throw new DOMException("denied", "SecurityError");
      };
      for (const area of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, area, { get });
    });
    await page.reload();
    await player.open(PAIR);
    await player.sees("storage-warning", "storage is off");
    await paste(player, killer.csv);
    await player.sees("verdict", "Unique");
    await player.press("Games");
    assert.equal(await games(page).count(), 2);
  },
);

scenario(
  "games that may be cleared are said to be, and all can be saved",
  desktop,
  async (player, page) => {
    const shelf = JSON.parse(released("shelf-v1"));
    await page.evaluate((entries) => void Object.assign(localStorage, entries), shelf);
    await page.addInitScript(() => {
      navigator.storage.persist = async () => {
        window.wasAsked = true;
        return !!sessionStorage.granted;
      };
    });
    await page.reload();
    await page.waitForFunction(() => window.wasAsked);
    await player.sees("keeping", "may clear your games");
    const download = page.waitForEvent("download");
    await player.press("Save all games");
    const file = await (await download).path();

    await page.evaluate(() => {
      localStorage.clear();
      sessionStorage.granted = "yes";
    });
    await page.reload();
    for (const added of [3, 0]) {
      await player.upload("Choose a file", file);
      await player.sees("games-note", `Added ${added} of the file's 3 games`);
      await player.press("Close");
    }
    /** The games and their pictures, without their ids and times. */
    const contents = (storage) =>
      Object.entries(storage)
        .flatMap(([key, text]) => (/shelf\.|picture\./.test(key) ? text.replace(/^\d+ /, "") : []))
        .sort();
    assert.deepEqual(contents(await page.evaluate(() => ({ ...localStorage }))), contents(shelf));
    await page.reload();
    await page.waitForFunction(() => window.wasAsked);
    assert.ok(await page.locator("#keeping").isHidden());
  },
);

scenario("undo undoes one change, and nothing unseen", desktop, async (player, page) => {
  await play(player, killer);
  await player.type(killer.solution[0]);
  const played = await player.digits();
  for (const hide of [() => player.press("Undo"), () => page.keyboard.press("Escape")]) {
    await player.press("Show the solution");
    await player.sees("ask-solution", "Hide");
    await hide();
    assert.equal(await player.digits(), played);
  }
  await player.pick(1);
  await player.type(killer.solution[1]);
  await player.press("Undo");
  await player.press("Export");
  await page.getByLabel("Title").fill("Sunday");
  await player.press("Close");
  await player.press("Redo");
  await holds(player, 1, killer.solution[1]);
  await player.press("Undo");
  assert.equal(await player.digits(), played);
  await player.sees("title", "Sunday");
});

scenario("marks come back when the digit that took them goes", desktop, async (player, page) => {
  await player.open(PAIR);
  await player.sees("title", "Pair");
  await player.pick(4);
  await player.choose("Pencil");
  await player.type(27);
  await player.choose("Digits");
  for (const cell of [5, 40]) {
    await player.pick(cell);
    await player.type(2);
  }
  await page.reload();
  await player.press("Erase");
  assert.equal(await marksIn(player, 4), "7");
  await player.pick(5);
  await player.type(7);
  assert.equal(await marksIn(player, 4), "2");
  await player.press("Erase");
  assert.equal(await marksIn(player, 4), "27");

  await player.pick(0);
  await player.type(3);
  await player.press("Fill in all candidates");
  assert.equal(await marksIn(player, 1), "7");
  await player.press("Erase");
  assert.equal(await marksIn(player, 1), "12346789");
});

scenario("Back closes what is on top, and stays on the page", phone, async (player, page) => {
  const back = async (selector, state) => {
    await page.evaluate(() => history.back());
    await page.locator(selector).waitFor({ state });
  };
  await play(player, killer);
  await player.press("Get a hint");
  await player.sees("hint", "Where to look");
  await player.press("Guide");
  await back("#guide-dialog", "hidden");
  await back("#hint", "hidden");
  await player.press("New");
  await back("#board", "visible");
  await page.reload();
  await back("#start", "visible");
  assert.equal(page.url(), player.url);
});
