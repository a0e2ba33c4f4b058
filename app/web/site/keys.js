// The keyboard, in place of gl.js's handlers, which swallow F5, mistake three keys and know no Command.

import { element } from "./words.js";

const MODIFIERS = /** @type {const} */ ([["shiftKey", 1], ["ctrlKey", 2], ["altKey", 4], ["metaKey", 8]]);
/** The game asks `isKeyDown` about a key that comes with this number. */
const UNNAMED = 0;
/** @type {Record<string, number>} */
const MENDED_NUMBERS = { Quote: 39, Slash: 47, Backquote: UNNAMED, IntlBackslash: UNNAMED };
/** The keys that gl.js has the right number for. It logs each of the others. */
const KNOWN =
  /^(Key|Digit|Arrow|F\d|Numpad(?!Comma|Paren)|Bracket|Shift|Control|Alt|Page|Space|Comma|Minus|Period|Semicolon|Equal|Backs|Escape|Enter|Tab|Insert|Delete|Home|End)/;
/** They would scroll, move the focus or open a panel. F5, F6 and F12 stay the browser's. */
const TAKEN = /^(Arrow.*|Tab|Backspace|F([1-4]|[7-9]|10|11))$/;
/** With Ctrl or Command, these are the editor's. */
const TAKEN_SHORTCUTS = /^[sdzya]$/i;

/** @type {Set<string>} */
const down = new Set();

/** @param {string} code */
export function isKeyDown(code) {
  return down.has(code);
}

export function hasCommandKey() {
  return /Mac|iPhone|iPad/.test(navigator.userAgent);
}

/** @param {KeyboardEvent} event */
function describe(event) {
  const key = MENDED_NUMBERS[event.code] ?? (KNOWN.test(event.code) ? into_sapp_keycode(event.code) : UNNAMED);
  const modifiers = MODIFIERS.reduce((bits, [name, bit]) => (event[name] ? bits | bit : bits), 0);
  return /** @type {const} */ ([key, modifiers]);
}

/** @param {Game} game */
export function followKeys(game) {
  const canvas = element("glcanvas");
  const release = (/** @type {KeyboardEvent} */ event) => {
    down.delete(event.code);
    game.key_up(...describe(event));
  };
  canvas.onkeydown = (event) => {
    const isShortcut = (event.ctrlKey && !event.altKey) || event.metaKey;
    if (isShortcut ? TAKEN_SHORTCUTS.test(event.key) : TAKEN.test(event.code)) event.preventDefault();
    down.add(event.code);
    game.key_down(...describe(event), event.repeat);
    // A Mac reports no key as up while Command is down.
    if (event.metaKey) release(event);
  };
  canvas.onkeyup = release;
  canvas.onkeypress = (event) => {
    if ((event.ctrlKey && !event.altKey) || event.metaKey) return;
    // A space would scroll, and Firefox opens Quick Find on a slash or a quote.
    event.preventDefault();
    if ([...event.key].length === 1) game.key_press(event.key.codePointAt(0) ?? 0);
  };
  canvas.addEventListener("blur", () => down.clear());
}
