// Telling a player that it is their turn: by the title, a sound and a buzz.

import { h } from "../dom.js";
import { preference } from "../preference.js";

const wanted = {
  title: preference("turn-title", true),
  sound: preference("turn-sound", true),
  buzz: preference("turn-buzz", true),
};
const MARK = "● Your turn · ";
const CHIME_HERTZ = [660, 880];
const NOTE_SECONDS = 0.16;
const BUZZ_MS = [120, 80, 120];
const CAN_BUZZ = "vibrate" in navigator;

/** A browser lets a page sound or buzz only once it has been touched. */
let speaker = /** @type {AudioContext?} */ (null);
let isTouched = false;
let isYourTurn = false;

function wakeSpeaker() {
  isTouched = true;
  if (!wanted.sound.value) return;
  speaker ??= new AudioContext();
  speaker.resume();
}
for (const type of ["click", "keyup"]) addEventListener(type, wakeSpeaker, true);

function chime() {
  // Notes given to a speaker that sleeps would all sound when it wakes.
  if (!wanted.sound.value || speaker?.state !== "running") return;
  for (const [place, frequency] of CHIME_HERTZ.entries()) {
    const start = speaker.currentTime + place * NOTE_SECONDS;
    const end = start + 2 * NOTE_SECONDS;
    const tone = new OscillatorNode(speaker, { frequency });
    const volume = new GainNode(speaker);
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(speaker.destination);
    tone.start(start);
    tone.stop(end);
  }
}

function buzz() {
  if (wanted.buzz.value && CAN_BUZZ && isTouched) navigator.vibrate(BUZZ_MS);
}

function drawTitle() {
  const plain = document.title.replace(MARK, "");
  document.title = isYourTurn && wanted.title.value ? MARK + plain : plain;
}

/** The title says so for as long as it is. @param {boolean} isYours */
export function markTurn(isYours) {
  isYourTurn = isYours;
  drawTitle();
}

export function announceTurn() {
  chime();
  buzz();
}

/** A switch gives a sample of what it turns on.
 *  @param {string} label @param {{ value: boolean }} choice @param {() => void} sample */
function alertSwitch(label, choice, sample) {
  const flip = async (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    choice.value = target.checked;
    wakeSpeaker();
    if (choice === wanted.sound) await speaker?.resume();
    sample();
  };
  const box = h("input", { type: "checkbox", checked: choice.value, onchange: flip });
  return h("label", { class: "row apart" }, label, box);
}

export const alertFields = () => [
  alertSwitch("Show my turn in the title", wanted.title, drawTitle),
  alertSwitch("Sound at my turn", wanted.sound, chime),
  CAN_BUZZ && alertSwitch("Buzz at my turn", wanted.buzz, buzz),
];
