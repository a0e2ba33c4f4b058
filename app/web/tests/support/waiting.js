// Waiting for what a game does, and for what it prints.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

/** Generous, since the frames are drawn in software, perhaps on a busy machine. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);

/**
 * Asks until the answer is truthy, and returns it.
 * @template T
 * @param {string | (() => string)} what
 * @param {() => T | Promise<T>} ask
 */
export async function until(what, ask) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(50)) {
    const answer = await ask();
    if (answer) return answer;
  }
  assert.fail(`gave up waiting for ${typeof what === "string" ? what : what()}`);
}

/** The lines that a game prints when it is asked for JSON. */
export class Report {
  /** @type {Record<string, any>[]} */
  lines = [];
  /** @type {Map<object, number>} When each came, in milliseconds. */
  times = new Map();

  /** @param {string} text */
  add(text) {
    if (!text.startsWith("{")) return;
    const line = JSON.parse(text);
    this.lines.push(line);
    this.times.set(line, performance.now());
  }

  /** @param {Record<string, unknown>} fields */
  all(fields) {
    return this.lines.filter((line) => Object.entries(fields).every(([key, it]) => line[key] === it));
  }

  /**
   * Waits for a line with these fields, after the first `skipped` such.
   * @param {Record<string, unknown>} fields
   */
  line(fields, skipped = 0) {
    const what = () => `${JSON.stringify(fields)} after ${JSON.stringify(this.lines.slice(-5))}`;
    return until(what, () => this.all(fields)[skipped]);
  }
}
