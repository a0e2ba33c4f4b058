// The desktop game and a relay, on loopback. A tab that is opened before them is closed before them.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { TARGET } from "./browser.js";
import { Report } from "./waiting.js";

/** @typedef {Pick<import("node:test").TestContext, "after">} Scope */

/**
 * A folder that lasts as long as the test.
 * @param {Scope} t
 */
export async function scratchFolder(t) {
  const folder = await mkdtemp(join(tmpdir(), "bankshot-"));
  t.after(() => rm(folder, { recursive: true, maxRetries: 5 }));
  return folder;
}

/**
 * Runs a program until the test ends.
 * @param {Scope} t
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} variables
 */
export function run(t, program, args, variables = {}) {
  const env = { ...process.env, BANKSHOT_NETWORK: "loopback", ...variables };
  const child = spawn(program, args, { env, stdio: ["pipe", "pipe", process.env.VERBOSE ? "inherit" : "ignore"] });
  const exit = once(child, "exit");
  // Asked nicely, a host would hand its room on or let its match finish.
  const kill = () => child.kill("SIGKILL") && exit;
  t.after(kill);
  return { output: createInterface(child.stdout), kill, exit };
}

/**
 * @param {Scope} t
 * @param {string[]} args
 * @param {Record<string, string>} variables
 */
export async function bankshot(t, args, variables = {}) {
  const home = await mkdtemp(join(tmpdir(), "bankshot-"));
  await writeFile(join(home, "settings.toml"), 'name = "Dot"\nquality = "low"');
  const path = join(TARGET, "debug/bankshot");
  const { output, kill, exit } = run(t, path, [...args, "--json"], { BANKSHOT_HOME: home, ...variables });
  t.after(() => rm(home, { recursive: true, maxRetries: 5 }));
  const report = Object.assign(new Report(), { kill, exit, home });
  output.on("line", (line) => report.add(line));
  return report;
}

/**
 * A relay, on a line that can be cut for browsers alone.
 * @param {Scope} t
 */
export async function startRelay(t) {
  const [address] = await once(run(t, join(TARGET, "debug/netlab-servers"), []).output, "line");
  /** @type {Set<import("node:net").Socket>} */
  const browsers = new Set();
  let isCut = false;
  const line = createServer({ noDelay: true }, (near) => {
    near.on("error", () => {});
    near.once("data", (request) => {
      const isBrowser = request.includes("Mozilla/");
      if (isBrowser && isCut) return near.destroy();
      if (isBrowser) browsers.add(near);
      const far = connect({ port: Number(new URL(address).port), host: "127.0.0.1", noDelay: true });
      far.on("error", () => {}).on("close", () => near.destroy());
      near.on("close", () => far.destroy());
      far.write(request);
      near.pipe(far).pipe(near);
    });
  });
  await once(line.listen(0, "127.0.0.1"), "listening");
  t.after(() => line.close());
  const { port } = /** @type {import("node:net").AddressInfo} */ (line.address());
  return {
    url: `http://127.0.0.1:${port}/`,
    cut() {
      isCut = true;
      browsers.forEach((socket) => socket.destroy());
    },
    mend: () => (isCut = false),
  };
}

/**
 * A dedicated host's room, on a relay of its own.
 * @param {Scope} t
 * @param {string} site
 * @param {string[]} flags
 */
export async function openRoom(t, site, ...flags) {
  const relay = await startRelay(t);
  const host = await bankshot(t, ["host", "--headless", "--log-chat", "--relay", relay.url, "--site", site, ...flags]);
  return { relay, host, ready: await host.line({ event: "ready" }) };
}

/**
 * A desktop's player, who is a bot.
 * @param {Scope} t
 * @param {string} link
 * @param {string} relay
 */
export function joinFromDesktop(t, link, relay) {
  return bankshot(t, ["join", link, "--headless", "--relay", relay, "--autopilot=hard"]);
}
