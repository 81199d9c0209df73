// On every admin page: [data-confirm] asks before a form is sent, [data-copy] copies a field, and
// while a [data-unsaved] badge shows, leaving the page asks first.

let sending = false;

// Going back can restore a page just as it was left, in the middle of sending.
window.addEventListener("pageshow", () => {
  sending = false;
  for (const button of document.querySelectorAll("button[aria-busy]")) button.removeAttribute("aria-busy");
});

window.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !window.confirm(question)) event.preventDefault();
  sending = !event.defaultPrevented;
  // A large roster takes seconds, and a second press would enter the same bots twice.
  if (sending && event.target.method === "post" && event.submitter?.matches(".desk-button")) {
    if (event.submitter.ariaBusy) event.preventDefault();
    event.submitter.ariaBusy = "true";
  }
});

window.addEventListener("beforeunload", (event) => {
  if (!sending && document.querySelector("[data-unsaved]:not([hidden])")) event.preventDefault();
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  const field = button && document.getElementById(button.dataset.copy);
  if (!field) return;
  // navigator.clipboard needs HTTPS, and a hall's network has none.
  const wasHidden = field.hidden;
  field.hidden = false;
  field.select();
  if (!document.execCommand("copy")) return;
  field.hidden = wasHidden;
  button.focus();
  button.dataset.label ??= button.textContent;
  button.textContent = button.dataset.copied;
  setTimeout(() => { button.textContent = button.dataset.label; }, 2000);
});

// Unfold takes every file input for its own widget, and writes the file's name into the nearest
// text field, such as the tournament's name.
document.addEventListener("change", (event) => {
  if (event.target.matches(".desk [type=file]")) event.stopPropagation();
}, { capture: true });
