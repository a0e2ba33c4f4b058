// Timers that go on in a hidden tab, so that its room does too.
//
// A browser wakes a hidden page's timers once a second or once a minute, but leaves a worker's alone,
// and delivers its messages at once. The room's ticks and iroh's timeouts all wait on the global
// `setTimeout`, so that is what is replaced.

import { showFailure } from "./cover.js";

export function useUnthrottledTimers() {
  const worker = new Worker(new URL("timer-worker.js", import.meta.url));
  /** @type {Map<number, () => void>} */
  const waiting = new Map();
  let lastId = 0;
  worker.onerror = () => showFailure("noStart", "timer-worker.js");
  worker.onmessage = ({ data: id }) => {
    const callback = waiting.get(id);
    waiting.delete(id);
    callback?.();
  };
  Object.assign(globalThis, {
    setTimeout(/** @type {() => void} */ callback, ms = 0) {
      waiting.set(++lastId, callback);
      worker.postMessage([lastId, ms]);
      return lastId;
    },
    clearTimeout(/** @type {number} */ id) {
      if (waiting.delete(id)) worker.postMessage([id]);
    },
  });
}
