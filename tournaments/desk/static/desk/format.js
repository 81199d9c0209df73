// The Format tab: shows each stage's options for the format chosen, and what the plan comes to.

import { previewAsItChanges } from "./preview.js";

const form = document.querySelector("form[data-preview]");

function showOptions() {
  for (const stage of form.querySelectorAll("[data-stage]")) {
    const chosen = stage.querySelector("select[name$='-format']").value;
    for (const part of stage.querySelectorAll("[data-for-format]")) {
      part.hidden = part.dataset.forFormat !== chosen;
    }
  }
}

form.addEventListener("input", ({ target }) => {
  showOptions();
  if (target.closest("[data-stage]")) form.querySelector("[data-unsaved]")?.removeAttribute("hidden");
});
// Going back to the page restores the selects, after this script has run.
window.addEventListener("pageshow", showOptions);
previewAsItChanges(form);
