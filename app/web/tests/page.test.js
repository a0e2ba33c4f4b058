// The page around the game: loading, failing, and working offline.

import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";

import { serveSite } from "./support/browser.js";
import { SITE, Tab, player } from "./support/tab.js";
import { until } from "./support/waiting.js";

/** @param {Tab} tab */
function message(tab) {
  return tab.page.$eval("#message", (it) => it.textContent ?? "");
}

test("loading shows how far it has got", async (t) => {
  const tab = await Tab.open(t);
  let sendTheRest = () => {};
  const { server, url } = await serveSite((name, bytes, response) => {
    if (!name.endsWith(".wasm")) return response.end(bytes);
    const half = Math.ceil(bytes.length / 2);
    response.write(bytes.subarray(0, half));
    sendTheRest = () => response.end(bytes.subarray(half));
  });
  t.after(() => server.close());
  await tab.page.goto(`${url}#labels&quality=low`, { waitUntil: "domcontentloaded" });
  await until("half", async () => (await message(tab)) === "Loading… 50%");
  await tab.screenshot("loading");
  sendTheRest();
  await tab.see("Start the lesson");
});

test("any file that fails to load gives a message and Reload", async (t) => {
  let missing = "";
  const { server, url } = await serveSite((name, bytes, response) =>
    missing && name.endsWith(missing) ? response.writeHead(404).end() : response.end(bytes),
  );
  t.after(() => server.close());
  for (const file of ["main.js", "cover.js", "gl.js", "bankshot.js", "speaker.js", "timer-worker.js", ".wasm"]) {
    await t.test(file, async (t) => {
      const tab = await Tab.open(t);
      tab.expected = /./;
      missing = file;
      await tab.page.goto(`${url}#labels&quality=low`);
      await tab.page.waitForSelector("#reload", { visible: true });
      assert.match(await message(tab), /Check your connection/);
      missing = "";
      await Promise.all([tab.page.waitForNavigation(), tab.page.click("#reload")]);
      await tab.see("Start the lesson");
    });
  }
});

test("a lost graphics context is told of and restored, and F5 is the browser's", async (t) => {
  const tab = await Tab.open(t, player("Webb"));
  tab.expected = /CONTEXT_LOST/;
  await tab.visit();
  const title = { x: 10, y: 10, width: 280, height: 70 };
  const brightness = async () => {
    const { data, width } = await tab.screenshot("restored");
    const isLit = (/** @type {number} */ pixel) => data[4 * pixel + 1] > 200;
    const pixels = Array.from({ length: width * title.height }, (_, pixel) => pixel);
    return pixels.filter((pixel) => pixel % width < title.width && isLit(pixel)).length;
  };
  await tab.frames(20);
  const before = await brightness();
  const context = await tab.page.evaluateHandle(() => ({ loss: gl.getExtension("WEBGL_lose_context") }));
  await context.evaluate((it) => it.loss?.loseContext());
  await tab.page.waitForSelector("#reload", { visible: true });
  assert.match(await message(tab), /graphics/);
  await context.evaluate((it) => it.loss?.restoreContext());
  await tab.page.waitForSelector("#cover", { hidden: true });
  await tab.frames(5);
  assert.ok(before > 1000 && Math.abs((await brightness()) / before - 1) < 0.1, "the title is drawn again");

  const isSwallowed = (/** @type {string} */ code) =>
    !document.querySelector("canvas")?.dispatchEvent(new KeyboardEvent("keydown", { code, cancelable: true }));
  assert.equal(await tab.page.evaluate(isSwallowed, "F5"), false);
  assert.equal(await tab.page.evaluate(isSwallowed, "Tab"), true);
});

test("it can be installed, practice then works offline, and one reload gets a new version", async (t) => {
  const tab = await Tab.open(t);
  tab.expected = /ERR_/;
  let version = "first";
  const { server, url } = await serveSite((name, bytes, response) =>
    response.end(name === "index.html" ? `${bytes}<!-- ${version} -->` : bytes),
  );
  await tab.load(`${url}#quality=low`);
  await tab.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  const devtools = await tab.page.createCDPSession();
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  // Each visitor here has a private window, from which nothing can be installed.
  assert.deepEqual(installabilityErrors.filter((it) => it.errorId !== "in-incognito"), []);
  version = "second";
  await tab.reload();
  assert.equal(await tab.page.evaluate(() => document.lastChild?.textContent), " second ");

  server.closeAllConnections();
  await once(server.close(), "close");
  await tab.load(`${url}#practice&duration=1&json&quality=low`);
  await tab.report.line({ event: "result" });
});

test("a damaged link and damaged settings are explained, and nothing is overwritten", async (t) => {
  const tab = await Tab.open(t, { "settings.toml": "name = " });
  for (const [fragment, cause] of [
    ["bankshotaeg", "the ticket is cut short"],
    ["practice&map=nowhere", "nowhere"],
    ["bots=many", "the link cannot be read: invalid value 'many'"],
  ]) {
    await tab.visit("quality=low", fragment);
    await until(cause, () => tab.notes.some((note) => note.includes(cause)));
  }
  await tab.screenshot("damaged");
  assert.ok(tab.notes.some((note) => note.includes("cannot read bankshot/settings.toml: line 1")));
  assert.equal(await tab.stored("settings.toml"), "name = ");
  assert.ok(tab.page.url().startsWith(`${SITE}#quality=low&bots=many`), "a reload tries it again");
});

test("no page names what a browser lacks", async (t) => {
  const files = { ...player("Webb"), "packs/mine/maps/broken.toml": "size = " };
  const tab = await Tab.open(t, files, { width: 1280, height: 720 });
  await tab.visit();
  const seen = [await tab.words()];
  for (const path of [["Host"], ["Browse"], ["Settings"], ["Replays"], ["Appearance", "New palette"], ["Practice"]]) {
    await tab.choose(...path);
    await tab.frames(5);
    seen.push(await tab.words());
    await tab.visit();
  }
  assert.match(seen[0], /Packs shows how to mend them/);
  assert.doesNotMatch(seen.join("\n"), /bankshot check|folder|settings.toml|Local network|local and|Quit|Direct paths/);
});
