// Loads the game, and joins it to miniquad's gl.js, which has the canvas and its events.

import { showFailure, showLoading, showProgress, uncover } from "./cover.js";
import { openGraphics, runFrames } from "./frames.js";
import { followKeys } from "./keys.js";
import { claimPlayer } from "./player.js";
import { openStorage, readStoredReplays } from "./storage.js";
import { useUnthrottledTimers } from "./timers.js";
import { element } from "./words.js";

/** The browser compiles one copy as it arrives, while the other is counted. */
async function download() {
  const response = await fetch(new URL("bankshot_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  let bytes = 0;
  const counter = new WritableStream({ write: (chunk) => showProgress((bytes += chunk.length)) });
  // The other copy fails too, and that is reported.
  response.clone().body?.pipeTo(counter).catch(() => {});
  return response;
}

function followPointer() {
  const canvas = element("glcanvas");
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("pointerdown", (event) => {
    canvas.focus();
    // A button that is let go outside the window must stop firing.
    if (event.pointerType === "mouse") canvas.setPointerCapture(event.pointerId);
  });
}

async function run() {
  if (!openGraphics()) return showFailure("noGraphics");
  useUnthrottledTimers();
  const [response, { default: load, start }] = await Promise.all([download(), import("./bankshot.js")]);
  const [game] = await Promise.all([load({ module_or_path: response }), claimPlayer(), openStorage()]);
  globalThis.wasm_exports = game;
  globalThis.wasm_memory = game.memory;
  runFrames(game, () => {
    uncover();
    // The first picture needs neither of these.
    readStoredReplays();
    navigator.serviceWorker?.register("service-worker.js").catch(console.info);
  });
  start();
  followKeys(game);
  followPointer();
}

// Following a link to another room changes only the fragment.
addEventListener("hashchange", () => location.reload());
addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) showFailure("stopped", error.message);
});
showLoading();
run().catch((error) => showFailure("noStart", String(error)));
