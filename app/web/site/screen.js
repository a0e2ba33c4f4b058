// The screen: what kind it is, filling it, and keeping it awake.

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export function isTouchScreen() {
  return matchMedia("(pointer: coarse)").matches;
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

let wantsAwake = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;

/** @param {boolean} isWanted */
export function keepAwake(isWanted) {
  wantsAwake = isWanted;
  wakeLock?.then((lock) => lock?.release());
  // A browser may refuse, to save the battery.
  wakeLock = isWanted ? navigator.wakeLock?.request("screen").catch(() => undefined) : undefined;
}

// Hiding the page ends the lock.
document.addEventListener("visibilitychange", () => document.hidden || keepAwake(wantsAwake));
