import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { Report, SITE, TARGET, Tab, until } from "./harness.js";

const PLAYER = { "settings.toml": 'name = "Webb"\nquality = "low"' };

/**
 * Runs one of the workspace's programs until the test ends, and returns the lines of its output.
 * A tab that is opened first is closed first, and so never finds its relay gone.
 * @param {import("node:test").TestContext} t
 * @param {string} program
 * @param {string[]} args
 */
async function run(t, program, ...args) {
  const home = await mkdtemp(join(tmpdir(), "bankshot-"));
  const env = { ...process.env, BANKSHOT_HOME: home, BANKSHOT_NETWORK: "loopback" };
  const path = join(TARGET, "debug", program);
  const child = spawn(path, args, { env, stdio: ["pipe", "pipe", "inherit"] });
  const exit = once(child, "exit");
  t.after(async () => {
    // Asked nicely, a host would hand its room on or let its match finish.
    child.kill("SIGKILL");
    await exit;
    await rm(home, { recursive: true });
  });
  return createInterface(child.stdout);
}

/**
 * @param {import("node:test").TestContext} t
 * @param {string[]} args
 */
async function desktop(t, ...args) {
  const report = new Report();
  const output = await run(t, "bankshot", ...args, "--headless", "--json");
  output.on("line", (line) => report.add(line));
  return report;
}

/**
 * A desktop's room, on a relay of its own.
 * @param {import("node:test").TestContext} t
 * @param {string[]} flags
 */
async function openRoom(t, ...flags) {
  const [relay] = await once(await run(t, "netlab-servers"), "line");
  const host = await desktop(t, "host", "--relay", relay, "--site", SITE, ...flags);
  return { relay, host, ready: await host.line({ event: "ready" }) };
}

test("a browser follows a desktop's link, and they finish a match", async (t) => {
  const tab = await Tab.open(t, PLAYER);
  const { relay, host, ready } = await openRoom(t, "--duration=20", "--min-players=2", "--mode=duel");
  await tab.follow(`${ready.web_link}&network=loopback&json&autopilot=hard`);
  await tab.report.line({ event: "joined", player: "Webb" });
  await tab.frames(10);
  await tab.screenshot("online-lobby");

  const flags = ["--relay", relay, "--name=Dot", "--autopilot=hard"];
  const friend = await desktop(t, "join", ready.web_link, ...flags);
  await tab.report.line({ phase: "play" });
  await tab.frames(30);
  await tab.screenshot("online");

  const reports = [host, friend, tab.report];
  const [result, ...others] = await Promise.all(reports.map((it) => it.line({ event: "result" })));
  assert.deepEqual(others, [result, result]);
  const players = /** @type {{ name: string, shots: number }[]} */ (result.players);
  const shooters = players.filter(({ shots }) => shots > 0).map(({ name }) => name);
  assert.deepEqual(shooters.sort(), ["Dot", "Webb"]);
  await tab.frames(10);
  await tab.screenshot("online-results");
});

test("a code lets a browser in, and a reload gets its seat back", async (t) => {
  const tab = await Tab.open(t, PLAYER);
  const { relay, host, ready } = await openRoom(t, "--bots=1", "--duration=600");
  await tab.visit(`join=${ready.code}`, `relay=${relay}`, "autopilot=easy");
  await tab.report.line({ phase: "play" });

  tab.report = new Report();
  await tab.page.reload();
  await tab.report.line({ event: "joined", player: "Webb" });
  const people = host.lines.filter((line) => line.event === "joined" && /Webb/.test(line.player));
  assert.equal(people.length, 1);
});

test("a public room can be found from the menu", async (t) => {
  const tab = await Tab.open(t, PLAYER);
  const { relay, host } = await openRoom(t, "--public", "--room-name=Den");
  await tab.visit(`relay=${relay}`);
  await tab.press("Tab", "Enter");
  // The room takes the focus once it is listed, and until then the one button leads back.
  await until("the room to be listed", async () => {
    const { data, width } = await tab.screenshot("browse");
    return data[4 * (115 * width + 400) + 2] > 50;
  });
  await tab.press("Enter");
  await host.line({ event: "joined", player: "Webb" });
});

test("a room with no relay is explained", async (t) => {
  const tab = await Tab.open(t, PLAYER);
  const host = await desktop(t, "host", "--site", SITE);
  const ready = await host.line({ event: "ready" });
  assert.equal(ready.web_link, undefined);
  await tab.visit(ready.ticket);
  await until("the cause", () => tab.notes.some((note) => note.includes("only through a relay")));
  await tab.frames(10);
  await tab.screenshot("no-relay");
});
