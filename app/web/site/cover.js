// What hides the canvas while the game loads, and once it cannot go on. The game's own
// translations are out of reach at both times.

const ENGLISH = {
  loading: "Loading…",
  turn: "Turn your screen sideways for a larger picture.",
  noGraphics: "The game needs WebGL 2, which this browser lacks or has turned off.",
  noStart: "The game could not start. Check your connection, and reload the page.",
  stopped: "The game has stopped. Reload the page to play on.",
};

/** @type {typeof ENGLISH} */
const SPANISH = {
  loading: "Cargando…",
  turn: "Gira la pantalla para verlo más grande.",
  noGraphics: "El juego necesita WebGL 2, y este navegador no lo tiene o lo ha desactivado.",
  noStart: "El juego no ha podido empezar. Revisa tu conexión y recarga la página.",
  stopped: "El juego se ha detenido. Recarga la página para seguir jugando.",
};

const words = navigator.language.startsWith("es") ? SPANISH : ENGLISH;
let hasFailed = false;

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

export function showLoading() {
  element("message").textContent = words.loading;
  element("turn").textContent = words.turn;
}

export function uncover() {
  element("cover").hidden = !hasFailed;
}

/**
 * Only the first failure is shown, since the rest follow from it.
 * @param {keyof typeof ENGLISH} message
 * @param {string} cause
 */
export function showFailure(message, cause = "") {
  if (hasFailed) return;
  hasFailed = true;
  console.error(words[message], cause);
  element("message").textContent = words[message];
  element("cause").textContent = cause;
  element("pulse").hidden = true;
  element("cover").hidden = false;
}
