// How long a link takes to reach the lobby, on a line of 20 Mbit/s with a round trip of 30 ms.

import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

import { launch, serveSite } from "./support/browser.js";
import { openRoom } from "./support/programs.js";

const BYTES_PER_MS = 20e6 / 8 / 1000;
const ROUND_TRIP_MS = 30;
const PIECE_BYTES = 16_384;
const RUNS = 5;

/** @type {Map<string, Buffer>} As a static host keeps them. */
const packed = new Map();
let lineFreeAt = 0;
let bytesSent = 0;
const { server, url } = await serveSite(async (name, bytes, response) => {
  const body = packed.get(name) ?? gzipSync(bytes);
  packed.set(name, body);
  await sleep(ROUND_TRIP_MS);
  // GitHub Pages allows the same ten minutes.
  response.writeHead(200, { "content-encoding": "gzip", "cache-control": "max-age=600" });
  lineFreeAt = Math.max(lineFreeAt, performance.now());
  for (let start = 0; start < body.length; start += PIECE_BYTES) {
    const piece = body.subarray(start, start + PIECE_BYTES);
    lineFreeAt += piece.length / BYTES_PER_MS;
    await sleep(lineFreeAt - performance.now());
    response.write(piece);
    bytesSent += piece.length;
  }
  response.end();
});

/** @type {Function[]} */
const cleanups = [];
const { ready } = await openRoom({ after: (cleanup) => cleanup && cleanups.push(cleanup) }, url);

/**
 * In seconds, from the start of the navigation until the lobby has been drawn.
 * @param {import("puppeteer-core").Page} page
 */
async function visit(page) {
  await page.goto("about:blank");
  await page.goto(`${ready.web_link}&network=loopback&labels`, { waitUntil: "domcontentloaded" });
  const isInLobby = () => globalThis.labels?.some((label) => label.text === "Ready") && performance.now();
  return Number(await (await page.waitForFunction(isInLobby, { polling: "raf" })).jsonValue()) / 1000;
}

/** @type {Record<string, number[]>} */
const seconds = { "first visit": [], "second visit": [] };
// The first run only packs the files.
for (let run = 0; run <= RUNS; run++) {
  const browser = await launch(url);
  const page = await browser.newPage();
  await page.setViewport({ width: 844, height: 390 });
  bytesSent = 0;
  const first = await visit(page);
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  const second = await visit(page);
  await browser.close();
  if (run > 0) seconds["first visit"].push(first);
  if (run > 0) seconds["second visit"].push(second);
}
console.log(`${(bytesSent / 1e6).toFixed(2)} MB were sent for both visits`);
for (const [name, all] of Object.entries(seconds)) {
  console.log(`${name}: ${all.sort((a, b) => a - b).map((it) => it.toFixed(2)).join(", ")} s`);
}
for (const cleanup of cleanups) await cleanup();
server.close();
