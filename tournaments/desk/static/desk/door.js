// The Door tab. The whole list is in the page, so a search never waits for the network. Buttons
// post in the background, and the list follows what other desks and phones do.

const door = document.getElementById("door");
const find = document.getElementById("door-find");
const PLAIN = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", æ: "ae", œ: "oe", ß: "ss" };
const POLL_MS = 3000;

const list = () => document.getElementById("door-list");
const lines = () => [...list().querySelectorAll(".door-line")];
const shown = () => lines().filter((line) => !line.hidden);
const playerOf = (line) => line.elements.player.value;
let picked = null;
let pressed = false;

function plain(text) {
  const letters = text.toLowerCase().normalize("NFKD").replace(/[øłđðıæœß]/g, (letter) => PLAIN[letter]);
  return letters.replace(/[^\p{L}\p{N}\s]/gu, "");
}

function say(sentence, tone) {
  Object.assign(document.getElementById("door-said"), { textContent: sentence, className: `desk-note ${tone}` });
}

// Enter acts only where there is no doubt: on the only match, or on one picked with the arrows.
function chosen() {
  const matches = shown();
  const only = find.value.trim() && matches.length === 1 ? matches[0] : null;
  return matches.find((line) => playerOf(line) === picked) ?? only;
}

function filter() {
  const words = plain(find.value).split(/\s+/).filter(Boolean);
  for (const line of lines()) {
    line.dataset.key ??= plain([...line.querySelectorAll("[data-name]")].map((each) => each.textContent).join(" "));
    line.hidden = !words.every((word) => line.dataset.key.includes(word));
  }
  const target = chosen();
  for (const line of lines()) line.classList.toggle("chosen", line === target);
  document.getElementById("door-nobody").hidden = !words.length || shown().length > 0;
}

function replaceParts(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const revision = fresh.getElementById("door-list")?.dataset.revision;
  if (!(Number(revision) > Number(list().dataset.revision))) return;
  const focus = document.activeElement;
  const within = focus.closest(".door-line");
  const ticked = [...door.querySelectorAll("#door-alone :checked")].map((box) => box.value);
  for (const part of [...fresh.body.children]) document.getElementById(part.id).replaceWith(part);
  for (const box of door.querySelectorAll("#door-alone [type=checkbox]")) box.checked = ticked.includes(box.value);
  filter();
  if (within) {
    const again = lines().find((line) => playerOf(line) === playerOf(within));
    again?.querySelector(focus.matches(".door-paid") ? ".door-paid" : ".door-check").focus({ preventScroll: true });
  }
}

async function refresh() {
  const answer = await fetch(`${door.dataset.list}?seen=${list().dataset.revision}`).catch(() => null);
  const html = answer?.status === 200 && (await answer.text());
  // A button that is replaced between press and release loses its click.
  if (html && !pressed) replaceParts(html);
}

async function send(line, button) {
  try {
    const body = new FormData(line);
    body.set("mark", button.value);
    const answer = await fetch(line.action, { method: "POST", body, headers: { Accept: "application/json" } });
    const { said, done } = await answer.json();
    say(said, done ? "good" : "bad");
  } catch {
    say(`${line.querySelector("[data-name]").textContent}: ${door.dataset.offline}`, "bad");
  }
  await refresh();
}

function search(text) {
  find.value = text;
  picked = null;
  filter();
}

function enter() {
  const line = chosen();
  if (line) {
    const button = line.querySelector("[value=in]");
    if (button) send(line, button);
    else say(door.dataset.already, "warn");
    search("");
  } else if (shown().length) {
    if (find.value.trim()) say(door.dataset.several, "warn");
  } else {
    const [first, next] = document.querySelectorAll("#walk-in [type=text]");
    first.value = find.value.trim();
    (first.value && next ? next : first).focus();
    search("");
  }
}

door.addEventListener("submit", (event) => {
  if (!event.target.matches(".door-line, #door-search")) return;
  event.preventDefault();
  if (event.target.matches(".door-line")) send(event.target, event.submitter);
  else enter();
});

find.addEventListener("input", () => search(find.value));
find.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const matches = shown();
  if (!step || !matches.length) return;
  event.preventDefault();
  const line = matches[Math.min(Math.max(matches.indexOf(chosen()) + step, 0), matches.length - 1)];
  picked = playerOf(line);
  filter();
  line.scrollIntoView({ block: "nearest" });
  say(line.querySelector("[data-name]").textContent, "");
});

for (const name of ["pointerdown", "pointerup", "pointercancel"]) {
  document.addEventListener(name, () => (pressed = name === "pointerdown"));
}

async function poll() {
  if (!document.hidden) await refresh().catch(() => {});
  setTimeout(poll, POLL_MS);
}

filter();
setTimeout(poll, POLL_MS);

// The admin keeps its page hidden until its own scripts have run, which is too late for autofocus.
addEventListener("load", () => find.autofocus && document.activeElement === document.body && find.focus());
