// What the page offers the game. Each Rust file that calls a function declares it.

import { showFailure } from "./cover.js";

const SECRET_KEY = "bankshot/player";
const SECRET_BYTES = 32;

/**
 * Like the two that follow, it throws where the browser allows the site no storage.
 * @param {string} key
 */
export function load(key) {
  return localStorage.getItem(key) ?? undefined;
}

/**
 * @param {string} key
 * @param {string} text
 */
export function store(key, text) {
  localStorage.setItem(key, text);
}

export function storedKeys() {
  return Object.keys(localStorage).sort();
}

/** @type {Uint8Array | undefined} */
let secret;

/**
 * Random bytes that outlast a reload, so that a player gets their seat back. They are in storage
 * only between one page and the next, so that a duplicated tab is another player.
 */
export function tabSecret() {
  secret ??= inheritSecret() ?? crypto.getRandomValues(new Uint8Array(SECRET_BYTES));
  return secret;
}

function inheritSecret() {
  try {
    const bytes = sessionStorage.getItem(SECRET_KEY)?.split(",");
    sessionStorage.removeItem(SECRET_KEY);
    addEventListener("pagehide", () => sessionStorage.setItem(SECRET_KEY, String(secret)));
    return bytes?.length === SECRET_BYTES ? Uint8Array.from(bytes, Number) : undefined;
  } catch {
    return undefined;
  }
}

/** The page's address, less any query and fragment. */
export function address() {
  return location.origin + location.pathname;
}

/** The fragment as flags: `#practice&bots=5` is `--practice --bots=5`. A ticket needs no `join=`. */
export function addressFlags() {
  return [...new URLSearchParams(location.hash.slice(1))].map(([name, value]) => {
    if (/^bankshot/i.test(name)) return `--join=${name}`;
    return value === "" ? `--${name}` : `--${name}=${value}`;
  });
}

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Over plain HTTP there is only the older way, which gl.js answers with this variable.
    globalThis.clipboard = text;
    document.execCommand("copy");
  }
}

/** @type {{ text?: string } | undefined} */
let reading;

/** Asks for the clipboard, and gives nothing until the browser has answered. A refusal is "". */
export function pollClipboard() {
  if (!reading) {
    const answer = (reading = /** @type {{ text?: string }} */ ({}));
    const read = async () => navigator.clipboard.readText();
    read().then(
      (text) => (answer.text = text),
      () => (answer.text = ""),
    );
  }
  const { text } = reading;
  if (text !== undefined) reading = undefined;
  return text;
}

let isEnteringFullscreen = false;

/** @param {boolean} isWanted */
export async function setFullscreen(isWanted) {
  isEnteringFullscreen = isWanted;
  try {
    if (isWanted) await document.documentElement.requestFullscreen();
    else if (document.fullscreenElement) await document.exitFullscreen();
  } catch {
    // It takes a press of the player's, and some phones never allow it. The game asks how it went.
  }
  isEnteringFullscreen = false;
}

/** Whether fullscreen was refused, or the player has left it by the browser's own means. */
export function hasLeftFullscreen() {
  return !isEnteringFullscreen && !document.fullscreenElement;
}

/** @param {string} cause */
export function fail(cause) {
  showFailure("stopped", cause);
}
