// Plays the score from the first click on. The page has a mixer of its own, as the worker may be busy for seconds.

import init, { Sound } from "./showreel.js";

/** How much sound is made ahead, how much at a time, and how often the page looks. */
const AHEAD_S = 0.12;
const PIECE = 1024;
const POLL_MS = 15;
const RATE_HZ = 48000;

/** @type {string | undefined} The JSON of the latest cue, until the mixer takes it. */
let cue;
/** @type {AudioContext | undefined} */
let context;
let isWanted = false;
let mayStart = false;

/** @param {string} text */
export function follow(text) {
  cue = text;
  isWanted ||= text !== "null";
  start();
}

/** A browser plays nothing until the viewer has done something. */
export function listen() {
  for (const kind of ["pointerup", "keydown"]) {
    addEventListener(kind, () => {
      mayStart = true;
      start();
      if (context?.state === "suspended") void context.resume();
    });
  }
}

function start() {
  if (context || !isWanted || !mayStart || !("AudioContext" in window)) return;
  context = new AudioContext({ sampleRate: RATE_HZ });
  // With no device the show runs silent.
  play(context).catch(() => {});
}

/** @param {AudioContext} context */
async function play(context) {
  await init();
  const sound = new Sound(RATE_HZ, AHEAD_S);
  // In samples, so that the pieces join exactly.
  let end = 0;
  setInterval(() => {
    const now = Math.ceil(context.currentTime * RATE_HZ);
    if (end < now) end = now + PIECE;
    while (context.state === "running" && end < now + AHEAD_S * RATE_HZ) {
      if (cue) sound.follow(cue);
      cue = undefined;
      const values = sound.play(PIECE);
      const buffer = context.createBuffer(2, PIECE, RATE_HZ);
      for (const ear of [0, 1]) buffer.getChannelData(ear).set(values.subarray(ear * PIECE, (ear + 1) * PIECE));
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.start(end / RATE_HZ);
      end += PIECE;
    }
  }, POLL_MS);
}
