// The projector's keys and buttons.

import { follow } from "./following.js";
import { slidesChanged, start, step, toggleOnly, togglePause } from "./turns.js";

const IDLE_MS = 4000;

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.().catch(() => {});
}

// A presenter's clicker sends Page Up and Page Down.
const KEYS = {
  arrowleft: () => step(-1),
  pageup: () => step(-1),
  arrowright: () => step(1),
  pagedown: () => step(1),
  " ": togglePause,
  t: () => toggleOnly("tables"),
  s: () => toggleOnly("standings"),
  b: () => toggleOnly("bracket"),
  f: toggleFullScreen,
};

document.addEventListener("keydown", (event) => {
  const action = KEYS[event.key.toLowerCase()];
  const pressesButton = event.key === " " && event.target.matches("button");
  if (!action || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});

document.getElementById("controls").addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  KEYS[button.dataset.key.toLowerCase()]();
  // After a click with the mouse, Space should pause, and not press this button again.
  if (event.detail) button.blur();
});

let idle;
function wake() {
  document.body.classList.remove("idle");
  clearTimeout(idle);
  idle = setTimeout(() => {
    if (!document.activeElement.matches("button")) document.body.classList.add("idle");
  }, IDLE_MS);
}
for (const name of ["pointermove", "pointerdown", "focusin", "focusout"]) document.addEventListener(name, wake);

// Browsers offer this only on HTTPS and on this machine's own address.
const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", stayAwake);

stayAwake();
wake();
start();
follow(slidesChanged);
