// The way that most people will play. It runs with every change, and in Firefox too.

import assert from "node:assert/strict";
import { test } from "node:test";

import { joinFromDesktop, startRelay } from "./support/programs.js";
import { Tab, player } from "./support/tab.js";

test("a tab hosts, and another tab and a desktop follow its link and finish a match", async (t) => {
  const brief = 'name = "Deathmatch"\nsummary = "Brief."\nrule = "kills"\nclock = 15';
  const host = await Tab.open(t, { ...player("Ada"), "packs/brief/modes/deathmatch.toml": brief });
  const guest = await Tab.open(t, player("Webb"));
  const relay = await startRelay(t);
  await host.visit(`relay=${relay.url}`);
  await host.choose("Host", "Private");
  const { web_link: link } = await host.report.line({ event: "ready" });
  await host.choose("Invite");
  await host.see(link);
  await host.screenshot("invite");
  await host.choose("Back");

  await guest.follow(link, "autopilot=hard");
  const desktop = await joinFromDesktop(t, link, relay.url);
  await host.see("Webb");
  await host.see("Dot");
  await host.choose("Ready");
  await host.report.line({ phase: "play" });
  await host.pressAt({ x: 400, y: 200 });
  await host.screenshot("hosting");

  const reports = [host.report, guest.report, desktop];
  const [result, ...others] = await Promise.all(reports.map((it) => it.line({ event: "result" })));
  assert.deepEqual(others, [result, result]);
  for (const name of ["Ada", "Webb", "Dot"]) assert.ok((await host.standing(name)).shots > 0, name);
});
