// By touch alone, at a phone's size.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import jsqr from "jsqr";
import { PNG } from "pngjs";

import { bankshot, openRoom, run, scratchFolder, startRelay } from "./support/programs.js";
import { SCREENSHOTS, SIDEWAYS, SITE, Tab, UPRIGHT, player } from "./support/tab.js";
import { until } from "./support/waiting.js";

/** The height of a line of 10-pixel letters. */
const LEAST_LINE_PIXELS = 13;

/**
 * Takes a screenshot of a page whose words can all be read.
 * @param {Tab} tab
 * @param {string} name
 */
async function look(tab, name) {
  await tab.screenshot(name);
  const { width, height } = tab.viewport;
  for (const { text, left, top, right, bottom } of await tab.labels()) {
    assert.ok(left >= 0 && top >= 0 && right <= width && bottom <= height, `${text} is off ${name}`);
    assert.ok(bottom - top >= LEAST_LINE_PIXELS - 2, `${text} is ${bottom - top} pixels high on ${name}`);
  }
}

/**
 * Moves and fires, and then stands still to lose the round, and takes a card.
 * @param {Tab} tab
 * @param {import("./support/waiting.js").Report} host
 * @param {string} name
 * @param {() => unknown} inPlay
 */
async function playARound(tab, host, name, inPlay = () => {}) {
  await tab.report.line({ phase: "play" });
  const [moving, aiming] = [await tab.thumb("left", 30, -20), await tab.thumb("right", -30, -20)];
  await Promise.all([tab.screenshot(`${name}-play`), inPlay()]);
  await aiming.end();
  await moving.end();
  await tab.see("Take a card");
  await sleep(500);
  await look(tab, `${name}-cards`);
  const { left, top } = /** @type {NonNullable<typeof labels>[0]} */ ((await tab.labels()).at(-1));
  await tab.pressAt({ x: left + 5, y: top + 5 });
  await host.line({ event: "card", player: "Webb" });
}

for (const [name, viewport] of Object.entries({ upright: UPRIGHT, sideways: SIDEWAYS })) {
  test(`${name}, a link leads through Draft to the vote`, async (t) => {
    const tab = await Tab.open(t, player("Webb"), viewport);
    const { host, ready } = await openRoom(t, SITE, "--mode=draft", "--first-to=2", "--bots=1", "--skill=hard");
    await tab.follow(ready.web_link);
    await tab.see("Ready");
    assert.doesNotMatch(await tab.words(), /\| [RI] \|/, "no key is named before the first touch");
    await look(tab, `${name}-lobby`);
    for (const page of ["Match", "You", "Invite"]) {
      await tab.choose(page);
      await look(tab, `${name}-${page.toLowerCase()}`);
    }
    await tab.choose("Back", "Ready");
    await playARound(tab, host, name);
    assert.ok((await tab.standing("Webb")).shots > 0);

    await tab.see("VOTE FOR THE NEXT MAP");
    await sleep(1000);
    await look(tab, `${name}-vote`);
    await tab.choose(/^votes?$/);
    await tab.see("vote");
  });
}

test("typing uses the phone's own keyboard, and chat in a match can be closed", async (t) => {
  const tab = await Tab.open(t, player("Webb"), UPRIGHT);
  const { host, ready } = await openRoom(t, SITE, "--bots=1", "--skill=easy", "--duration=30");
  await tab.follow(ready.web_link);
  await tab.choose("Ready");
  await tab.report.line({ phase: "play" });
  const openChat = async () => {
    await tab.pressAt({ x: 33, y: 844 - 192 });
    await tab.choose("Chat");
  };
  await openChat();
  await tab.choose("Say something");
  assert.equal(await tab.page.evaluate(() => document.activeElement?.id), "typed");
  // Far faster than two thumbs.
  const text = "the quick brown fox, ¿qué tal? 你好";
  await tab.page.keyboard.type(text);
  await tab.screenshot("upright-typing");
  await tab.page.tap("#done");
  await host.line({ event: "chat", text });

  await openChat();
  const field = await tab.see("Say something");
  await tab.screenshot("upright-chat");
  await tab.pressAt({ x: 390 - 42, y: field.y });
  assert.doesNotMatch(await tab.words(), /Say something/);
  await until("a shot by the stick", async () => {
    await (await tab.thumb("right", -30, -20)).end();
    return tab.report.all({ event: "result" })[0];
  });
  assert.ok((await tab.standing("Webb")).shots > 0);
});

