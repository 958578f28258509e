/** @file The page in Chromium, from a picture or an empty grid to a solution. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { DEVICES, cellOf, generate, picture, run, scenario } from "./harness.js";

const BLANK = ".".repeat(81);
const SAVED_GAME = join(import.meta.dirname, "../stored/games/saved-game-v1.json");

const killer = generate("--seed", "1", "--grade", "easy");

const withDigit = (grid, cell, digit) => grid.slice(0, cell) + digit + grid.slice(cell + 1);

for (const [size, device] of Object.entries(DEVICES)) {
  const scanButton = device.hasTouch ? "Take a photo" : "Choose a picture";

  scenario(`${size}: scan, correct, hint and solve`, device, async (player, page) => {
    // A misprint, so that there is something to correct however well the picture is read.
    const cage = killer.cages.find(({ sum, cells }) => cells.length === 3 && sum > 9 && sum < 20);
    const first = `r${Math.floor(cage.cells[0] / 9) + 1}c${(cage.cells[0] % 9) + 1}`;
    const misprinted = killer.csv.replace(`${cage.sum}:${first}`, `${cage.sum + 4}:${first}`);
    await player.findsItAccessible();
    await player.upload(scanButton, picture("misprint", misprinted));
    await player.sees("total", "409 of 405");
    await player.sees("verdict", "No solution");
    await player.sees("findings", `Change the ${cage.sum + 4} at ${first} to ${cage.sum}`);
    assert.ok(
      await page.getByAltText("Your picture, straightened").evaluate((image) => image.naturalWidth),
    );
    await player.findsItAccessible();

    await player.pick(cage.cells[1]);
    await player.type(cage.sum);
    await player.sees("total", "405 of 405");
    await player.sees("verdict", "Unique · easy");
    await player.press("Undo");
    await player.sees("total", "409 of 405");
    await player.press("Redo");

    await player.choose("Play");
    await player.press("Get a hint");
    await player.sees("hint", "Where to look");
    assert.notDeepEqual(await player.marked("lit"), []);
    while ((await page.locator("#hint-heading").textContent()) !== "The digit") {
      assert.equal(await player.digits(), BLANK);
      assert.doesNotMatch(await page.locator("#hint").textContent(), /undefined/);
      await player.press(await page.locator("#hint-next").textContent());
    }
    await player.findsItAccessible();
    const [target] = await player.marked("target");
    await player.press("Write it in");
    const position = withDigit(BLANK, target, killer.solution[target]);
    assert.equal(await player.digits(), position);

    await player.press("Show the solution");
    await player.sees("ask-solution", "Hide");
    assert.equal(await player.digits(), killer.solution);
    await page.reload();
    await player.sees("verdict", "Unique");
    assert.equal(await player.digits(), position);
  });

  scenario(`${size}: build a puzzle by hand`, device, async (player, page) => {
    await player.press("Empty grid");
    await player.dragOver([0, 1]);
    await player.type(18);
    await player.sees("findings", "cannot total 18: the sum of 2 cells is 3 to 17");
    await player.sees("findings", "79 cells in no cage");
    assert.deepEqual(await player.marked("wrong"), [0, 1]);
    await player.type(9);
    await player.sees("verdict", "Several solutions");
    await player.sees("findings", "Add more cages");
    await player.press("Erase");
    await player.press("Erase");
    await player.sees("verdict", "Empty grid");

    const [tapped, ...dragged] = killer.cages;
    await player.pick(tapped.cells[0]);
    await player.press("Select several cells");
    for (const cell of tapped.cells.slice(1)) await player.pick(cell);
    await player.type(tapped.sum);
    for (const { sum, cells } of dragged) {
      await player.dragOver(cells);
      await player.type(sum);
    }
    await player.sees("verdict", "Unique");

    await player.press("Export");
    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "Download" }).click();
    const exported = readFileSync(await (await download).path(), "utf8");
    assert.equal(exported.split(",")[6], killer.csv.split(",")[6]);
    assert.match(exported.split(",")[6], /:r1c1/);
  });

  scenario(
    `${size}: pencil marks, combinations and the guide, in the dark`,
    { ...device, colorScheme: "dark" },
    async (player, page) => {
      await player.open("cages\n10:r1c1 r1c2 r1c3;?:r5c5 r6c6");
      await player.sees("combos", "10 in 3 cells");
      const sets = () => page.locator("#combo-list li:not(.out)").allTextContents();
      assert.deepEqual(await sets(), ["1 2 7", "1 3 6", "1 4 5", "2 3 5"]);
      await player.press("Rule out 5");
      assert.deepEqual(await sets(), ["1 2 7", "1 3 6"]);
      await player.sees("combos", "It must hold 1");

      await player.choose("Pencil");
      await player.type(136);
      await player.choose("Digits");
      await player.pick(1);
      await player.type(6);
      await page.reload();
      await player.sees("combos", "10 in 3 cells");
      assert.match(
        await player.cell(0).getAttribute("aria-label"),
        /pencil marks 1 3, cage of 10 in 3 cells/,
      );
      assert.deepEqual(await sets(), ["1 3 6"]);
      await player.findsItAccessible();

      await player.press("All sums");
      await page.getByRole("row", { name: "24 7 8 9" }).waitFor();
      await player.choose("Rule of 45");
      await page.getByText("totals 45").waitFor();
      await player.findsItAccessible();
    },
  );
}

const { desktop } = DEVICES;

scenario("the keyboard alone builds cages", desktop, async (player, { keyboard }) => {
  await player.page.getByRole("button", { name: "Empty grid" }).press("Enter");
  const keys = "Shift+ArrowRight 1 7 Enter Space ArrowDown ArrowRight Space 4 t Escape 3";
  for (const key of keys.split(" ")) await keyboard.press(key);
  const label = (cell) => player.cell(cell).getAttribute("aria-label");
  assert.equal(await label(1), "Row 1 column 2, empty, cage of 17 in 2 cells from row 1 column 1");
  assert.equal(
    await label(12),
    "Row 2 column 4, given 3, cage of 4 in 2 cells from row 1 column 3",
  );
  assert.equal(await player.page.evaluate(() => document.activeElement.id), "cell-12");
  for (const key of ["Control+z", "Control+z"]) await keyboard.press(key);
  await player.sees("total", "17 of 405");
});

scenario(
  "a wrong digit is found by a hint, and a full grid is praised",
  desktop,
  async (player, page) => {
    await player.open(killer.csv);
    await player.sees("verdict", "Unique");
    await player.type((killer.solution[0] % 9) + 1);
    await player.press("Get a hint");
    await player.press("Show me what");
    assert.deepEqual(await player.marked("wrong"), [0]);
    await player.press("Erase it");
    assert.equal(await player.digits(), BLANK);
    for (const [cell, digit] of [...killer.solution].entries()) {
      await player.type(digit);
      for (const key of cell % 9 === 8 ? ["Home", "ArrowDown"] : ["ArrowRight"])
        await page.keyboard.press(key);
    }
    await player.sees("verdict", "Solved");
  },
);

scenario("a picture can be dropped, and a link pasted", desktop, async (player, page) => {
  await page.evaluate(
    (bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "grid.png", { type: "image/png" }));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [...readFileSync(picture("plain", killer.csv))],
  );
  await player.sees("verdict", "Unique");
  await page.evaluate(
    (text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    },
    run(["convert", "-", "--to", "sudokupad"], "cages\n3:r1c1 r1c2"),
  );
  await player.sees("verdict", "Several");
  await player.press("Games");
  await page.locator("#game-list .game").last().click();
  await player.sees("verdict", "Unique");
});

scenario(
  "a generated puzzle prints alone, in black on white",
  { ...desktop, colorScheme: "dark" },
  async (player, page) => {
    await page.getByLabel("Kind").selectOption("Classic");
    await page.getByLabel("Grade").selectOption("Easy");
    await player.press("Generate");
    await player.sees("verdict", "Unique · easy");
    const paper = () =>
      page.locator("#board").evaluate((board) => getComputedStyle(board).backgroundColor);
    assert.notEqual(await paper(), "rgb(255, 255, 255)");
    await page.emulateMedia({ media: "print" });
    assert.equal(await paper(), "rgb(255, 255, 255)");
    assert.equal(await page.getByRole("button").count(), 0);
    await page.emulateMedia({ media: "screen" });
    await player.press("Dark mode");
    await page.reload();
    assert.equal(await paper(), "rgb(255, 255, 255)");
  },
);

scenario(
  "a saved game of version 1 opens, and a newer one is kept",
  desktop,
  async (player, page) => {
    const text = readFileSync(SAVED_GAME, "utf8");
    await player.upload("Choose a file", SAVED_GAME);
    await player.sees("doubt", "Is the sum at r1c1 10?");
    assert.deepEqual(await player.marked("unsettled"), [cellOf("r9c9")]);
    assert.equal(await player.digits(), `.6${".".repeat(38)}7${".".repeat(39)}2`);
    assert.match(await player.cell(0).getAttribute("aria-label"), /pencil marks 1 3/);
    const stored = (key) => page.evaluate((key) => localStorage.getItem(key), key);
    assert.deepEqual(JSON.parse(await stored("killer-batch.game")), JSON.parse(text));

    const newer = JSON.stringify({ ...JSON.parse(text), version: 99 });
    await page.evaluate((game) => localStorage.setItem("killer-batch.game", game), newer);
    await page.reload();
    await player.sees("toast", "version 99");
    assert.equal(await stored("killer-batch.game.unread"), newer);
  },
);

scenario("a game that version 1 left in the browser goes on", desktop, async (player, page) => {
  const text = readFileSync(SAVED_GAME.replace(".json", "-play.json"), "utf8");
  await page.evaluate((game) => localStorage.setItem("killer-batch.game", game), text);
  await page.reload();
  await page.getByLabel(/pencil marks 1 3/).waitFor();
  assert.equal(await player.digits(), `.6${".".repeat(38)}7${".".repeat(40)}`);
});

scenario(
  "a small killer is made, hinted, saved and exported",
  DEVICES.phone,
  async (player, page) => {
    await page.locator("#variant").selectOption("6x6");
    await player.press("Generate");
    await player.sees("verdict", "Unique");
    assert.equal(await player.digits(), ".".repeat(36));
    assert.equal(await page.locator("#keypad button:visible").count(), 6);
    await player.findsItAccessible();
    await player.press("Get a hint");
    await player.sees("hint", "Where to look");
    while (await page.locator("#hint").isVisible()) await page.locator("#hint-next").tap();
    const played = await player.digits();
    assert.match(played, /^\.*[1-6]\.*$/);

    await page.reload();
    await player.sees("verdict", "Unique");
    assert.equal(await player.digits(), played);
    const saved = JSON.parse(await page.evaluate(() => localStorage.getItem("killer-batch.game")));
    assert.deepEqual([saved.version, saved.puzzle.variant], [2, "6x6"]);
    await player.press("Show the solution");
    await player.sees("ask-solution", "Hide");
    assert.match(await player.digits(), /^[1-6]{36}$/);
    await player.press("Export");
    await page.waitForFunction(() =>
      document.querySelector("#export-text").value.includes(",6x6;"),
    );
  },
);

scenario("diagonals are switched on after a scan", DEVICES.desktop, async (player, page) => {
  const { csv } = generate("--seed", "2", "--variant", "diagonals");
  await player.upload("Choose a picture", picture("diagonals", csv.replace("diagonals;", "")));
  await player.sees("verdict", "Several solutions");
  await page.getByLabel("Diagonals", { exact: true }).check();
  await player.sees("verdict", "Unique");
  await player.sees("houses-note", "on a marked diagonal");
  await player.findsItAccessible();
});

scenario("regions are drawn by hand", DEVICES.desktop, async (player, page) => {
  await player.press("Empty grid");
  await page.getByLabel("Size").selectOption("4");
  for (const [cells, verdict] of [
    [[0, 1, 2, 9], "Regions unfinished"],
    [[3, 10, 11, 12], "Empty grid"],
  ]) {
    await player.dragOver(cells);
    await player.press("Make a region");
    await player.sees("verdict", verdict);
  }
  await player.choose("Givens");
  for (const cell of [2, 9]) {
    await player.pick(cell);
    await player.type("71");
  }
  await player.sees("findings", "two 1s in the region at r1c1");
  assert.deepEqual(await player.marked("clash"), [2, 9]);
});
