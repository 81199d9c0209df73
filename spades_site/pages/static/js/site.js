// What every page shares: times in the viewer's zone, countdowns and copy buttons.
//
//   <time datetime="…" data-local>      "date" or "time" as the value shows only that part
//   <time datetime="…" data-countdown>  the value, if any, is shown once the time has come
//   <button data-copy="text">           or data-copy="#id", for a field's or an element's text

const DATE = { weekday: "short", day: "numeric", month: "short" };
const TIME = { hour: "numeric", minute: "2-digit", timeZoneName: "short" };

function showLocalTimes() {
  for (const element of document.querySelectorAll("time[data-local]")) {
    const moment = new Date(element.dateTime);
    if (Number.isNaN(moment.getTime())) continue;
    const year = moment.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
    const date = { ...DATE, year };
    const parts = { date, time: TIME }[element.dataset.local] ?? { ...date, ...TIME };
    element.textContent = moment.toLocaleString(document.documentElement.lang, parts);
  }
}

function timeLeft(seconds) {
  const d = Math.floor(seconds / 86400);
  const h = Math.floor(seconds / 3600) % 24;
  const m = Math.floor(seconds / 60) % 60;
  const s = seconds % 60;
  if (d) return interpolate(gettext("in %(d)s d %(h)s h"), { d, h }, true);
  if (h) return interpolate(gettext("in %(h)s h %(m)s min"), { h, m }, true);
  return interpolate(gettext("in %(m)s min %(s)s s"), { m, s }, true);
}

function showCountdowns() {
  for (const element of document.querySelectorAll("[data-countdown]")) {
    const seconds = Math.ceil((new Date(element.getAttribute("datetime")) - Date.now()) / 1000);
    if (Number.isNaN(seconds)) continue;
    element.textContent = seconds > 0 ? timeLeft(seconds) : element.dataset.countdown || gettext("now");
  }
}

// Plain HTTP has no navigator.clipboard, so the older command is the one that works in a hall.
function copyBySelection(text, button) {
  const field = Object.assign(document.createElement("textarea"), {
    className: "visually-hidden",
    readOnly: true,
    value: text,
  });
  button.after(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();
  return copied;
}

async function copy(button) {
  const named = button.dataset.copy;
  const source = named.startsWith("#") ? document.getElementById(named.slice(1)) : null;
  const text = source ? (source.value ?? source.textContent.trim()) : named;
  let copied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    copied = copyBySelection(text, button);
  }
  button.dataset.label ??= button.textContent;
  button.setAttribute("aria-live", "polite");
  button.textContent = copied ? gettext("Copied") : gettext("Select it and copy by hand");
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
}

function showTimes() {
  showLocalTimes();
  showCountdowns();
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (button) copy(button);
});
document.addEventListener("htmx:afterSwap", showTimes);
setInterval(showCountdowns, 1000);
showTimes();