test("the game keeps to the safe area, shares its link, fills the screen and keeps it awake", async (t) => {
  const tab = await Tab.open(t, player("Webb"), SIDEWAYS);
  const relay = await startRelay(t);
  const devtools = await tab.page.createCDPSession();
  await devtools.send("Emulation.setSafeAreaInsetsOverride", { insets: { left: 47, right: 47, bottom: 21 } });
  // Neither is there in a browser with no screen.
  await tab.page.evaluateOnNewDocument(() => {
    Object.assign(navigator, { share: async (/** @type {ShareData} */ { url }) => (document.body.dataset.shared = url) });
    const release = async () => delete document.body.dataset.isAwake;
    const request = async () => Object.assign(document.body.dataset, { isAwake: "" }) && { release };
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
  });
  await tab.visit(`relay=${relay.url}`);
  const box = await tab.page.$eval("canvas", (it) => [it.offsetLeft, it.offsetTop, it.width, it.height]);
  assert.deepEqual(box, [47, 0, 750, 369]);
  await look(tab, "sideways-menu");

  await tab.choose("Host", "Private");
  const { web_link: link } = await tab.report.line({ event: "ready" });
  await tab.choose("Invite", "Share");
  assert.deepEqual(await tab.page.evaluate(() => ({ ...document.body.dataset })), { isAwake: "", shared: link });
  await tab.choose("Back", "Menu", "Fullscreen");
  await tab.page.waitForFunction(() => document.fullscreenElement);
  await tab.choose("Leave");
  await tab.page.waitForSelector("body:not([data-is-awake])");
});

test("every page of the menu can be read upright", async (t) => {
  const tab = await Tab.open(t, { "settings.toml": 'quality = "low"' }, UPRIGHT);
  await tab.visit();
  await look(tab, "upright-menu");
  for (const [name, button] of [["Bea", "#done"], ["Oops", "#dismiss"]]) {
    await tab.choose(/^(Your name|Bea)$/);
    await tab.page.keyboard.type(name);
    await tab.page.tap(button);
    await tab.see("Bea");
  }
  for (const page of ["Host", "Join", "Settings", "Appearance", "Packs", "Replays", "Map editor", "Sound studio"]) {
    await tab.choose(page);
    await look(tab, `upright-menu-${page.toLowerCase().replace(" ", "-")}`);
    await tab.choose("Back");
  }
  await tab.choose("Map editor", "New map");
  await tab.screenshot("upright-editing");
});

/**
 * A screen for the desktop game, which the test can look at and click on.
 * @param {import("node:test").TestContext} t
 */
async function openScreen(t) {
  const folder = await scratchFolder(t);
  const flags = ["-displayfd", "1", "-screen", "0", "1280x720x24", "-noreset", "-nolisten", "tcp", "-fbdir", folder];
  const [number] = await once(run(t, "Xvfb", flags).output, "line");
  const DISPLAY = `:${number}`;
  return {
    DISPLAY,
    xdotool: (/** @type {string} */ words) => execFileSync("xdotool", words.split(" "), { env: { ...process.env, DISPLAY } }),
    /** @param {string} name */
    async screenshot(name) {
      const picture = new PNG({ width: 1280, height: 720 });
      // The file ends with the pixels, as blue, green, red and nothing.
      const pixels = (await readFile(join(folder, "Xvfb_screen0"))).subarray(-picture.data.length);
      picture.data.forEach((_, at) => (picture.data[at] = at % 4 === 3 ? 255 : pixels[at + 2 - 2 * (at % 4)]));
      await writeFile(join(SCREENSHOTS, `${name}.png`), PNG.sync.write(picture));
      return picture;
    },
  };
}

test("a phone scans a desktop's lobby, and plays on its screen with its own cards and vote", async (t) => {
  const tab = await Tab.open(t, player("Webb"), SIDEWAYS);
  const [relay, screen] = [await startRelay(t), await openScreen(t)];
  const flags = ["--mode=draft", "--first-to=2", "--bots=1", "--skill=hard", "--relay", relay.url, "--site", SITE];
  const desktop = await bankshot(t, ["host", ...flags], { DISPLAY: screen.DISPLAY });
  await desktop.line({ event: "joined", player: "Dot" });
  await sleep(2000);
  // Watch, and then Menu and Phones.
  screen.xdotool("mousemove 1140 392 click 1 sleep 0.5 key Escape sleep 0.5 mousemove 605 450 click 1");
  const { data: link } = await until("a QR code", async () => {
    const { data, width, height } = await screen.screenshot("controller-code");
    return jsqr.default(new Uint8ClampedArray(data), width, height);
  });
  await tab.follow(link);
  await tab.choose("Ready");
  await playARound(tab, desktop, "controller", async () => {
    await tab.see("Watch the big screen");
    await screen.screenshot("controller-big-screen");
  });
  assert.ok((await tab.standing("Webb")).shots > 0);
  await tab.see("VOTE FOR THE NEXT MAP");
  await sleep(1000);
  await tab.choose(/^votes?$/);
  await tab.see("vote");
});
