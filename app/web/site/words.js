// The page's own words and elements. The game's translations are out of its reach.

const ENGLISH = {
  loading: "Loading…",
  starting: "Starting…",
  reload: "Reload",
  done: "Done",
  cancel: "Cancel",
  noGraphics: "The game needs WebGL 2, which this browser lacks or has turned off.",
  lostGraphics: "The browser has taken the graphics away. The game goes on when they are back.",
  noStart: "The game could not start. Check your connection.",
  stopped: "The game has stopped.",
  notStored: "This browser did not keep a replay:",
  notRead: "The browser could not read what you chose:",
};

/** @type {typeof ENGLISH} */
const SPANISH = {
  loading: "Cargando…",
  starting: "Empezando…",
  reload: "Recargar",
  done: "Listo",
  cancel: "Cancelar",
  noGraphics: "El juego necesita WebGL 2, y este navegador no lo tiene o lo ha desactivado.",
  lostGraphics: "El navegador ha retirado los gráficos. El juego seguirá cuando vuelvan.",
  noStart: "El juego no ha podido empezar. Revisa tu conexión.",
  stopped: "El juego se ha detenido.",
  notStored: "Este navegador no ha guardado una repetición:",
  notRead: "El navegador no ha podido leer lo que elegiste:",
};

export const words = navigator.language.startsWith("es") ? SPANISH : ENGLISH;

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
