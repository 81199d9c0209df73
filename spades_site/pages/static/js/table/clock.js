// Counts down the turn by the server's time, since a phone's own clock may be wrong.

import { format } from "./dom.js";

const URGENT_SECONDS = 10;

let skew = 0;

export function setServerTime(now) {
  skew = Date.parse(now) - Date.now();
}

function timeLeft(seconds) {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 24) return format(gettext("%(days)s d %(hours)s h"), { days: Math.floor(hours / 24), hours: hours % 24 });
  if (hours) return format(gettext("%(hours)s h %(minutes)s min"), { hours, minutes: minutes % 60 });
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

export function showClocks() {
  for (const clock of document.querySelectorAll("[data-deadline]")) {
    const left = Math.max(0, Math.ceil((Date.parse(clock.dataset.deadline) - Date.now() - skew) / 1000));
    clock.textContent = timeLeft(left);
    clock.classList.toggle("urgent", left <= URGENT_SECONDS);
  }
}

setInterval(showClocks, 500);
