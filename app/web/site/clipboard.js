// The clipboard, which a browser shows only when the player asks.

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

/** @typedef {{ text?: string, refusal?: unknown }} Answer */

/** @type {Answer | undefined} */
let reading;

/** Asks for the clipboard, and gives nothing until the browser has answered. It throws a refusal. */
export function pollClipboard() {
  if (!reading) {
    const answer = (reading = /** @type {Answer} */ ({}));
    const read = async () => navigator.clipboard.readText();
    read().then(
      (text) => (answer.text = text),
      (error) => (answer.refusal = error),
    );
  }
  const { text, refusal } = reading;
  if (text !== undefined || refusal) reading = undefined;
  if (refusal) throw refusal;
  return text;
}
