// Runs the program off the page's thread, so that the page answers whatever the program is doing.

import init, { Demo, verify } from "./showreel.js";

/** @import { Dropped, Size, ToPage, ToWorker } from "../messages.js" */

const NO_WEBGL2 =
  "This browser gives no WebGL2, which showreel needs. Switch on its hardware acceleration, or try another browser.";
/** WebAssembly has 4 GB in all, and a model needs several times its files. */
const MAX_DROP_BYTES = 512 << 20;
const IDLE_POLL_MS = 250;
/** @type {WebGLContextAttributes} */
const ATTRIBUTES = { alpha: false, antialias: false, depth: false, powerPreference: "high-performance" };

/** @type {Demo | undefined} */
let demo;
/** @type {{ canvas: OffscreenCanvas, webgl: WebGL2RenderingContext } | undefined} */
let screen;
/** @type {Size} */
let size = { width: 1, height: 1, pixelRatio: 1 };
let isFrameDue = false;
let hasDrawn = false;
/** @type {Map<string, number>} The bytes of each drop so far. */
const drops = new Map();

/** @param {ToPage} message */
function tell(message) {
  postMessage(message);
}

/** @param {OffscreenCanvas} canvas */
function contextOf(canvas) {
  const context = canvas.getContext("webgl2", ATTRIBUTES);
  if (!context) throw new Error(NO_WEBGL2);
  return context;
}

function requestFrame() {
  if (isFrameDue) return;
  isFrameDue = true;
  requestAnimationFrame(() => {
    isFrameDue = false;
    if (!demo || !screen || screen.webgl.isContextLost()) return;
    const { canvas, webgl } = screen;
    if (canvas.width !== size.width || canvas.height !== size.height) {
      [canvas.width, canvas.height] = [size.width, size.height];
    }
    if (demo.frame(webgl.drawingBufferWidth, webgl.drawingBufferHeight, size.pixelRatio)) requestFrame();
    tell({ kind: "awake" });
  });
}

/** @param {OffscreenCanvas} canvas */
function attach(canvas) {
  const webgl = contextOf(canvas);
  canvas.addEventListener("webglcontextlost", () => {
    screen = undefined;
    demo?.detach();
    tell({ kind: "lost" });
  });
  demo?.attach(webgl);
  screen = { canvas, webgl };
  hasDrawn = true;
}

/** @param {Dropped[]} files */
async function open(files) {
  // The same files get the same folder, so that a saved preset finds them when they are dropped again.
  const stamp = files.reduce((sum, { file }) => (sum + file.size + file.lastModified) % 36 ** 6, 0);
  const folder = `/dropped/${stamp.toString(36)}`;
  const all = new Map(drops).set(folder, files.reduce((sum, { file }) => sum + file.size, 0));
  if ([...all.values()].reduce((sum, bytes) => sum + bytes) > MAX_DROP_BYTES) {
    const text = `These files are too large: a page takes ${MAX_DROP_BYTES >> 20} MB in all, until it is reloaded.`;
    return tell({ kind: "notice", text });
  }
  all.forEach((bytes, folder) => drops.set(folder, bytes));
  for (const { path, file } of files) {
    const bytes = await file.arrayBuffer().catch(() => tell({ kind: "notice", text: `${path} cannot be read.` }));
    if (!bytes) return;
    Demo.receive_file(`${folder}/${path}`, new Uint8Array(bytes));
  }
  demo?.open_files(files.map(({ path }) => `${folder}/${path}`));
}

/**
 * A playlist may name presets, and those name models. Each reading of it gets as far as the files that are here.
 * @param {string} site
 * @param {string} query
 */
async function fetchNamedFiles(site, query) {
  const asked = new Set();
  let bytesLeft = MAX_DROP_BYTES;
  for (;;) {
    const paths = Demo.missing_site_files(query).filter((path) => !asked.has(path));
    if (paths.length === 0) return;
    for (const path of paths) {
      asked.add(path);
      const address = new URL(`./${path.split("/").map(encodeURIComponent).join("/")}`, site);
      const response = await fetch(address, { mode: "same-origin" }).catch(() => undefined);
      const file = response?.ok ? await response.blob().catch(() => undefined) : undefined;
      if (!file || file.size > bytesLeft) continue;
      bytesLeft -= file.size;
      Demo.receive_site_file(path, new Uint8Array(await file.arrayBuffer()));
    }
  }
}

/** @param {ToWorker} message */
async function obey(message) {
  switch (message.kind) {
    case "start":
      await init();
      await fetchNamedFiles(message.site, message.query);
      demo = new Demo(message.site, message.query, JSON.stringify(message.stored), message.byTouch);
      setInterval(requestFrame, IDLE_POLL_MS);
      break;
    case "canvas":
      try {
        attach(message.canvas);
      } catch (error) {
        // A driver that has worked before is not back yet.
        if (!hasDrawn || error instanceof WebAssembly.RuntimeError) throw error;
        tell({ kind: "lost" });
      }
      break;
    case "size":
      size = message.size;
      break;
    case "input":
      demo?.input(JSON.stringify(message.input));
      break;
    case "files":
      await open(message.files);
      break;
    case "stored":
      Demo.follow_storage(JSON.stringify(message.changes));
      break;
    case "verify":
      await init();
      tell({ kind: "verified", report: verify(contextOf(message.canvas), message.names, message.only) });
  }
  requestFrame();
}

/** @param {unknown} error */
function fail(error) {
  const text = error instanceof Error ? error.message : String(error);
  tell({ kind: error instanceof WebAssembly.RuntimeError ? "crash" : "refusal", text });
}

// Messages keep their order, also while the program is being fetched.
let queue = Promise.resolve();
onmessage = (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  queue = queue.then(() => obey(data)).catch(fail);
};
