/** The page's few sounds, which it makes itself. */

const NOTE_SECONDS = 0.14;

/** @type {AudioContext | undefined} */
let audio;

export function wakeAudio() {
  audio ??= new AudioContext();
  return audio.state === "running" ? undefined : audio.resume();
}

/**
 * A browser lets a page start its audio only once it has been used, and Safari only during a click or a key.
 * @param {() => boolean} isWanted @param {AbortSignal} [signal]
 */
export function keepAudioReady(isWanted, signal) {
  const wake = () => isWanted() && wakeAudio();
  for (const type of ["click", "keydown"]) addEventListener(type, wake, { capture: true, signal });
  if (navigator.userActivation?.hasBeenActive) wake();
}

/** @param {number[]} notes in hertz */
export function chime(notes) {
  // Notes given to a sleeping context would sound when it wakes, long after their news.
  if (audio?.state !== "running") return;
  for (const [index, frequency] of notes.entries()) {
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
