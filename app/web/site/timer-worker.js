// The other end of timers.js. `[id, ms]` asks for `id` back after that long, and `[id]` cancels it.

/** @type {Map<number, number>} */
const timers = new Map();

addEventListener("message", (/** @type {MessageEvent<[number, number?]>} */ { data: [id, ms] }) => {
  clearTimeout(timers.get(id));
  timers.delete(id);
  if (ms === undefined) return;
  const ring = () => {
    timers.delete(id);
    postMessage(id);
  };
  timers.set(id, setTimeout(ring, ms));
});
