// Opens and closes the sheets that lie over the table.

import { byId } from "./dom.js";

/** `fillers` maps a dialog's id to the function that brings it up to date before it opens. */
export function wireDialogs(fillers) {
  for (const opener of document.querySelectorAll("[data-opens]")) {
    opener.addEventListener("click", () => {
      opener.closest("dialog")?.close();
      fillers[opener.dataset.opens]?.();
      byId(opener.dataset.opens).showModal();
    });
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("click", (event) => {
      if (event.target === dialog || event.target.closest("[data-closes]")) dialog.close();
    });
  }
}

/** Resolves when the dialog is closed, which happens by itself after `limitMs` if that is given. */
export function holdOpen(dialog, limitMs) {
  const timer = limitMs && setTimeout(() => dialog.close(), limitMs);
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true })).then(() =>
    clearTimeout(timer),
  );
}

export const isDialogOpen = () => document.querySelector("dialog[open]") !== null;
