import assert from "node:assert/strict";
import { test } from "node:test";

import { Tab, until } from "./harness.js";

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
  await tab.page.addInitScript(() => {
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
  await tab.page.locator("[data-is-heard]").waitFor({ state: "attached" });

  const [me] = await result(tab);
  assert.equal(me.name, "Webb");
  assert.ok(me.shots > 0);
});

test("one thumb moves and the other fires", async (t) => {
  const tab = await Tab.open(t, GREEN, { hasTouch: true, isMobile: true });
  await tab.visit(...ALONE);
  await tab.report.line({ phase: "play" });
  const devtools = await tab.page.context().newCDPSession(tab.page);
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

  await tab.press("Enter");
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

test("a first visit offers the lesson, and a setting and a best score outlast the page", async (t) => {
  const tab = await Tab.open(t, {}, { viewport: { width: 1280, height: 720 } });
  await tab.visit();
  await tab.screenshot("welcome");
  await tab.press("Escape");
  await tab.screenshot("menu");
  await tab.page.mouse.click(940, 519);
  await tab.frames(3);
  await tab.press("Control+a", "A", "d", "a", "Enter");
  await until("the name", async () => (await tab.stored("settings.toml")).includes('"Ada"'));

  await tab.visit("practice", "mode=collapse", "duration=3", "quality=low");
  const { players } = await tab.report.line({ event: "result" });
  assert.equal(players[0].name, "Ada");
  await until("the score", async () => (await tab.stored("best-scores.toml")).includes("collapse"));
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
});
