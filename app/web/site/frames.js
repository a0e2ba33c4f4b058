// The canvas's graphics, and when the game runs a frame.

import { cover, isStopped, uncover } from "./cover.js";
import { element } from "./words.js";

/** Phones have up to 4 pixels to a point, which would cost far more than it shows. */
const MAX_PIXEL_RATIO = 2;
/** The game must hear its room and its player this often, whether or not the browser wants a picture. */
const LONGEST_GAP_MS = 50;
/** A frame takes one key press, and a page that is closing may have several waiting. */
const CLOSING_FRAMES = 20;

const canvas = /** @type {HTMLCanvasElement} */ (element("glcanvas"));
/** @type {"shown" | "restored" | "skipped" | "hidden"} */
let kind = "shown";
let isRestored = false;

/** Asked first, since gl.js would take the defaults and is then given this same context. */
export function openGraphics() {
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  // Without it the renderer finds that float targets fail, and uses 8 bits.
  const enableFloats = () => gl?.getExtension("EXT_color_buffer_float");
  enableFloats();
  canvas.addEventListener("webglcontextlost", (event) => {
    // That asks for it back.
    event.preventDefault();
    cover("lostGraphics");
  });
  canvas.addEventListener("webglcontextrestored", () => {
    enableFloats();
    isRestored = true;
    uncover();
  });
  // miniquad reads the ratio only once, so it must not follow the page's zoom.
  const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
  globalThis.dpi_scale = importObject.env.dpi_scale = () => ratio;
  return gl !== null;
}

/** What the frame that is running is for. Only a shown or a restored one is drawn. */
export function frameKind() {
  return kind;
}

/**
 * Takes the place of gl.js's own loop. Call it just before the game starts.
 * @param {Game} game
 * @param {() => void} onFirstPicture
 */
export function runFrames(game, onFirstPicture) {
  let lastFrame = performance.now();
  let hasDrawn = false;
  const run = (/** @type {typeof kind} */ next) => {
    if (isStopped()) return;
    kind = next;
    game.frame();
    lastFrame = performance.now();
  };
  globalThis.animation = () => {
    requestAnimationFrame(animation);
    if (gl.isContextLost()) return;
    run(isRestored ? "restored" : "shown");
    isRestored = false;
    if (!hasDrawn) onFirstPicture();
    hasDrawn = true;
  };
  const fillGap = () => {
    const isUnseen = document.hidden || gl.isContextLost();
    if (performance.now() - lastFrame >= LONGEST_GAP_MS) run(isUnseen ? "hidden" : "skipped");
    if (!isStopped()) setTimeout(fillGap, lastFrame + LONGEST_GAP_MS - performance.now());
  };
  setTimeout(fillGap, LONGEST_GAP_MS);
  // A phone may suspend the page as soon as it is hidden.
  document.addEventListener("visibilitychange", () => document.hidden && run("hidden"));
  addEventListener("pagehide", () => {
    for (let frame = 0; frame < CLOSING_FRAMES; frame++) run("hidden");
  });
  // The safe area can change while the window does not.
  new ResizeObserver(() => resize(canvas, game.resize)).observe(canvas);
}
