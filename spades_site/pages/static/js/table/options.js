// The player's preferences. The options form holds them, and this browser remembers them.

import { byId } from "./dom.js";

const KEY = "spadework.table";
const PACE = { relaxed: 1.6, normal: 1, quick: 0.5, instant: 0 };

const form = byId("options-form");

/** The form's values by field name, and `pace`, by which every pause is multiplied. */
export const options = {};

function readForm() {
  for (const field of form.elements) {
    if (field.name) options[field.name] = field.type === "checkbox" ? field.checked : field.value;
  }
  options.pace = PACE[options.speed];
  document.documentElement.classList.toggle("four-colours", options.four_colours);
}

function restore() {
  let saved;
  try {
    saved = JSON.parse(localStorage.getItem(KEY)) ?? {};
  } catch {
    return; // Storage is blocked or damaged, so the form's defaults stand.
  }
  for (const field of form.elements) {
    const value = saved[field.name];
    if (value === undefined) continue;
    if (field.type === "checkbox") field.checked = value;
    else if ([...field.options].some((option) => option.value === value)) field.value = value;
  }
}

function save() {
  try {
    localStorage.setItem(KEY, JSON.stringify(options));
  } catch {
    // Without storage, the choice still lasts until the page is left.
  }
}

export function onOptionsChange(listener) {
  form.addEventListener("change", () => {
    readForm();
    save();
    listener();
  });
}

restore();
readForm();
