// Files that come in by a drop or the dialog, and go out as downloads.

import { element, showNotice } from "./dom.js";

/** @import { Dropped } from "../messages.js" */

/** More is somebody's whole disk, dropped by mistake. */
const MAX_FILES = 5000;
/** Long enough for the browser to have begun the download. */
const DOWNLOAD_MS = 60_000;

const picker = /** @type {HTMLInputElement} */ (element("picker"));

/** @param {(files: Dropped[]) => void} open */
export function listen(open) {
  /** @param {Iterable<File>} files */
  const flat = (files) => [...files].map((file) => ({ path: file.name, file }));
  picker.onchange = () => {
    open(flat(picker.files ?? []));
    picker.value = "";
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const entries = [...(event.dataTransfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (!entries.some((entry) => entry.isDirectory)) return open(flat(event.dataTransfer?.files ?? []));
    gather(entries, []).then(open, (error) => showNotice(`The folder cannot be read: ${error.message}`));
  });
}

export function pick() {
  picker.click();
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/**
 * Adds the files among `entries`, and in their folders, to `found`.
 * @param {FileSystemEntry[]} entries
 * @param {Dropped[]} found
 * @returns {Promise<Dropped[]>}
 */
async function gather(entries, found) {
  for (const entry of entries) {
    if (found.length >= MAX_FILES) throw new Error(`it holds more than ${MAX_FILES} files.`);
    if (entry.isFile) {
      const file = await new Promise((done, fail) => /** @type {FileSystemFileEntry} */ (entry).file(done, fail));
      found.push({ path: entry.fullPath.slice(1), file });
      continue;
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** @returns {Promise<FileSystemEntry[]>} */
    const more = () => new Promise((done, fail) => reader.readEntries(done, fail));
    for (let batch = await more(); batch.length > 0; batch = await more()) await gather(batch, found);
  }
  return found;
}
