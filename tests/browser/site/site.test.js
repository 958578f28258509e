/** @file What only the static site does: keeping itself, changing version, and working in workers. */

import assert from "node:assert/strict";
import {
  cpSync,
  readFileSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { DEVICES, SITE, arrive, generate, picture, scenario, scratch } from "../harness.js";
import { hostFiles } from "../hosts.js";
import { assertOnScreen } from "../looks.js";

const { phone } = DEVICES;

const VERSION = readFileSync(join(SITE, "killer-batch-site.txt"), "utf8").trim();
const killer = generate("--seed", "1", "--grade", "easy");

/** A copy of the site under another version's name. */
function release(version) {
  const folder = join(scratch, version);
  cpSync(SITE, folder, { recursive: true });
  renameSync(join(folder, VERSION), join(folder, version));
  for (const name of ["index.html", "keeper.js", "manifest.json"]) {
    const file = join(folder, name);
    writeFileSync(file, readFileSync(file, "utf8").replaceAll(VERSION, version));
  }
  return folder;
}

/** The versions from which the page has loaded files. */
async function versionsIn(page) {
  const files = await page.evaluate(() => performance.getEntries().map(({ name }) => name));
  return [...new Set(files.flatMap((file) => file.match(/\/(v\d+)\//)?.[1] ?? []))];
}

/** Has the browser look for a new version, and says what became of it. */
function update(page) {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    const worker = await new Promise((resolve) => {
      registration.onupdatefound = () => resolve(registration.installing);
      registration.update();
    });
    while (!["activated", "redundant"].includes(worker.state)) {
      await new Promise((resume) => (worker.onstatechange = resume));
    }
    return worker.state;
  });
}

test("all of it is under 2.5 MB gzipped", (t) => {
  const isFile = (name) => statSync(join(SITE, name)).isFile();
  const files = readdirSync(SITE, { recursive: true }).filter(isFile);
  const bytes = files.reduce(
    (sum, name) => sum + gzipSync(readFileSync(join(SITE, name))).length,
    0,
  );
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes < 2_500_000, `${bytes} bytes`);
});

test("a new version takes over only when it is whole, and the game goes on", async () => {
  const host = await hostFiles(SITE);
  const player = await arrive(host.url, phone);
  const { page } = player;
  await player.sees("offline", "now works offline");
  await player.open(killer.csv);
  await player.sees("verdict", "Unique");
  await player.type(7);
  const played = await player.digits();
  assert.match(played, /^7/);

  for (const [version, spoil] of Object.entries({
    v1: (folder) => rmSync(join(folder, "v1", "library.wasm")),
    v2: (folder) => cpSync(join(SITE, "index.html"), join(folder, "index.html")),
  })) {
    spoil((host.folder = release(version)));
    assert.equal(await update(page), "redundant");
  }
  await page.reload();
  await player.sees("verdict", "Unique");
  assert.deepEqual(await versionsIn(page), [VERSION]);

  for (const version of ["v3", "v4"]) {
    host.folder = release(version);
    assert.equal(await update(page), "activated");
  }
  host.close();
  const kept = await page.evaluate(() => caches.keys());
  assert.deepEqual(
    kept.map((name) => name.split(" ").at(-1)),
    ["v3", "v4"],
  );

  // The old page goes on, and starts workers, although its files are gone.
  await player.press("New");
  await player.upload("Take a photo", picture("plain", killer.csv));
  await player.sees("total", "405 of 405");
  await player.sees("verdict", "Unique");
  await player.press("Games");
  await page.locator("#game-list .game").last().tap();
  await player.press("New");
  await assertOnScreen(player, "#offline");
  await Promise.all([page.waitForEvent("load"), player.press("Use it now")]);
  await page.locator("#cell-0", { hasText: "7" }).waitFor({ state: "attached" });
  assert.equal(await player.digits(), played);
  assert.deepEqual(await versionsIn(page), ["v4"]);
  await player.leave();
});

scenario("it can be installed, and starts from the home screen", phone, async (player, page) => {
  const session = await page.context().newCDPSession(page);
  const { errors, manifest } = await session.send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  assert.equal(manifest.display, "kStandalone");
  assert.equal(manifest.scope, player.url);
  for (const { url } of manifest.icons) {
    await page.evaluate((src) => Object.assign(new Image(), { src }).decode(), url);
  }
  // iOS takes only a PNG, and paints black where it is clear.
  const icon = await page.evaluate(async () => {
    const src = document.querySelector("link[rel=apple-touch-icon]").href;
    const file = await (await fetch(src)).blob();
    const image = await createImageBitmap(file);
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    pen.drawImage(image, 0, 0);
    return [file.type, image.width, image.height, pen.getImageData(0, 0, 1, 1).data[3]];
  });
  assert.deepEqual(icon, ["image/png", 180, 180, 255]);

  await page.addInitScript(() => (navigator.storage.persist = async () => false));
  await page.goto(manifest.startUrl);
  await player.open(killer.csv);
  await player.sees("verdict", "Unique");
  await player.sees("keeping", "install the page");
  await page.evaluate(() => {
    const prompt = () => (document.title = "prompted");
    dispatchEvent(Object.assign(new Event("beforeinstallprompt"), { prompt }));
  });
  await player.press("Install the page");
  assert.equal(await page.title(), "prompted");
});

scenario("a browser without WebAssembly is told so", phone, async (player, page) => {
  await page.addInitScript(() => delete window.WebAssembly);
  await page.reload();
  await player.sees("unsupported", "cannot run killer-batch");
  assert.equal(await page.getByRole("button").count(), 0);
});

scenario("Cancel ends the worker, and so does overrunning", phone, async (player, page) => {
  await page.clock.install();
  for (const stop of [() => player.press("Cancel"), () => page.clock.fastForward(30_000)]) {
    const held = player.routes.hold("generate");
    await player.press("Generate");
    await held.reached;
    while (page.workers().length === 0) await page.waitForEvent("worker");
    let isEnded = false;
    for (const worker of page.workers()) worker.once("close", () => (isEnded = true));
    while (!isEnded) {
      if (await page.locator("#busy").isVisible()) await stop();
      await page.waitForTimeout(50);
    }
  }
  await player.sees("toast", "took too long");
  await player.press("Generate");
  await player.sees("verdict", "Unique");
});

test("the library's timeouts follow the worker's clock", () => {
  let [now, tick] = [0, 0];
  const module = new WebAssembly.Module(readFileSync(join(SITE, VERSION, "library.wasm")));
  const worker = { milliseconds: () => (now += tick), allow() {} };
  const library = new WebAssembly.Instance(module, { worker }).exports;
  const bytesOf = (i) =>
    Buffer.from(library.memory.buffer, library.buffer_address(i), library.buffer_length(i));
  const ask = (...request) => {
    request.forEach((text, i) => (library.buffer_resize(i, text.length), bytesOf(i).write(text)));
    library.answer(0);
    return JSON.parse(bytesOf(1));
  };
  assert.equal(ask("solve", '{"puzzle":{}}').status, "multiple");
  tick = 6000;
  assert.equal(ask("solve", '{"puzzle":{}}').status, "timeout");
  assert.equal(ask("nothing", "").error.code, "not_found");
});
