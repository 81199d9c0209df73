// Entering results from the keyboard: find a table, then each score and Enter.

import { PATIENCE_MS, refresh, say } from "./live.js";

const SAVED_SHOWN_MS = 8000;

const desk = document.getElementById("desk");
const saved = document.getElementById("saved");
const finder = () => document.getElementById("find");
const boxesOf = (part) => [...part.querySelectorAll("[name^=score_]")];
const tables = () => [...desk.querySelectorAll("[data-scores]:not([aria-busy])")];
let fading;

function setSearch(text) {
  const address = new URL(location.href);
  address.search = new URLSearchParams(text ? { q: text } : {});
  history.replaceState(null, "", address);
}

async function find() {
  const text = finder().value.trim();
  // A table on this page is reached at once, because the first score follows hard on the Enter.
  const numbered = () => tables().find((form) => form.dataset.table === text);
  if (numbered()) {
    finder().value = "";
    boxesOf(numbered())[0].focus();
    return;
  }
  setSearch(text);
  await refresh();
  const found = numbered() ?? (text && tables().length === 1 && tables()[0]);
  if (found) boxesOf(found)[0].focus();
}

async function send(form) {
  try {
    const answer = await fetch(form.action, {
      method: "POST",
      body: new URLSearchParams(new FormData(form)),
      headers: { Accept: "application/json" },
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    return await answer.json();
  } catch {
    return { saved: false, sentence: desk.dataset.unsent };
  }
}

async function save(form) {
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  // The next table's number can be typed while this one is on its way.
  finder().value = "";
  finder().focus({ preventScroll: true });
  if (new URL(location.href).searchParams.has("q")) setSearch("");
  const answer = await send(form);
  form.ariaBusy = null;
  say(form, answer.saved ? "" : answer.sentence);
  if (!answer.saved) {
    if (document.activeElement === finder() && !finder().value) boxesOf(form).at(-1).focus();
    return;
  }
  form.remove();
  saved.textContent = answer.sentence;
  clearTimeout(fading);
  fading = setTimeout(() => saved.replaceChildren(), SAVED_SHOWN_MS);
  await refresh();
}

desk.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.id !== "finder" && !("scores" in form.dataset)) return;
  event.preventDefault();
  if (form.id === "finder") find();
  else save(form);
});

desk.addEventListener("keydown", (event) => {
  const form = event.target.closest("[data-scores]");
  if (!form) return;
  const boxes = boxesOf(form);
  const next = boxes.includes(event.target) && boxes[boxes.indexOf(event.target) + 1];
  if (event.key === "Enter" && next) {
    event.preventDefault();
    next.focus();
    next.select();
  } else if (event.key === "Escape") {
    form.reset();
    say(form, "");
    finder()?.focus();
    refresh();
  }
});

if (matchMedia("(pointer: fine)").matches && tables().length) {
  finder().focus({ preventScroll: true });
}
