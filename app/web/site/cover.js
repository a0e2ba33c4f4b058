// What hides the canvas while the game loads, and once it cannot go on.

import { element, words } from "./words.js";

const NOTICE_MS = 10_000;

let hasFailed = false;

export function showLoading() {
  element("message").textContent = words.loading;
  element("reload").textContent = words.reload;
}

/** @param {number} bytes Of the game's WebAssembly, as it is once it is unpacked. */
export function showProgress(bytes) {
  const bar = /** @type {HTMLProgressElement} */ (element("progress"));
  bar.value = bytes;
  if (hasFailed) return;
  const percent = Math.floor(100 * bar.position);
  element("message").textContent = percent < 100 ? `${words.loading} ${percent}%` : words.starting;
}

export function uncover() {
  element("cover").hidden = !hasFailed;
}

/**
 * Covers the game with a message and Reload.
 * @param {keyof typeof words} message
 */
export function cover(message) {
  if (hasFailed) return;
  element("message").textContent = words[message];
  element("progress").hidden = true;
  element("reload").hidden = false;
  element("cover").hidden = false;
}

/**
 * The same, for good. Only the first failure is shown, since the rest follow from it.
 * @param {keyof typeof words} message
 * @param {string} cause
 */
export function showFailure(message, cause = "") {
  if (hasFailed) return;
  cover(message);
  hasFailed = true;
  console.error(words[message], cause);
  element("cause").textContent = cause;
}

export function isStopped() {
  return hasFailed;
}

/**
 * Tells of a problem that the game has not heard of, since the browser found it later.
 * @param {keyof typeof words} message
 * @param {unknown} cause
 */
export function showNotice(message, cause) {
  const notice = element("notice");
  notice.textContent = `${words[message]} ${cause}`;
  notice.hidden = false;
  setTimeout(() => (notice.hidden = true), NOTICE_MS);
}
