// Keys, mouse and fingers, as the worker takes them.

import { element } from "./dom.js";

/** @import { Input } from "../messages.js" */

/** With Ctrl, these are the program's and all others the browser's. */
const OWN_SHORTCUTS = ["a", "m", "y", "z"];
/** What a wheel's line and page count for, in pixels. */
const WHEEL_UNITS = [1, 16, 400];
/** Spreading two fingers by a pixel counts as this many of the wheel. */
const PINCH_GAIN = 2;

let isTyping = false;

/** @param {boolean} on While a text field has the keys, Tab is its own and does not leave the page. */
export function followTyping(on) {
  isTyping = on;
}

/** @param {(input: Input) => void} send */
export function listen(send) {
  listenToKeys(send);
  listenToPointers(send);
  offerSteps(send);
  addEventListener("paste", (event) => send({ kind: "paste", text: event.clipboardData?.getData("text") ?? "" }));
  addEventListener("focus", () => send({ kind: "focus", on: true }));
  addEventListener("blur", () => send({ kind: "focus", on: false }));
}

/** @param {(input: Input) => void} send */
function listenToKeys(send) {
  /** @param {KeyboardEvent} event */
  const pass = (event) => {
    const { code, key, repeat, shiftKey: shift, altKey: alt } = event;
    const [down, control] = [event.type === "keydown", event.ctrlKey || event.metaKey];
    if (down && event.target instanceof HTMLButtonElement && ["Enter", " "].includes(key)) return;
    const isOwn = control ? OWN_SHORTCUTS.includes(key.toLowerCase()) : !alt && (isTyping || key !== "Tab");
    if (isOwn) event.preventDefault();
    send({ kind: "key", code, key, down, repeat, shift, control, alt });
    // macOS reports no release of a key that was let go while Cmd was held.
    if (down && event.metaKey && key !== "Meta" && key !== "Shift") {
      send({ kind: "key", code, key, down: false, repeat, shift, control, alt });
    }
  };
  addEventListener("keydown", pass);
  addEventListener("keyup", pass);
}

/** @param {(input: Input) => void} send */
function listenToPointers(send) {
  /** @type {Map<number, PointerEvent>} */
  const fingers = new Map();
  let isHeld = false;
  /** @param {Event} event */
  const isOnCanvas = (event) => event.target instanceof HTMLCanvasElement;
  /** @param {MouseEvent} event */
  const move = (event) => send({ kind: "move", x: event.clientX, y: event.clientY });
  const spread = () => {
    const [a, b] = fingers.values();
    return a && b ? Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) : 0;
  };

  // Pointer events report only the first of several buttons, so the mouse has its own.
  addEventListener("mousedown", (event) => {
    if (!isOnCanvas(event)) return;
    isHeld = true;
    move(event);
    send({ kind: "button", button: event.button, down: true });
  });
  addEventListener("mouseup", (event) => {
    if (isHeld) send({ kind: "button", button: event.button, down: false });
    isHeld &&= event.buttons !== 0;
  });
  addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse" || !isOnCanvas(event)) return;
    // Or the browser would follow a tap with a click of the mouse.
    event.preventDefault();
    fingers.set(event.pointerId, event);
    if (!event.isPrimary) return;
    send({ kind: "leave" });
    move(event);
    send({ kind: "finger", down: true });
  });
  addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse") return move(event);
    if (!fingers.has(event.pointerId)) return;
    const before = spread();
    fingers.set(event.pointerId, event);
    if (event.isPrimary) move(event);
    if (fingers.size > 1) send({ kind: "wheel", x: 0, y: (before - spread()) * PINCH_GAIN });
  });
  /** @param {PointerEvent} event */
  const lift = (event) => {
    if (!fingers.delete(event.pointerId) || !event.isPrimary) return;
    send({ kind: "finger", down: false });
    send({ kind: "leave" });
  };
  addEventListener("pointerup", lift);
  addEventListener("pointercancel", lift);
  document.documentElement.addEventListener("mouseleave", () => isHeld || send({ kind: "leave" }));
  addEventListener("contextmenu", (event) => isOnCanvas(event) && event.preventDefault());
  /** @param {WheelEvent} event */
  const roll = (event) => {
    if (!isOnCanvas(event)) return;
    event.preventDefault();
    const unit = WHEEL_UNITS[event.deltaMode] ?? 1;
    send({ kind: "wheel", x: event.deltaX * unit, y: event.deltaY * unit });
  };
  addEventListener("wheel", roll, { passive: false });
}

/**
 * Buttons for F2, Shift+F2 and U, where there may be no keys.
 * @param {(input: Input) => void} send
 */
function offerSteps(send) {
  element("steps").hidden = !matchMedia("(any-pointer: coarse)").matches;
  for (const [id, codes] of Object.entries({ next: ["F2"], previous: ["ShiftLeft", "F2"], panels: ["KeyU"] })) {
    element(id).onclick = () => {
      for (const down of [true, false]) {
        for (const code of codes) {
          const key = "Unidentified";
          send({ kind: "key", code, key, down, repeat: false, shift: false, control: false, alt: false });
        }
      }
      element(id).blur();
    };
  }
}
