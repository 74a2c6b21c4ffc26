/** The page's sounds, which it makes itself. Each has a switch, which holds for the whole browser. */

import { browserStorage } from "../net/storage.js";

const NOTE_SECONDS = 0.14;

/** @type {AudioContext | undefined} */
let audio;

async function wakeAudio() {
  audio ??= new AudioContext();
  if (audio.state !== "running") await audio.resume();
}

class Sound {
  #key;
  #notes;
  #startsOn;

  /** @param {string} key in `browserStorage` @param {number[]} notes in hertz @param {{startsOn: boolean}} options */
  constructor(key, notes, { startsOn }) {
    this.#key = key;
    this.#notes = notes;
    this.#startsOn = startsOn;
  }

  get isOn() {
    return browserStorage.get(this.#key, this.#startsOn);
  }

  /** Whoever turns it on hears it. @param {boolean} on */
  async turn(on) {
    browserStorage.set(this.#key, on);
    if (on) await wakeAudio();
    this.play();
  }

  /**
   * A browser lets a page start its audio only once it has been used, and Safari only during a click or a key.
   * @param {() => boolean} mayBeNeeded @param {AbortSignal} [signal]
   */
  keepReady(mayBeNeeded, signal) {
    const wake = () => mayBeNeeded() && this.isOn && wakeAudio();
    for (const type of ["click", "keydown"]) addEventListener(type, wake, { capture: true, signal });
    if (navigator.userActivation?.hasBeenActive) wake();
  }

  play() {
    // Notes given to a sleeping context would sound when it wakes, long after their news.
    if (!this.isOn || audio?.state !== "running") return;
    for (const [index, frequency] of this.#notes.entries()) {
      const start = audio.currentTime + index * NOTE_SECONDS;
      const end = start + 2 * NOTE_SECONDS;
      const tone = new OscillatorNode(audio, { frequency });
      const volume = new GainNode(audio);
      volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, end);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(end);
    }
  }
}

export const newsSound = new Sound("sound", [660, 880], { startsOn: false });
/** Whoever needs it is not looking at the page, and would learn of a switch only by losing. */
export const lowTimeSound = new Sound("low time sound", [880, 880, 587], { startsOn: true });
