// The built site on loopback, and headless Chromium to play it in.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";
import { PNG } from "pngjs";

import { serve } from "../serve.js";

export const TARGET =
  process.env.BANKSHOT_TARGET ?? fileURLToPath(new URL("../../../target", import.meta.url));
/** Generous, since the frames are drawn in software, perhaps on a busy machine. */
const PATIENCE_MS = 90_000;
const CHROMIUM_FLAGS = [
  "--disable-gpu",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

const { server, url } = await serve(join(TARGET, "web/site"));
const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
after(async () => {
  await browser.close();
  server.close();
});

/** In a subfolder, as on most static hosts. */
export const SITE = `${url}play/`;

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = process.env.CHROMIUM ?? folders.map((it) => join(it, "chromium")).find(existsSync);
  return found ?? assert.fail("put chromium on the PATH, or name a browser in CHROMIUM");
}

/**
 * Asks until the answer is truthy, and returns it.
 * @template T
 * @param {string} what
 * @param {() => T | Promise<T>} ask
 */
export async function until(what, ask) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(50)) {
    const answer = await ask();
    if (answer) return answer;
  }
  assert.fail(`gave up waiting for ${what}`);
}

/** The lines that a game prints when it is asked for JSON. */
export class Report {
  /** @type {Record<string, any>[]} */
  lines = [];

  /** @param {string} text */
  add(text) {
    if (text.startsWith("{")) this.lines.push(JSON.parse(text));
  }

  /**
   * Waits for a line with these fields.
   * @param {Record<string, unknown>} fields
   */
  line(fields) {
    const entries = Object.entries(fields);
    const find = () => this.lines.find((line) => entries.every(([key, it]) => line[key] === it));
    return until(JSON.stringify(fields), find);
  }
}

/** One visitor's tab, with storage of its own. */
export class Tab {
  report = new Report();
  /** @type {string[]} Console errors and warnings, exceptions, and requests that leave loopback. */
  problems = [];
  /** @type {string[]} What the desktop game would write to standard error. */
  notes = [];

  /**
   * The test fails if any problems are left when it ends.
   * @param {import("node:test").TestContext} test
   * @param {Record<string, string>} files What storage holds, by path within the game's folder.
   * @param {import("playwright-core").BrowserContextOptions} options
   */
  static async open(test, files = {}, options = {}) {
    const entries = Object.entries(files);
    const localStorage = entries.map(([path, value]) => ({ name: `bankshot/${path}`, value }));
    const context = await browser.newContext({
      viewport: { width: 844, height: 390 },
      locale: "en-US",
      storageState: { cookies: [], origins: [{ origin: new URL(SITE).origin, localStorage }] },
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    const tab = new Tab(await context.newPage());
    test.after(async () => {
      const problems = [...tab.problems];
      tab.notes.forEach((note) => test.diagnostic(note));
      await context.close();
      assert.deepEqual(problems, []);
    });
    return tab;
  }

  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.problems.push(String(error)));
    page.on("console", (message) => {
      const [type, text] = [message.type(), message.text()];
      if (process.env.VERBOSE) console.log(type, text);
      // Drawing in software is slow, and says so.
      const isWarning = type === "warning" && !text.includes("GPU stall");
      if (type === "error" || isWarning) this.problems.push(text);
      if (type === "info") this.notes.push(text);
      this.report.add(text);
    });
    const watch = (/** @type {{ url(): string }} */ request) => {
      if (new URL(request.url()).hostname !== "127.0.0.1") this.problems.push(request.url());
    };
    page.on("request", watch).on("websocket", watch);
  }

  /** @param {string[]} flags */
  async visit(...flags) {
    await this.follow(`${SITE}#${["json", "network=loopback", ...flags].join("&")}`);
  }

  /** @param {string} link */
  async follow(link) {
    await this.page.goto("about:blank");
    this.report = new Report();
    await this.page.goto(link);
    await this.page.locator("#pulse").waitFor({ state: "hidden" });
    assert.equal(await this.page.locator("#cause").textContent(), "");
    await this.frames(3);
  }

  /** @param {number} count */
  frames(count) {
    return this.page.evaluate(async (left) => {
      while (left-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames(3);
    }
  }

  /** @param {string} path */
  async stored(path) {
    return (await this.page.evaluate((key) => localStorage.getItem(key), `bankshot/${path}`)) ?? "";
  }

  /**
   * Also saves it, for a person to look at.
   * @param {string} name
   */
  async screenshot(name) {
    const path = join(TARGET, "web/screenshots", `${name}.png`);
    return PNG.sync.read(await this.page.screenshot({ path }));
  }
}
