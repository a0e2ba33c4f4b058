// Plays the mixer's samples through Web Audio. `audio/mixer/src/device/web.rs` is the other end.

/** How far ahead sound is queued: as little as the page's slowest frames allow. */
const LEAST_LEAD_S = 0.06;
/** Within what the music has readied. */
const MOST_LEAD_S = 0.2;
/** What a second with no gap takes off the lead. */
const RECOVERY_S = 0.004;
const LEAST_CHUNK_S = 0.01;
/** A browser allows sound only once the player has done one of these. */
const GESTURES = ["keydown", "pointerup", "touchend", "gamepadconnected"];

/** @type {AudioContext | undefined} */
let context;
let leadSeconds = LEAST_LEAD_S;
/** Where the queue ends on the context's clock. It counts frames, so that chunks join exactly. */
let endFrame = 0;

/** @param {number} sampleRate */
export function openSpeaker(sampleRate) {
  const wake = () => {
    context ??= new AudioContext({ sampleRate, latencyHint: "interactive" });
    // One that is refused now is asked again at the next gesture.
    if (context.state !== "running") context.resume().catch(() => {});
  };
  GESTURES.forEach((gesture) => addEventListener(gesture, wake, true));
  document.addEventListener("visibilitychange", () => {
    // A hidden tab may go on hosting, but is not heard.
    if (document.hidden) context?.suspend().catch(() => {});
    else if (context) wake();
  });
}

/** How many frames to queue now, or nothing while no sound can be heard. */
export function framesWanted() {
  if (context?.state !== "running") return undefined;
  const { currentTime, sampleRate } = context;
  if (endFrame < currentTime * sampleRate) {
    if (endFrame > 0) leadSeconds = Math.min(1.5 * leadSeconds, MOST_LEAD_S);
    endFrame = Math.ceil((currentTime + 2 * LEAST_CHUNK_S) * sampleRate);
  }
  const missing = Math.floor((currentTime + leadSeconds) * sampleRate - endFrame);
  return missing >= LEAST_CHUNK_S * sampleRate ? missing : 0;
}

/**
 * @param {Float32Array<ArrayBuffer>} left
 * @param {Float32Array<ArrayBuffer>} right
 */
export function queue(left, right) {
  if (!context) return;
  const buffer = context.createBuffer(2, left.length, context.sampleRate);
  buffer.copyToChannel(left, 0);
  buffer.copyToChannel(right, 1);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start(endFrame / context.sampleRate);
  endFrame += left.length;
  leadSeconds = Math.max(leadSeconds - RECOVERY_S * buffer.duration, LEAST_LEAD_S);
}
