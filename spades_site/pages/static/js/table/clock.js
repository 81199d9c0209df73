// Counts down the turn by the server's time, since a phone's own clock may be wrong.

const URGENT_SECONDS = 10;

let skew = 0;

export function setServerTime(now) {
  skew = Date.parse(now) - Date.now();
}

export function showClocks() {
  for (const clock of document.querySelectorAll("[data-deadline]")) {
    const left = Math.max(0, Math.ceil((Date.parse(clock.dataset.deadline) - Date.now() - skew) / 1000));
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    clock.classList.toggle("urgent", left <= URGENT_SECONDS);
  }
}

setInterval(showClocks, 500);
