// The rules form: fills it from a preset or a saved set, and marks what differs from that.

import { previewAsItChanges, rank } from "./preview.js";

const root = document.querySelector("[data-rules]");
const start = document.getElementById("rule-start");
const starts = JSON.parse(document.getElementById("rule-starts").textContent);

const controlsOf = (name) => [...root.querySelectorAll(`[name="${name}"]`)];

function write(controls, value) {
  const [first] = controls;
  if (typeof value === "boolean") first.checked = value;
  else if (!Array.isArray(value)) first.value = value ?? "";
  else if (first.type !== "checkbox") rank(controls, value);
  else for (const box of controls) box.checked = value.includes(box.value);
}

function holds(controls, value) {
  const [first] = controls;
  if (typeof value === "boolean") return first.checked === value;
  if (!Array.isArray(value)) return first.value === String(value ?? "");
  if (first.type === "checkbox") return controls.every((box) => box.checked === value.includes(box.value));
  return controls.every((select, place) => select.value === (value[place] ?? ""));
}

function markChanges() {
  const { summary, values } = starts[start.value];
  document.getElementById("rule-start-summary").textContent = summary;
  for (const [name, value] of Object.entries(values)) {
    const controls = controlsOf(name);
    controls[0].closest(".desk-field")?.classList.toggle("changed", !holds(controls, value));
  }
  for (const badge of root.querySelectorAll("[data-changed-count]")) {
    const count = badge.closest("details").querySelectorAll(".changed").length;
    badge.textContent = `${count} ${root.dataset.changedLabel}`;
    badge.hidden = !count;
  }
}

start.addEventListener("input", () => {
  for (const [name, value] of Object.entries(starts[start.value].values)) write(controlsOf(name), value);
});
root.addEventListener("input", () => {
  markChanges();
  root.closest("form").querySelector("[data-unsaved]")?.removeAttribute("hidden");
});
previewAsItChanges(root);
markChanges();
