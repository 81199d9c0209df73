// Which slide is up, and when the next one's turn comes.

const SECONDS = { champion: 30, tables: 12 };
const USUAL_SECONDS = 9;
// A long name shrinks this far before it is cut short.
const SMALLEST = 0.62;

const all = () => [...document.querySelectorAll(".slide")];
const ofKind = (kind) => all().filter((slide) => slide.dataset.kind === kind);
const progress = document.getElementById("progress");

// The place is kept as a kind and a page of it, because the slides are replaced as news comes.
let kind = all()[0].dataset.kind;
let page = 0;
let kinds = new Set(all().map((slide) => slide.dataset.kind));
let only = null;
let paused = false;
let timer;
let bar;

const inTurn = () => (ofKind(only).length ? ofKind(only) : all());
const current = () => ofKind(kind)[page];

function fitNames(slide) {
  const names = [...slide.querySelectorAll(".who b")];
  for (const name of names) name.style.removeProperty("--squeeze");
  const room = names.map((name) => name.clientWidth / name.scrollWidth);
  names.forEach((name, n) => room[n] < 1 && name.style.setProperty("--squeeze", Math.max(SMALLEST, room[n] - 0.02)));
}

function draw() {
  const shown = current();
  for (const slide of all()) slide.hidden = slide !== shown;
  fitNames(shown);
  const pages = ofKind(kind).length;
  document.getElementById("position").textContent = pages > 1 ? `${page + 1} / ${pages}` : "";
  document.getElementById("paused").hidden = !paused;
  document.getElementById("pause").setAttribute("aria-pressed", paused);
  for (const button of document.querySelectorAll("[data-only]")) {
    button.setAttribute("aria-pressed", button.dataset.only === only);
    button.disabled = button.dataset.only !== only && !ofKind(button.dataset.only).length;
  }
}

function turnTo(slide) {
  kind = slide.dataset.kind;
  page = ofKind(kind).indexOf(slide);
  draw();
  clearTimeout(timer);
  bar?.cancel();
  if (paused) return;
  const duration = (SECONDS[kind] ?? USUAL_SECONDS) * 1000;
  timer = setTimeout(() => step(1), duration);
  if (inTurn().length > 1) bar = progress.animate({ transform: ["scaleX(0)", "scaleX(1)"] }, duration);
}

export function step(by) {
  const slides = inTurn();
  turnTo(slides.at((slides.indexOf(current()) + by) % slides.length));
}

export function togglePause() {
  paused = !paused;
  turnTo(current());
}

export function toggleOnly(wanted) {
  if (only !== wanted && !ofKind(wanted).length) return;
  only = only === wanted ? null : wanted;
  turnTo(only ? inTurn()[0] : current());
}

// The first draw and the champion are news that should not wait their turn.
export function slidesChanged() {
  const first = all()[0];
  const news = ["tables", "champion"].includes(first.dataset.kind) && !kinds.has(first.dataset.kind);
  kinds = new Set(all().map((slide) => slide.dataset.kind));
  if (news && !paused) turnTo(inTurn()[0]);
  else if (current()) draw();
  else turnTo(ofKind(kind).at(-1) ?? inTurn()[0]);
}

export const start = () => turnTo(current());
