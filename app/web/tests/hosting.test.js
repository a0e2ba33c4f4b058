import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { joinFromDesktop, openRoom, startRelay } from "./support/programs.js";
import { SITE, Tab, player } from "./support/tab.js";

const TICK_MS = 1000 / 60;

test("a room goes on while its host's tab is hidden, and after it is closed", async (t) => {
  const [host, guest] = [await Tab.open(t, player("Ada")), await Tab.open(t, player("Webb"))];
  const relay = await startRelay(t);
  await host.visit("host", "bots=3", "duration=60", "min-players=3", "autopilot=easy", `relay=${relay.url}`);
  const { web_link: link } = await host.report.line({ event: "ready" });
  await guest.follow(link, "autopilot=hard");
  const desktop = await joinFromDesktop(t, link, relay.url);
  await desktop.line({ phase: "play" });

  const front = await host.another(t);
  await front.page.bringToFront();
  const hiddenAt = performance.now();
  // The game leaves `setInterval` as the browser made it.
  const { wakings, states } = await host.page.evaluate(async () => {
    const states = new Set();
    let wakings = 0;
    const timer = setInterval(() => states.add(document.visibilityState) && wakings++, 10);
    await new Promise((resolve) => setTimeout(resolve, 30_000));
    clearInterval(timer);
    return { wakings, states: [...states] };
  });
  assert.deepEqual(states, ["hidden"]);
  assert.ok(wakings < 100, `an unthrottled timer would wake 3,000 times, and this one woke ${wakings}`);

  // A stall would leave the ticks behind the clock for good, and one of over a second would move the room.
  for (const report of [desktop, guest.report]) {
    const kills = report.all({ event: "kill" }).filter((kill) => Number(report.times.get(kill)) > hiddenAt);
    const delays = kills.map((kill) => Number(report.times.get(kill)) - kill.tick * TICK_MS);
    const spread = Math.max(...delays) - Math.min(...delays);
    t.diagnostic(`${wakings} wakings; ${kills.length} kills kept to the clock within ${spread.toFixed()} ms`);
    assert.ok(kills.length >= 5 && spread < 500);
    assert.deepEqual(report.all({ event: "host-changed" }), []);
  }

  await host.page.close();
  await desktop.line({ event: "host-changed" });
  const [result, other] = await Promise.all([desktop, guest.report].map((it) => it.line({ event: "result" })));
  assert.deepEqual(other, result);
  assert.equal(result.players.length, 6);
});

test("a tab takes a room over, its first link still leads there, and the old host's reload rejoins", async (t) => {
  const [first, second] = [await Tab.open(t, player("Ada")), await Tab.open(t, player("Webb"))];
  const relay = await startRelay(t);
  await first.visit("host", `relay=${relay.url}`);
  const { web_link: link } = await first.report.line({ event: "ready" });
  await second.follow(link);
  await first.see("Webb");
  await second.see("Ada");

  await first.reload();
  await second.report.line({ event: "host-changed", player: "Webb" });
  await first.see("Webb");
  const desktop = await joinFromDesktop(t, link, relay.url);
  await desktop.line({ event: "joined", player: "Dot" });
  assert.deepEqual(desktop.all({ event: "joined" }).map((it) => it.player).sort(), ["Ada", "Dot", "Webb"]);

  await first.reload();
  await first.see("Dot");
});

test("when a phone suspends the host's page, the room moves on, and the page comes back to it", async (t) => {
  const host = await Tab.open(t, player("Ada"));
  const relay = await startRelay(t);
  await host.visit("host", "duration=40", "min-players=3", "autopilot=easy", `relay=${relay.url}`);
  const { web_link: link } = await host.report.line({ event: "ready" });
  const [desktop] = [await joinFromDesktop(t, link, relay.url), await joinFromDesktop(t, link, relay.url)];
  await desktop.line({ phase: "play" });
  host.expected = /WebSocket|relay/;
  const devtools = await host.page.createCDPSession();
  await devtools.send("Page.setWebLifecycleState", { state: "frozen" });
  await desktop.line({ event: "host-changed" });
  await sleep(5000);
  await devtools.send("Page.setWebLifecycleState", { state: "active" });
  const [result, other] = await Promise.all([desktop, host.report].map((it) => it.line({ event: "result" })));
  assert.deepEqual(other, result);
});

test("Quick Match opens a room in one tab, and finds it from another", async (t) => {
  const [first, second] = [await Tab.open(t, player("Ada")), await Tab.open(t, player("Webb"))];
  const relay = await startRelay(t);
  await first.visit(`relay=${relay.url}`);
  await first.choose("Quick Match");
  await first.report.line({ event: "ready" });
  await second.visit("quick", `relay=${relay.url}`);
  await second.report.line({ event: "joined", player: "Ada" });
  await second.reload();
  await second.report.line({ event: "joined", player: "Ada" });
});

test("the link that a dedicated host prints is joined with a chat program's flags after it", async (t) => {
  const tab = await Tab.open(t, player("Webb"));
  const { ready } = await openRoom(t, SITE);
  for (const suffix of ["&utm_source=chat", "?utm_source=chat&fbclid=1"]) {
    await tab.follow(ready.web_link + suffix);
    await tab.report.line({ event: "joined", player: "Webb" });
  }
});
