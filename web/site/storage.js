// The program's data folder, in the browser's storage: one entry for each file.

import { showNotice } from "./dom.js";

/** @import { Change } from "../messages.js" */

/** Other sites may share this host, and so this storage. */
const PREFIX = "showreel:";

/** @type {Change[]} What to store if the page is closed now. */
let onLeaving = [];
/** @type {Change[]} What takes that back, while it stands in the storage. */
let undo = [];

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

/**
 * A hidden page may be ended without a word, so these changes stand in the storage whenever it is hidden.
 * @param {Change[]} changes
 */
export function writeOnLeaving(changes) {
  // Another tab may have chosen the same free name.
  const own = `-${Math.random().toString(36).slice(2, 8)}.toml`;
  const renamed = (/** @type {Change} */ change) => ({ ...change, path: change.path.replace(/\.toml$/, own) });
  onLeaving = changes.map((change) => (change.text === null ? change : renamed(change)));
  followVisibility(document.hidden);
}

/** Stores them for good, as the program that knew of them is gone. Returns them. */
export function leave() {
  followVisibility(true);
  undo = [];
  return onLeaving.splice(0);
}

/** @param {boolean} isHidden */
function followVisibility(isHidden) {
  write(undo.splice(0));
  if (!isHidden || onLeaving.length === 0) return;
  const stored = readAll();
  const before = (/** @type {Change} */ { path }) => stored.find((file) => file.path === path);
  undo = onLeaving.map((change) => before(change) ?? { ...change, text: null }).reverse();
  write(onLeaving);
}

document.addEventListener("visibilitychange", () => followVisibility(document.hidden));
addEventListener("pagehide", () => followVisibility(true));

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
