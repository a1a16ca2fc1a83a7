// The program's data folder, in the browser's storage: one entry for each file.

import { showNotice } from "./dom.js";

/** @import { Change } from "../messages.js" */

/** Other sites may share this host, and so this storage. */
const PREFIX = "showreel:";

/** @returns {Change[]} */
export function readAll() {
  try {
    return Object.entries(localStorage).flatMap(([key, value]) => toChanges(key, value));
  } catch {
    // Writing says that the storage is barred, if it ever matters.
    return [];
  }
}

/** @param {Change[]} changes It stops at a failure: a removal may rely on the write before it. */
export function write(changes) {
  try {
    for (const { path, text, written_ms } of changes) {
      if (text === null) localStorage.removeItem(PREFIX + path);
      else localStorage.setItem(PREFIX + path, `${written_ms}\n${text}`);
    }
  } catch {
    showNotice("This browser's storage is full or barred, so what was just saved lasts only until the page is closed.");
  }
}

/** @param {(changes: Change[]) => void} follow Is told what other tabs write. */
export function watch(follow) {
  addEventListener("storage", ({ key, newValue }) => follow(toChanges(key ?? "", newValue)));
}

/**
 * An entry is the time of writing on a line, and then the file.
 * @param {string} key
 * @param {string | null} value
 * @returns {Change[]}
 */
function toChanges(key, value) {
  if (!key.startsWith(PREFIX)) return [];
  const [stamp = "", time = "0"] = /^(\d{1,15})\n/.exec(value ?? "") ?? [];
  return [{ path: key.slice(PREFIX.length), text: value?.slice(stamp.length) ?? null, written_ms: Number(time) }];
}
