// The built site on loopback, and a browser to play it in: Chromium, or Firefox if `BROWSER` says so.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

import puppeteer from "puppeteer-core";

import { serve } from "../../serve.js";
import { PATIENCE_MS } from "./waiting.js";

export const TARGET =
  process.env.BANKSHOT_TARGET ?? fileURLToPath(new URL("../../../../target", import.meta.url));
export const IS_FIREFOX = process.env.BROWSER === "firefox";

const CHROMIUM_FLAGS = [
  "--disable-gpu",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--disable-component-update",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  // It will not start as root with one.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];
/** With these, the driver would spare a hidden tab what a player's browser does to it. */
const UNTHROTTLING_FLAGS = [
  "--disable-background-timer-throttling",
  "--disable-backgrounding-occluded-windows",
  "--disable-renderer-backgrounding",
];

/**
 * In a subfolder, as on most static hosts.
 * @param {import("../../serve.js").Send} [send]
 */
export function serveSite(send) {
  return serve(process.env.BANKSHOT_SITE_FOLDER ?? join(TARGET, "web/site"), { base: "/play/", send });
}

/** @param {string} site All that Firefox would ask of other machines is sent there, and refused. */
export function launch(site) {
  const common = { protocolTimeout: PATIENCE_MS, defaultViewport: null };
  if (!IS_FIREFOX) {
    const executablePath = process.env.CHROMIUM ?? find("chromium", "google-chrome");
    return puppeteer.launch({ ...common, executablePath, args: CHROMIUM_FLAGS, ignoreDefaultArgs: UNTHROTTLING_FLAGS });
  }
  const port = Number(new URL(site).port);
  const extraPrefsFirefox = {
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.http_port": port,
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.ssl_port": port,
    "webgl.force-enabled": true,
  };
  const executablePath = process.env.FIREFOX ?? find("firefox-esr", "firefox");
  // It has WebGL only on a display.
  return puppeteer.launch({ ...common, browser: "firefox", headless: false, executablePath, extraPrefsFirefox });
}

/** @param {string[]} names */
function find(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  return found ?? assert.fail(`put ${names[0]} on the PATH, or name a browser in CHROMIUM or FIREFOX`);
}
