// Who this tab is. The browser keeps a row of secrets, and each open tab holds the lock of one. So a
// tab that is closed and opened again is the same player, and only two that are open together are two.

const SECRET_BYTES = 32;
const MOST_TABS = 16;
/** In this tab's own storage: which of them it had before a reload. */
const LAST_PLACE = "bankshot/player-number";
/** The page before a reload lets go at about the time that this one asks. */
const HANDOVER_MS = 400;

let secret = crypto.getRandomValues(new Uint8Array(SECRET_BYTES));

export function playerSecret() {
  return secret;
}

/** Where the browser allows the site no storage, the player is a new one each time. */
export async function claimPlayer() {
  try {
    // Over plain HTTP there are no locks, and the secret lasts only as long as the tab.
    if (!navigator.locks) return useStored(sessionStorage, 0);
    const last = sessionStorage.getItem(LAST_PLACE);
    if (last !== null && (await hold(Number(last), { signal: AbortSignal.timeout(HANDOVER_MS) }))) return;
    for (let place = 0; place < MOST_TABS; place++) {
      if (await hold(place, { ifAvailable: true })) return;
    }
  } catch (error) {
    console.info(`A reload will not get your seat back: ${error}`);
  }
}

/**
 * Takes that secret for as long as the page lives, if no other tab has it.
 * @param {number} place
 * @param {LockOptions} options
 */
async function hold(place, options) {
  const isHeld = await new Promise((resolve) => {
    const keep = (/** @type {Lock | null} */ lock) => {
      resolve(lock !== null);
      return lock && new Promise(() => {});
    };
    navigator.locks.request(`bankshot/player-${place}`, options, keep).catch(() => resolve(false));
  });
  if (isHeld) {
    sessionStorage.setItem(LAST_PLACE, String(place));
    useStored(localStorage, place);
  }
  return isHeld;
}

/**
 * @param {Storage} storage
 * @param {number} place
 */
function useStored(storage, place) {
  const key = `bankshot/keys/player-${place}`;
  const bytes = storage.getItem(key)?.split(",");
  if (bytes?.length === SECRET_BYTES) secret = Uint8Array.from(bytes, Number);
  else storage.setItem(key, String(secret));
}
