import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { DESKTOP, SIDEWAYS, Tab, player } from "./support/tab.js";
import { until } from "./support/waiting.js";

/** A player whose orb is the only pure green on the screen. */
const GREEN = {
  "settings.toml": 'name = "Webb"\npalette = "lime"\nquality = "low"\nshake = 0\npreview_bounces = 0',
  "packs/my-palettes/palettes/lime.toml": 'name = "Lime"\ncolor = "#00ff00"\naccent = "#00ff00"',
};
const ALONE = ["practice", "bots=0", "no-pickups", "seed=1", "duration=25"];

/**
 * The middle of what is green, between the displays at the top and the bottom.
 * @param {Tab} tab
 * @param {string} name
 */
async function findOrb(tab, name) {
  const { data, width, height } = await tab.screenshot(name);
  const [xs, ys] = /** @type {number[][]} */ ([[], []]);
  for (let pixel = 45 * width; pixel < (height - 45) * width; pixel++) {
    const [red, green, blue] = data.subarray(4 * pixel, 4 * pixel + 3);
    if (green > 200 && red < 110 && blue < 110) {
      xs.push(pixel % width);
      ys.push(Math.floor(pixel / width));
    }
  }
  const [x, y] = [xs, ys].map((all) => all.sort((a, b) => a - b)[all.length >> 1]);
  assert.ok(xs.length > 0, "the orb is not on the screen");
  return { x, y };
}

/**
 * Waits until the orb has gone 40 pixels toward the middle, steered by `steer`.
 * @param {Tab} tab
 * @param {string} name
 * @param {(x: number, y: number) => Promise<unknown>} steer Takes a sign for each axis, y down.
 */
async function moveInward(tab, name, steer) {
  const from = await findOrb(tab, name);
  const [x, y] = [from.x < 422 ? 1 : -1, from.y < 195 ? 1 : -1];
  await steer(x, y);
  await until("the orb to move", async () => {
    const to = await findOrb(tab, name);
    return x * (to.x - from.x) + y * (to.y - from.y) > 40;
  });
}

/**
 * Waits for the match to end, and returns everyone's line of the result.
 * @param {Tab} tab
 * @returns {Promise<Record<string, any>[]>}
 */
async function result(tab) {
  return (await tab.report.line({ event: "result" })).players;
}

test("keys move, the mouse fires, and it can be heard", async (t) => {
  const tab = await Tab.open(t, GREEN);
  await tab.page.evaluateOnNewDocument(() => {
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when) {
      const peak = Math.max(...(this.buffer?.getChannelData(0) ?? []));
      if (peak > 0.01) document.body.dataset.isHeard = "";
      start.call(this, when);
    };
  });
  await tab.visit(...ALONE);
  await tab.report.line({ phase: "play" });
  await moveInward(tab, "keys", async (x, y) => {
    await tab.page.keyboard.down(x > 0 ? "d" : "a");
    await tab.page.keyboard.down(y > 0 ? "s" : "w");
  });
  await tab.page.mouse.move(600, 100);
  await tab.page.mouse.down();
  await tab.frames(10);
  await tab.screenshot("keys");
  await tab.page.mouse.up();
  await tab.page.waitForSelector("[data-is-heard]");

  const [me] = await result(tab);
  assert.equal(me.name, "Webb");
  assert.ok(me.shots > 0);
});

test("one thumb moves and the other fires", async (t) => {
  const tab = await Tab.open(t, GREEN, SIDEWAYS);
  await tab.visit(...ALONE);
  await tab.report.line({ phase: "play" });
  const devtools = await tab.page.createCDPSession();
  /**
   * @param {"touchStart" | "touchMove" | "touchEnd"} type
   * @param {[number, number][]} fingers
   */
  const touch = async (type, ...fingers) => {
    const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
    await devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
    await tab.frames(3);
  };
  await moveInward(tab, "touch", async (x, y) => {
    await touch("touchStart", [150, 270]);
    await touch("touchMove", [150 + 40 * x, 270 + 40 * y]);
  });
  await touch("touchStart", [150, 270], [680, 270]);
  await touch("touchMove", [150, 270], [650, 240]);
  await tab.screenshot("touch");
  await touch("touchEnd");
  await tab.frames(10);

  const [me] = await result(tab);
  assert.equal(me.shots, 1);
});

