// `?verify`: the checks, run on this browser's driver, as a table.

import { element, showCover, showNotice } from "./dom.js";
import { download } from "./files.js";

/** @import { Finding, ToPage, ToWorker } from "../messages.js" */

/**
 * @param {Worker} worker
 * @param {URLSearchParams} address
 */
export function verify(worker, address) {
  const table = /** @type {HTMLTableElement} */ (element("findings"));
  const count = () => `${table.querySelectorAll(".passed").length} of ${table.rows.length} checks passed`;
  document.querySelector("canvas")?.remove();
  table.createCaption().textContent = "Checking…";
  table.hidden = false;
  element("busy").hidden = false;
  showCover(null);

  worker.onmessage = (/** @type {MessageEvent<ToPage>} */ { data }) => {
    if (data.kind === "finding") return addRow(table, data.finding);
    if (data.kind === "crash" || data.kind === "refusal") showNotice(data.text);
    else if (data.kind !== "verified") return;
    const verdict = data.kind === "verified" ? count() : "the checks stopped";
    table.createCaption().textContent = verdict;
    if (data.kind === "verified") table.createCaption().append(reportButton(data.report));
    document.title = `showreel - ${verdict}`;
    element("busy").hidden = true;
    worker.terminate();
  };
  const canvas = new OffscreenCanvas(1, 1);
  const names = address.getAll("verify").filter(Boolean);
  /** @type {ToWorker} */
  const message = { kind: "verify", canvas, names, only: address.get("only") };
  worker.postMessage(message, [canvas]);
}

/** @param {string} report */
function reportButton(report) {
  const onclick = () => download("showreel-verify.html", new TextEncoder().encode(report));
  return Object.assign(document.createElement("button"), { textContent: "Save the report, with pictures", onclick });
}

/**
 * @param {HTMLTableElement} table
 * @param {Finding} finding
 */
function addRow(table, { name, truth, value, limit, unit, passed, error }) {
  const row = table.insertRow();
  row.className = passed ? "passed" : "failed";
  const measured = `${value?.toPrecision(3) ?? "nothing"} of at most ${limit} ${unit}`;
  for (const text of [row.className, name, measured, error ?? truth]) row.insertCell().textContent = text;
}
