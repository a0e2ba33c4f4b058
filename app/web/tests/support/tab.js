// One tab, worked as a player would: by the words on its page.

import assert from "node:assert/strict";
import { mkdir, mkdtemp, readFile, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

import { PNG } from "pngjs";

import { IS_FIREFOX, TARGET, launch, serveSite } from "./browser.js";
import { PATIENCE_MS, Report, until } from "./waiting.js";

const { server, url } = await serveSite();
const browser = await launch(url);
after(async () => {
  await browser.close();
  server.close();
});

export const SITE = url;
export const SCREENSHOTS = join(TARGET, "web/screenshots");
await mkdir(SCREENSHOTS, { recursive: true });

export const DESKTOP = { width: 1280, height: 720 };
/** Software draws a small one far faster. */
export const SMALL = { width: 844, height: 390 };
export const SIDEWAYS = { ...SMALL, isMobile: true, hasTouch: true };
export const UPRIGHT = { width: 390, height: 844, isMobile: true, hasTouch: true };
/** What every visit adds to its address. */
const FLAGS = "json&labels&network=loopback";

/**
 * The settings of someone who has been here before.
 * @param {string} name
 */
export function player(name) {
  return { "settings.toml": `name = "${name}"\nquality = "low"` };
}

export class Tab {
  report = new Report();
  /** @type {string[]} Console errors and warnings, exceptions, and requests that leave loopback. */
  problems = [];
  /** @type {string[]} What the desktop game would write to standard error. */
  notes = [];
  /** @type {RegExp | undefined} The problems that the test brings about. */
  expected;

  /**
   * A visitor with a browser profile of their own. The test fails if any problems are left when it ends.
   * @param {import("node:test").TestContext} test
   * @param {Record<string, string>} files What storage holds, by path within the game's folder.
   * @param {import("puppeteer-core").Viewport} viewport
   */
  static async open(test, files = {}, viewport = SMALL) {
    const downloads = await mkdtemp(join(tmpdir(), "bankshot-downloads-"));
    const downloadBehavior = /** @type {const} */ ({ policy: "allow", downloadPath: downloads });
    const context = await browser.createBrowserContext(IS_FIREFOX ? {} : { downloadBehavior });
    const tab = await new Tab(await context.newPage({ type: "window" }), viewport, downloads).watch(test);
    test.after(async () => {
      await context.close();
      await rm(downloads, { recursive: true });
    });
    await tab.page.goto(`${SITE}icon.png`);
    await tab.page.evaluate((entries) => {
      for (const [path, text] of entries) localStorage.setItem(`bankshot/${path}`, text);
    }, Object.entries(files));
    return tab;
  }

  /**
   * @param {import("puppeteer-core").Page} page
   * @param {import("puppeteer-core").Viewport} viewport
   * @param {string} downloads
   */
  constructor(page, viewport, downloads) {
    this.page = page;
    this.viewport = viewport;
    this.downloads = downloads;
  }

  /**
   * Another tab of the same visitor's, which comes to the front.
   * @param {import("node:test").TestContext} test
   */
  async another(test) {
    return new Tab(await this.page.browserContext().newPage(), this.viewport, this.downloads).watch(test);
  }

  /** @param {import("node:test").TestContext} test */
  async watch(test) {
    const { page } = this;
    page.setDefaultTimeout(PATIENCE_MS);
    await page.setViewport(this.viewport);
    page.on("pageerror", (error) => this.problems.push(String(error)));
    page.on("console", (message) => {
      const [type, text] = [message.type(), message.text()];
      if (process.env.VERBOSE) console.log(type, text);
      // The picture that `open` visits has no icon.
      if (message.location().url?.endsWith("/favicon.ico")) return;
      // Drawing in software is slow, and says so.
      if (type === "error" || (type === "warn" && !text.includes("GPU stall"))) this.problems.push(text);
      if (type === "info") this.notes.push(text);
      this.report.add(text);
    });
    page.on("request", (request) => {
      if (!/^(blob:|data:|http:\/\/127\.0\.0\.1:)/.test(request.url())) this.problems.push(request.url());
    });
    test.after(() => {
      this.notes.forEach((note) => test.diagnostic(note));
      // A hook that throws keeps the later ones from cleaning up, so this one goes last.
      const problems = this.problems.filter((problem) => !this.expected?.test(problem));
      test.after(() => assert.deepEqual(problems, []));
    });
    return this;
  }

  /** @param {string[]} flags */
  visit(...flags) {
    return this.load(`${SITE}#${[...flags, FLAGS].join("&")}`);
  }

  /**
   * @param {string} link
   * @param {string[]} flags
   */
  follow(link, ...flags) {
    return this.load([link, ...flags, FLAGS].join("&"));
  }

  /** @param {string} address */
  async load(address) {
    await this.page.goto("about:blank");
    this.report = new Report();
    await this.page.goto(address);
    await this.started();
  }

  async reload() {
    this.report = new Report();
    await this.page.reload();
    await this.started();
  }

  async started() {
    await this.page.waitForFunction(
      () => document.getElementById("cover")?.hidden || !document.getElementById("reload")?.hidden,
      { polling: 50 },
    );
    assert.equal(await this.page.$eval("#cause", (it) => it.textContent), "");
    await this.frames(3);
  }

  /** @param {number} count */
  frames(count) {
    return this.page.evaluate(async (left) => {
      while (left-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }

  labels() {
    return this.page.evaluate(() => globalThis.labels ?? []);
  }

  /** All the words on the page, in one line. */
  async words() {
    return (await this.labels()).map((label) => label.text).join(" | ");
  }

  /**
   * Waits for a label, and returns its middle in the window.
   * @param {string | RegExp} wanted
   */
  async see(wanted) {
    const matches = (/** @type {string} */ text) => (typeof wanted === "string" ? text === wanted : wanted.test(text));
    let seen = "";
    const { left, top, right, bottom } = await until(
      () => `${wanted} among ${seen}`,
      async () => {
        const labels = await this.labels();
        seen = labels.map((label) => label.text).join(" | ");
        return labels.findLast((label) => matches(label.text));
      },
    );
    const corner = await this.page.$eval("canvas", (it) => [it.offsetLeft, it.offsetTop]);
    return { x: corner[0] + (left + right) / 2, y: corner[1] + (top + bottom) / 2 };
  }

  /**
   * Presses each in turn: with a finger on a phone, and otherwise with the mouse.
   * @param {(string | RegExp)[]} labels
   */
  async choose(...labels) {
    for (const label of labels) await this.pressAt(await this.see(label));
  }

  /** @param {{ x: number, y: number }} point */
  async pressAt({ x, y }) {
    if (this.viewport.hasTouch) await this.page.touchscreen.tap(x, y);
    else await this.page.mouse.click(x, y);
    await this.frames(4);
  }

  /** @param {import("puppeteer-core").KeyInput[]} keys */
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames(3);
    }
  }

  /**
   * Puts a thumb down, and drags it by `x` and `y`. Lift it with `end`.
   * @param {"left" | "right"} side
   * @param {number} x
   * @param {number} y
   */
  async thumb(side, x, y) {
    const { width, height } = this.viewport;
    const from = [side === "left" ? 100 : width - 100, height - 105];
    const finger = await this.page.touchscreen.touchStart(from[0], from[1]);
    await finger.move(from[0] + x, from[1] + y);
    await this.frames(3);
    return finger;
  }

  /**
   * Presses a button that asks for files, and chooses this one.
   * @param {string} button
   * @param {string} path
   */
  async upload(button, path) {
    const [chooser] = await Promise.all([this.page.waitForFileChooser(), this.choose(button)]);
    await chooser.accept([path]);
  }

  /**
   * Waits for a download of this name.
   * @param {RegExp} name
   */
  async downloaded(name) {
    const find = async () => (await readdir(this.downloads)).find((it) => name.test(it));
    const path = join(this.downloads, await until(`a download of ${name}`, find));
    return { path, bytes: await readFile(path) };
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
    return PNG.sync.read(Buffer.from(await this.page.screenshot({ path: `${join(SCREENSHOTS, name)}.png` })));
  }

  /**
   * Waits for the match to end, and returns this player's line of the result.
   * @param {string} name
   */
  async standing(name) {
    const { players } = await this.report.line({ event: "result" });
    return players.find((/** @type {{ name: string }} */ player) => player.name === name);
  }
}
