// Sets the text that the game's own font lacks letters for. Sizes are in pixels.

const pen = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d", { willReadFrequently: true })
);

/**
 * @param {number} size
 * @param {boolean} isBold
 */
function useFont(size, isBold) {
  pen.font = `${isBold ? 700 : 500} ${size}px system-ui, sans-serif`;
}

/**
 * @param {string} text
 * @param {"word" | "grapheme"} granularity
 */
function split(text, granularity) {
  return Array.from(new Intl.Segmenter(undefined, { granularity }).segment(text), (it) => it.segment);
}

/**
 * @param {string} line
 * @param {number} size
 * @param {boolean} isBold
 */
export function lineWidth(line, size, isBold) {
  useFont(size, isBold);
  return pen.measureText(line).width;
}

/**
 * What is wider than `maxWidth` is wrapped, or else cut with an ellipsis.
 * @param {string} text
 * @param {number} size
 * @param {boolean} isBold
 * @param {number} maxWidth
 * @param {boolean} wraps
 */
export function breakLines(text, size, isBold, maxWidth, wraps) {
  useFont(size, isBold);
  const fits = (/** @type {string} */ line) => pen.measureText(line).width <= maxWidth;
  if (wraps) return text.split("\n").flatMap((paragraph) => wrap(paragraph, fits));
  if (fits(text)) return [text];
  let kept = "";
  for (const letter of split(text, "grapheme")) {
    if (!fits(`${kept}${letter}…`)) break;
    kept += letter;
  }
  return [`${kept}…`];
}

/**
 * @param {string} paragraph
 * @param {(line: string) => boolean} fits
 */
function wrap(paragraph, fits) {
  const pieces = split(paragraph, "word").flatMap((word) => (fits(word) ? [word] : split(word, "grapheme")));
  const lines = [""];
  for (const piece of pieces) {
    const longer = lines[lines.length - 1] + piece;
    if (longer === piece || fits(longer.trimEnd())) lines[lines.length - 1] = longer;
    else lines.push(piece);
  }
  return lines.map((line) => line.trimEnd());
}

/**
 * White on nothing, as rows of RGBA.
 * @param {string} line
 * @param {number} size
 * @param {boolean} isBold
 * @param {Uint32Array} area The picture's width and height.
 * @param {Uint32Array} start Where in it the left end of the baseline is.
 */
export function drawLine(line, size, isBold, [width, height], [x, y]) {
  // That clears it, and forgets the font.
  Object.assign(pen.canvas, { width, height });
  useFont(size, isBold);
  pen.fillStyle = "white";
  pen.fillText(line, x, y);
  return new Uint8Array(pen.getImageData(0, 0, width, height).data.buffer);
}
