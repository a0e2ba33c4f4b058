// A real text field above the game, since only that brings up a phone's keyboard or an input method.

import { element, words } from "./words.js";

const form = element("typing");
const input = /** @type {HTMLInputElement} */ (element("typed"));
const canvas = element("glcanvas");

/** @type {string | undefined} */
let typed;
/** @type {boolean | undefined} */
let isSubmitted;
let isComposing = false;
/** What the field held when the bar came up. */
let original = "";

/**
 * Called in each frame for as long as it is wanted.
 * @param {string} hint
 * @param {string} text As the game's field has it, which may be less than was typed.
 */
export function showTyping(hint, text) {
  // A word that is being composed belongs to the keyboard.
  if (input.value !== text && !isComposing) input.value = text;
  if (!form.hidden && input.placeholder === hint) return;
  original = text;
  input.placeholder = input.ariaLabel = hint;
  form.hidden = false;
  input.focus();
  input.select();
}

export function hideTyping() {
  if (form.hidden) return;
  form.hidden = true;
  typed = isSubmitted = undefined;
  isComposing = false;
  canvas.focus();
}

/** All of the text, if it has changed. */
export function takeTyped() {
  const text = typed;
  typed = undefined;
  return text;
}

/** Nothing until the player is done, and then whether they confirmed the text. */
export function takeIsSubmitted() {
  const answer = isSubmitted;
  isSubmitted = undefined;
  return answer;
}

function dismiss() {
  if (!form.hidden) isSubmitted ??= false;
}

function cancel() {
  typed = original;
  dismiss();
}

element("done").textContent = words.done;
element("dismiss").ariaLabel = words.cancel;
element("dismiss").addEventListener("click", cancel);
input.addEventListener("input", () => (typed = input.value));
input.addEventListener("compositionstart", () => (isComposing = true));
input.addEventListener("compositionend", () => (isComposing = false));
input.addEventListener("keydown", (event) => event.key === "Escape" && cancel());
form.addEventListener("submit", (event) => {
  event.preventDefault();
  isSubmitted = true;
});
// gl.js would take these for the canvas.
for (const type of ["copy", "cut", "paste"]) form.addEventListener(type, (it) => it.stopPropagation());
canvas.addEventListener("pointerdown", dismiss);
// An iPhone brings its keyboard up only for a focus that is given as a finger lifts.
canvas.addEventListener("touchend", () => {
  if (form.hidden || isSubmitted !== undefined) return;
  input.blur();
  input.focus();
});
