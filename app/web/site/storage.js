// The game's files. Each function throws where the browser allows the site no storage.
//
// Text is in local storage, with its path as the key. Replays are too large for that, and are in
// IndexedDB. The game cannot wait for a database, so it works on a copy of them in memory.

import { showNotice } from "./cover.js";

const DATABASE = "bankshot";
const STORE = "files";
/** A recording grows all the time, and is written no more often than this. */
const SAVE_MS = 1000;

/** @typedef {{ path: string, blob: Blob, modified: number }} StoredFile */
/** @typedef {{ chunks?: Uint8Array<ArrayBuffer>[], blob?: Blob, size: number, modified: number }} BinaryFile */

/** @type {Map<string, BinaryFile>} One from the database has its `blob`, and its `chunks` once that is read. */
const binaries = new Map();
/** @type {Set<string>} */
const unsaved = new Set();
/** @type {IDBDatabase | undefined} */
let database;
/** @type {unknown} */
let whyNoDatabase;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Learns which replays there are, without reading them. */
export async function openStorage() {
  try {
    const opening = indexedDB.open(DATABASE, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "path" });
    const opened = await outcome(opening);
    /** @type {StoredFile[]} */
    const stored = await outcome(opened.transaction(STORE).objectStore(STORE).getAll());
    for (const { path, blob, modified } of stored) binaries.set(path, { blob, size: blob.size, modified });
    database = opened;
  } catch (error) {
    whyNoDatabase = error;
  }
  addEventListener("pagehide", save);
}

export async function readStoredReplays() {
  for (const file of [...binaries.values()]) {
    const buffer = await file.blob?.arrayBuffer().catch(() => undefined);
    if (buffer) file.chunks ??= [new Uint8Array(buffer)];
  }
}

/** @param {string} path */
function saveSoon(path) {
  if (unsaved.size === 0) setTimeout(save, SAVE_MS);
  unsaved.add(path);
}

function save() {
  if (!database || unsaved.size === 0) return;
  const paths = [...unsaved];
  unsaved.clear();
  const transaction = database.transaction(STORE, "readwrite");
  transaction.onabort = () => showNotice("notStored", transaction.error);
  const store = transaction.objectStore(STORE);
  for (const path of paths) {
    const file = binaries.get(path);
    if (file) store.put({ path, blob: file.chunks ? new Blob(file.chunks) : file.blob, modified: file.modified });
    else store.delete(path);
  }
  transaction.commit();
}

/** @param {string} path */
export function readFile(path) {
  const file = binaries.get(path);
  if (!file) {
    const text = localStorage.getItem(path);
    return text === null ? undefined : new TextEncoder().encode(text);
  }
  if (!file.chunks) throw new Error("the browser has not handed it over");
  const bytes = new Uint8Array(file.size);
  let end = 0;
  for (const chunk of file.chunks) {
    bytes.set(chunk, end);
    end += chunk.length;
  }
  return bytes;
}

/**
 * @param {string} path
 * @param {string} text
 */
export function writeText(path, text) {
  localStorage.setItem(path, text);
}

/**
 * Begins the file if there is none.
 * @param {string} path
 * @param {Uint8Array} bytes
 */
export function appendBytes(path, bytes) {
  if (!database) throw whyNoDatabase;
  const { chunks = [], size = 0 } = binaries.get(path) ?? {};
  // The bytes are only lent, from the game's memory.
  chunks.push(bytes.slice());
  binaries.set(path, { chunks, size: size + bytes.length, modified: Date.now() });
  saveSoon(path);
}

/**
 * Only replays are ever moved.
 * @param {string} from
 * @param {string} to
 */
export function renameFile(from, to) {
  const file = binaries.get(from);
  if (!file) throw new Error("there is no such file");
  binaries.set(to, file);
  saveSoon(to);
  removeFile(from);
}

/** @param {string} path */
export function removeFile(path) {
  if (binaries.delete(path)) saveSoon(path);
  else localStorage.removeItem(path);
}

export function storedPaths() {
  return [...Object.keys(localStorage), ...binaries.keys()].sort();
}

/**
 * Nothing if there is no such file.
 * @param {string} path
 */
export function fileSize(path) {
  return binaries.get(path)?.size ?? readFile(path)?.length;
}

/**
 * In milliseconds since 1970. Local storage keeps no times.
 * @param {string} path
 */
export function modifiedAt(path) {
  return binaries.get(path)?.modified ?? 0;
}
