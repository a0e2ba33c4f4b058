// With `#labels`, the words on the game's page are in `window.labels`, for a script that drives it.

const isWanted = new URLSearchParams(location.hash.slice(1)).has("labels");

export function wantsLabels() {
  return isWanted;
}

/**
 * @param {string[]} texts
 * @param {Float32Array} boxes The left, top, right and bottom of each, on the canvas.
 */
export function setLabels(texts, boxes) {
  globalThis.labels = texts.map((text, index) => {
    const [left, top, right, bottom] = boxes.subarray(4 * index);
    return { text, left, top, right, bottom };
  });
}