test("a gamepad joins the keyboard on the couch", async (t) => {
  const brief = 'name = "Deathmatch"\nsummary = "Brief."\nrule = "kills"\nclock = 15';
  const tab = await Tab.open(t, { ...GREEN, "packs/brief/modes/deathmatch.toml": brief });
  await tab.visit();
  // Chromium cannot be given a pad, so its answer is replaced.
  const pad = await tab.page.evaluateHandle(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    const axes = [0, 0, 0, 0];
    const pad = { id: "Pad", index: 0, connected: true, mapping: "standard", buttons, axes };
    Object.assign(navigator, { getGamepads: () => [pad] });
    return pad;
  });
  const push = async (/** @type {number} */ button) => {
    for (const value of [1, 0]) {
      const state = { pressed: value > 0, value };
      await pad.evaluate((it, [at, to]) => (it.buttons[at] = to), /** @type {const} */ ([button, state]));
      await tab.frames(5);
    }
  };
  const [SOUTH, RIGHT_TRIGGER, START] = [0, 7, 9];

  await tab.choose("Practice");
  await tab.report.line({ event: "joined", player: "Webb" });
  await tab.frames(5);
  await push(SOUTH);
  await until("a fifth player", () => tab.report.lines.filter((it) => it.event === "joined")[4]);
  await push(START);
  await tab.screenshot("couch-lobby");
  await tab.press("r");
  await tab.report.line({ phase: "play" });
  await push(RIGHT_TRIGGER);
  await tab.screenshot("couch");

  const people = (await result(tab)).filter((player) => player.bot === null);
  const fired = Object.fromEntries(people.map(({ name, shots }) => [name === "Webb", shots > 0]));
  assert.deepEqual(fired, { true: false, false: true });
});

test("a first visit offers the lesson, and a name that is only typed and a best score outlast the page", async (t) => {
  const tab = await Tab.open(t, {}, DESKTOP);
  await tab.visit("quality=low");
  await tab.screenshot("welcome");
  await tab.choose("Not now", "Your name");
  await tab.screenshot("menu");
  await tab.page.keyboard.type("Ada's ~/?");
  await tab.reload();
  await tab.see("Ada's ~/?");

  await tab.visit("practice", "mode=collapse", "duration=3", "quality=low");
  assert.ok(await tab.standing("Ada's ~/?"));
  await until("the score", async () => (await tab.stored("best-scores.toml")).includes("collapse"));
});

test("at 3 frames a second, the orb still moves and fires, and the content is not said to be reloaded", async (t) => {
  const tab = await Tab.open(t, GREEN);
  await tab.visit(...ALONE);
  await tab.report.line({ phase: "play" });
  const stall = (/** @type {number} */ ms) => {
    for (const end = performance.now() + ms; performance.now() < end; );
  };
  await tab.page.evaluate(stall, 4000);
  await tab.page.evaluate(() => {
    const slow = () => {
      for (const end = performance.now() + 330; performance.now() < end; );
      requestAnimationFrame(slow);
    };
    requestAnimationFrame(slow);
  });
  assert.doesNotMatch(await tab.words(), /Reloaded/);
  await moveInward(tab, "slow", async (x, y) => {
    await tab.page.keyboard.down(x > 0 ? "d" : "a");
    await tab.page.keyboard.down(y > 0 ? "s" : "w");
  });
  await tab.page.mouse.move(600, 100);
  await tab.page.mouse.down();
  assert.ok((await tab.standing("Webb")).shots > 0);
});

test("hiding the tab pauses a run", async (t) => {
  const tab = await Tab.open(t, player("Webb"));
  await tab.visit("practice", "mode=collapse", "duration=4");
  await tab.report.line({ phase: "play" });
  const front = await tab.another(t);
  await front.page.bringToFront();
  await sleep(7000);
  await front.page.close();
  await tab.page.bringToFront();
  await tab.see("Paused");
  assert.deepEqual(tab.report.all({ event: "result" }), []);
  await tab.choose("Resume");
  await tab.report.line({ event: "result" });
});

test("a slash, a quote and a backquote each bind, and a click on Back cancels", async (t) => {
  const tab = await Tab.open(t, player("Webb"), DESKTOP);
  await tab.visit();
  await tab.choose("Settings", "Controls", "W", "Back");
  await tab.see("W");
  await tab.see("Click");
  for (const [old, key, name] of /** @type {const} */ ([["W", "Slash", "/"], ["A", "Quote", "'"], ["S", "Backquote", "`"]])) {
    await tab.choose(old);
    await tab.press(key);
    await tab.see(name);
  }
});
