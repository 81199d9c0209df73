// Ways of reaching a player who is not looking: sounds, the tab's title, a screen kept awake.

import { options } from "./options.js";

// Each note is [hertz, start in seconds, length in seconds].
const TUNES = {
  card: [[190, 0, 0.06]],
  trick: [[392, 0, 0.1], [523, 0.07, 0.14]],
  turn: [[659, 0, 0.16], [880, 0.13, 0.3]],
  win: [[523, 0, 0.2], [659, 0.14, 0.2], [784, 0.28, 0.2], [1047, 0.42, 0.5]],
};

const title = document.title;
let audio = null;
let myTurn = false;
let wantAwake = false;
let wakeLock = null;

function ring(tune) {
  if (audio?.state !== "running") return;
  for (const [frequency, start, length] of TUNES[tune]) {
    const at = audio.currentTime + start;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + length);
    note.connect(volume).connect(audio.destination);
    note.start(at);
    note.stop(at + length);
  }
}

export function sound(tune) {
  if (options.sound && !document.hidden) ring(tune);
}

function showTitle() {
  const calling = myTurn && document.hidden && options.turn_alert;
  document.title = calling ? `● ${gettext("Your turn")} · ${title}` : title;
  return calling;
}

export function setMyTurn(isMine) {
  if (isMine === myTurn) return;
  myTurn = isMine;
  if (showTitle()) {
    ring("turn");
    navigator.vibrate?.(200);
  } else if (isMine) sound("turn");
}

export function keepAwake(wanted) {
  wantAwake = wanted;
  if (wanted && !wakeLock && !document.hidden) {
    // A browser may refuse, on a low battery for one; the screen then sleeps as usual.
    wakeLock = navigator.wakeLock?.request("screen").catch(() => null);
  } else if (!wanted) {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  }
}

// Browsers allow sound only once the player has touched the page.
document.addEventListener("click", () => {
  if (!options.sound && !options.turn_alert) return;
  audio ??= new AudioContext();
  audio.resume();
});

document.addEventListener("visibilitychange", () => {
  showTitle();
  wakeLock = null; // Hiding the tab releases the lock.
  keepAwake(wantAwake);
});
