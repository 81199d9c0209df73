// htmx fetches #live again when it has changed. This keeps the reader's place across the swap,
// holds it off while they are typing or selecting, and says when the connection is lost.

const FOCUSABLE = "a[href], button, summary, input, select, [tabindex]";

const live = () => document.getElementById("live");
const within = (selector) => [...live().querySelectorAll(selector)];
let place = null;
let pressed = false;

function isBusy() {
  const active = document.activeElement;
  const typing = active.matches("input:not([readonly]), select") && live().contains(active);
  const selection = getSelection();
  return pressed || typing || (!selection.isCollapsed && live().contains(selection.anchorNode));
}

// Enough to know an element again in the new page, wherever it has moved to.
function identity(element) {
  const owner = element.matches("summary") ? element.parentElement : element;
  const name = owner.id || owner.getAttribute("href") || owner.dataset.scrolls;
  return `${element.tagName} ${name || owner.textContent}`;
}

function notePlace() {
  const active = document.activeElement;
  const focus = live().contains(active) ? identity(active) : null;
  return {
    top: scrollY,
    open: new Map(within("details[id]").map((each) => [each.id, each.open])),
    scrolls: new Map(
      within("[data-scrolls]").map((each) => [each.dataset.scrolls, [each.scrollLeft, each.scrollTop]]),
    ),
    focus,
    nth: within(FOCUSABLE).filter((each) => identity(each) === focus).indexOf(active),
  };
}

function restorePlace({ top, open, scrolls, focus, nth }) {
  for (const each of within("details[id]")) each.open = open.get(each.id) ?? each.open;
  for (const each of within("[data-scrolls]")) each.scrollTo(...(scrolls.get(each.dataset.scrolls) ?? [0, 0]));
  const alike = within(FOCUSABLE).filter((each) => identity(each) === focus);
  (alike[nth] ?? alike[0])?.focus({ preventScroll: true });
  scrollTo(scrollX, top);
}

document.addEventListener("htmx:beforeRequest", (event) => {
  if (document.hidden || isBusy()) event.preventDefault();
});
document.addEventListener("htmx:beforeSwap", (event) => {
  if (isBusy()) event.detail.shouldSwap = false;
  place = event.detail.shouldSwap ? notePlace() : null;
});
document.addEventListener("htmx:afterSwap", () => {
  if (place) restorePlace(place);
  place = null;
});
document.addEventListener("htmx:afterRequest", (event) => {
  document.getElementById("offline").hidden = Boolean(event.detail.successful);
});
for (const name of ["pointerdown", "pointerup", "pointercancel", "contextmenu"]) {
  document.addEventListener(name, () => (pressed = name === "pointerdown"));
}
document.addEventListener("visibilitychange", () => document.dispatchEvent(new Event("wake")));
