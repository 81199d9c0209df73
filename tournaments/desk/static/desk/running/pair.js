// Pressing an entry writes it into the pairing, and those already written leave the list.

const BETWEEN_SIDES = /\s+vs?\.?\s+/i;

const form = document.getElementById("pairing");
const buttons = [...form.querySelectorAll("[data-written]")];
const boxes = [...form.querySelectorAll("textarea")];
const key = (name) => name.trim().replace(/\s+/g, " ").toLowerCase();
let target = form.elements.tables;

function showUnplaced() {
  const lines = boxes.flatMap((box) => box.value.split("\n"));
  const placed = new Set(lines.flatMap((line) => line.split(BETWEEN_SIDES)).map(key));
  for (const { dataset, parentNode } of buttons) {
    parentNode.hidden = placed.has(key(dataset.written)) || placed.has(`#${dataset.seed}`);
  }
  const left = buttons.filter((button) => !button.parentNode.hidden);
  document.getElementById("unplaced").textContent = left.length;
  return left;
}

function place(button) {
  const text = target.value.trimEnd();
  const seats = target === form.elements.tables ? Number(form.dataset.sides) : 1;
  const seated = text.split("\n").at(-1).split(BETWEEN_SIDES).length;
  const lineIsOpen = seated < seats && !target.value.endsWith("\n");
  target.value = text + (text && (lineIsOpen ? " v " : "\n")) + button.dataset.written;
  target.scrollTop = target.scrollHeight;
  const left = showUnplaced();
  const isAfter = (other) => button.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING;
  (left.find(isAfter) ?? left.at(-1) ?? target).focus();
}

form.addEventListener("click", (event) => {
  const button = event.target.closest("[data-written]");
  if (button) place(button);
});
form.addEventListener("focusin", (event) => {
  if (boxes.includes(event.target)) target = event.target;
});
form.addEventListener("input", showUnplaced);
showUnplaced();
