// The round clock, on any page. The server says how long is left, not when it ends, so a device
// that is set to the wrong time still counts down rightly. Sends "round-clock:up" at zero.

const LAST_MINUTES = 5 * 60;
const readings = new WeakMap();

function secondsLeft(clock) {
  const { left, state } = clock.dataset;
  // Date.now, because performance.now stands still on some phones while they sleep.
  if (readings.get(clock)?.left !== left) readings.set(clock, { left, at: Date.now() });
  const passed = state === "running" ? (Date.now() - readings.get(clock).at) / 1000 : 0;
  return Math.max(0, Math.ceil(left - passed));
}

function show(clock) {
  const seconds = secondsLeft(clock);
  const digits = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const face = clock.querySelector(".round-clock-digits");
  if (face.textContent !== digits) face.textContent = digits;
  clock.classList.toggle("ending", seconds <= LAST_MINUTES);
  if (!seconds && clock.dataset.state === "running") {
    clock.dataset.state = "up";
    clock.dispatchEvent(new Event("round-clock:up", { bubbles: true }));
  }
}

const showAll = () => document.querySelectorAll("[data-round-clock][data-left]").forEach(show);

// For a page that gets the clock as JSON: {seconds_left, paused}, or null.
document.addEventListener("round-clock:set", ({ target: clock, detail: reading }) => {
  clock.hidden = !reading;
  readings.delete(clock);
  delete clock.dataset.left;
  clock.dataset.state = reading?.paused ? "paused" : "running";
  if (reading) clock.dataset.left = reading.seconds_left;
  showAll();
});
document.addEventListener("htmx:afterSwap", showAll);
setInterval(showAll, 250);
showAll();
