// What leaves the page and comes into it: shared links, downloads and uploads.

import { showNotice } from "./cover.js";

/** Long enough for any browser to have begun the download. */
const DOWNLOAD_LIFETIME_MS = 60_000;
/** More than a pack may have, so that the game can say so. */
const MOST_FILES = 5000;

export function canShare() {
  return "share" in navigator;
}

/** @param {string} url */
export function share(url) {
  // It fails when the player closes the sheet.
  navigator.share({ title: "Bankshot", url }).catch(() => {});
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFETIME_MS);
}

/** @type {{ kind: number, files: { path: string, bytes: Uint8Array }[] } | undefined} */
let upload;

/**
 * @param {number} kind What the game will take it as.
 * @param {boolean} isFolder
 * @param {number} maxBytes One more than this is read in all, so that the game can tell that it is over.
 */
export function askForUpload(kind, isFolder, maxBytes) {
  // It names no type of file, since an iPhone would then refuse every file of a type that it does not know.
  const chooser = /** @type {HTMLInputElement} */ (document.getElementById("chooser"));
  chooser.webkitdirectory = isFolder;
  chooser.value = "";
  chooser.onchange = async () => {
    const chosen = [...(chooser.files ?? [])].filter(({ name }) => !isFolder || /\.toml$/i.test(name));
    const files = [];
    let bytesLeft = maxBytes + 1;
    try {
      for (const file of chosen.slice(0, MOST_FILES)) {
        const bytes = new Uint8Array(await file.slice(0, bytesLeft).arrayBuffer());
        bytesLeft -= bytes.length;
        files.push({ path: file.webkitRelativePath || file.name, bytes });
      }
      upload = { kind, files };
    } catch (error) {
      showNotice("notRead", error);
    }
  };
  chooser.click();
}

/** @param {number} kind */
export function takeUpload(kind) {
  if (upload?.kind !== kind) return undefined;
  const { files } = upload;
  upload = undefined;
  return files;
}
