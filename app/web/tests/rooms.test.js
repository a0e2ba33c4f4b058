// Staying in a room: through reloads, closed tabs and lines that drop.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { PNG } from "pngjs";

import { bankshot, openRoom, startRelay } from "./support/programs.js";
import { SITE, Tab, player } from "./support/tab.js";
import { until } from "./support/waiting.js";

/** What a browser logs, and the game, when a relay does not answer. */
const DEAD_RELAY = /WebSocket|ERR_|relay/;

/** @param {import("./support/waiting.js").Report} host */
function people(host) {
  return host.all({ event: "joined" }).map((line) => line.player).filter((name) => name.startsWith("Webb"));
}

test("after a code, a reload gets the room and the seat back, and after leaving it gets the menu", async (t) => {
  const tab = await Tab.open(t, player("Webb"));
  const { relay, host, ready } = await openRoom(t, SITE, "--bots=1");
  await tab.visit(`relay=${relay.url}`);
  await tab.choose("Join");
  await tab.page.keyboard.type(ready.code);
  await tab.press("Enter");
  await tab.see("Ready");

  await tab.reload();
  await tab.see("Ready");
  assert.deepEqual(people(host), ["Webb"]);
  await tab.choose("Leave");
  await tab.reload();
  await tab.see("Practice");
});

test("after moving from one room to another by Browse, a reload gets the second", async (t) => {
  const tab = await Tab.open(t, player("Webb"));
  const { relay, ready } = await openRoom(t, SITE);
  const flags = ["--headless", "--public", "--room-name=Den", "--bots=2", "--relay", relay.url];
  const den = await bankshot(t, ["host", ...flags]);
  await tab.follow(ready.web_link, `relay=${relay.url}`);
  await tab.choose("Leave", "Browse", "Den");
  const { player: bot } = await den.line({ event: "joined" });
  await tab.see(bot);
  await tab.reload();
  await tab.see(bot);
  assert.deepEqual(people(den), ["Webb"]);
});

test("a tab that is opened again is the same person, ban and all, and two open tabs are two", async (t) => {
  const first = await Tab.open(t, player("Webb"));
  const { host, ready } = await openRoom(t, SITE);
  await first.follow(ready.web_link);
  await first.see("Ready");
  const again = await first.another(t);
  await first.page.close();
  await again.follow(ready.web_link);
  await again.see("Ready");
  assert.deepEqual(people(host), ["Webb"]);

  const second = await again.another(t);
  await second.follow(ready.web_link);
  await host.line({ event: "joined", player: "Webb 2" });
  await second.page.close();

  await bankshot(t, ["admin", "ban", "Webb"], { BANKSHOT_HOME: host.home });
  await again.see(/banned/);
  const banned = await again.another(t);
  await again.page.close();
  await banned.follow(ready.web_link);
  await banned.see(/banned from this room/);
});

test("chat that is typed as the line drops stays in its field, and a long outage keeps the seat", async (t) => {
  const tab = await Tab.open(t, player("Webb"));
  tab.expected = DEAD_RELAY;
  const { relay, host, ready } = await openRoom(t, SITE, "--bots=3", "--duration=600");
  await tab.follow(ready.web_link);
  await tab.choose("Ready");
  await tab.report.line({ phase: "play" });
  await tab.press("t");
  relay.cut();
  const cutAt = performance.now();
  const text = "is it just me or is the line down";
  await tab.page.keyboard.type(text, { delay: 250 });
  assert.doesNotMatch(await tab.words(), /Leave|Practice/);

  await sleep(40_000 - (performance.now() - cutAt));
  relay.mend();
  const killsApart = host.all({ event: "kill" }).length;
  const isShared = (/** @type {Record<string, any>} */ { tick }) => tab.report.all({ event: "kill", tick })[0];
  await until("one match again", () => host.all({ event: "kill" }).slice(killsApart).some(isShared));
  await tab.press("Enter");
  await host.line({ event: "chat", text });
  assert.deepEqual(people(host), ["Webb"]);
  assert.deepEqual(host.all({ event: "left", player: "Webb" }), []);
});

test("a closed room, a dead relay and a refused clipboard each say why, and what to do", async (t) => {
  const tab = await Tab.open(t, player("Webb"));
  tab.expected = DEAD_RELAY;
  const { relay, host, ready } = await openRoom(t, SITE);
  await host.kill();
  await tab.follow(ready.web_link);
  await tab.see(/probably closed. Ask its host for a new link/);
  await tab.screenshot("closed-room");

  await tab.page.browserContext().overridePermissions(new URL(SITE).origin, []);
  await tab.choose("Paste");
  await tab.see(/did not let the game read the clipboard. Choose the field/);

  relay.cut();
  await tab.reload();
  await tab.see(/No relay answers.*Check your connection/);
  await tab.visit(`relay=${relay.url}`);
  await tab.choose("Browse");
  await tab.see(/only through a relay. Check your connection/);
});

test("a room with no relay is explained", async (t) => {
  const tab = await Tab.open(t, player("Webb"));
  const host = await bankshot(t, ["host", "--headless", "--site", SITE]);
  const ready = await host.line({ event: "ready" });
  assert.equal(ready.web_link, undefined);
  await tab.visit(ready.ticket);
  await tab.see(/only through a relay, and this one has none/);
});

test("names and chat in other scripts are drawn as their own letters", async (t) => {
  const tab = await Tab.open(t, player("Жанна 李雷"), { width: 1280, height: 720 });
  const relay = await startRelay(t);
  await tab.visit("host", `relay=${relay.url}`);
  await tab.see("Ready");
  // As boxes, the two of each pair would be alike.
  const lines = ["Привет", "Прибет", "你好世界", "再见朋友", "😀🎉", "👍🚀", "مرحبا بالعالم"];
  const pictures = new Set();
  for (const text of lines) {
    await tab.choose("Say something");
    // The keyboard sign, at the field's right end.
    await tab.pressAt({ x: 572, y: (await tab.see("Say something")).y });
    await tab.page.waitForSelector("#typed", { visible: true });
    await tab.page.keyboard.sendCharacter(text);
    await tab.press("Enter");
    await tab.see(text);
    const { left, top, right, bottom } = await until(text, async () => (await tab.labels()).find((it) => it.text === text));
    const clip = { x: left, y: top, width: right - left, height: bottom - top };
    const { data } = PNG.sync.read(Buffer.from(await tab.page.screenshot({ clip })));
    // Only the letters count, and not what is behind them.
    pictures.add(data.map((value) => Number(value > 150)).join(""));
    await sleep(1100);
  }
  assert.equal(pictures.size, lines.length);
  await tab.screenshot("scripts");
});
