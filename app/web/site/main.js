// Loads the game, and joins it to miniquad's gl.js, which has the canvas and its events.

import { showFailure, showLoading, uncover } from "./cover.js";

/** Phones have up to 4 pixels to a point, which would cost far more than it shows. */
const MAX_PIXEL_RATIO = 2;
/** A hidden tab gets no frames, and a host lets go of whoever is silent for 3 seconds. */
const HIDDEN_FRAME_MS = 250;
const COMMAND_MODIFIER = 8;

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("glcanvas"));

/** Asked first, since gl.js would take the defaults and is then given this same context. */
function openGraphics() {
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  // Without it the renderer finds that float targets fail, and uses 8 bits.
  gl?.getExtension("EXT_color_buffer_float");
  canvas.addEventListener("webglcontextlost", () => {
    showFailure("stopped", "WebGL: context lost");
  });
  // miniquad reads the ratio only once, so it must not follow the page's zoom.
  const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
  globalThis.dpi_scale = importObject.env.dpi_scale = () => ratio;
  return gl !== null;
}

/** @param {Game} game */
function mendInput(game) {
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("keydown", (event) => {
    // The game has a fullscreen of its own, which the browser's would undo.
    if (event.code === "F11") event.preventDefault();
  });
  canvas.addEventListener("pointerdown", (event) => {
    canvas.focus();
    // A button that is let go outside the window must stop firing.
    if (event.pointerType === "mouse") canvas.setPointerCapture(event.pointerId);
  });
  // gl.js knows nothing of a Mac's Command key, and no key is reported up while that is down.
  const command = (/** @type {KeyboardEvent} */ event) => {
    if (!event.metaKey) return;
    event.stopPropagation();
    if (!event.code.startsWith("Key")) return;
    game.key_down(into_sapp_keycode(event.code), COMMAND_MODIFIER, event.repeat);
    game.key_up(into_sapp_keycode(event.code), COMMAND_MODIFIER);
  };
  addEventListener("keydown", command, true);
}

async function run() {
  const { default: load, start } = await import("./bankshot.js");
  const game = await load();
  globalThis.wasm_exports = game;
  globalThis.wasm_memory = game.memory;
  start();
  mendInput(game);
  setInterval(() => document.hidden && game.frame(), HIDDEN_FRAME_MS);
  requestAnimationFrame(uncover);
}

// Following a link to another room changes only the fragment.
addEventListener("hashchange", () => location.reload());
addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) showFailure("stopped", error.message);
});
showLoading();
if (openGraphics()) run().catch((error) => showFailure("noStart", String(error)));
else showFailure("noGraphics");
