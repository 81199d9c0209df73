// Sends a form to the server as it changes, and shows what the server makes of it.

const PAUSE_MS = 200;

export function previewAsItChanges(root) {
  const form = root.closest("form");
  const failed = root.querySelector("[data-preview-failed]");
  let timer;
  let pending;

  async function refresh() {
    pending?.abort();
    const { signal } = (pending = new AbortController());
    try {
      const body = new URLSearchParams(new FormData(form));
      const response = await fetch(root.dataset.preview, { method: "POST", body, signal });
      const { html, picture, errors } = await response.json();
      root.querySelector("[data-preview-result]").innerHTML = html;
      if (picture !== undefined) root.querySelector("[data-preview-picture]").innerHTML = picture;
      showErrors(root, errors);
      failed.hidden = true;
    } catch {
      if (!signal.aborted) failed.hidden = false;
    }
  }

  root.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(refresh, PAUSE_MS);
  });
  unfoldErrors(root);
  swapRankedChoices(root);
}

function showErrors(root, errors) {
  for (const note of root.querySelectorAll("[data-errors-of]")) {
    const sentences = errors[note.dataset.errorsOf] ?? [];
    note.textContent = sentences.join(" ");
    note.hidden = !sentences.length;
    for (const control of note.parentElement.querySelectorAll("input, select")) {
      control.setAttribute("aria-invalid", !note.hidden);
    }
  }
  unfoldErrors(root);
}

function unfoldErrors(root) {
  for (const fold of root.querySelectorAll("details:has([data-errors-of]:not([hidden]))")) {
    fold.open = true;
  }
}

// Choosing what another place holds swaps the two, and an emptied place closes up.
function swapRankedChoices(root) {
  for (const list of root.querySelectorAll(".desk-ranked")) {
    const selects = [...list.querySelectorAll("select")];
    list.addEventListener("input", ({ target }) => {
      const twin = target.value && selects.find((s) => s !== target && s.value === target.value);
      if (twin) twin.value = target.querySelector("[selected]")?.value ?? "";
      rank(selects, selects.map((select) => select.value).filter(Boolean));
    });
  }
}

export function rank(selects, values) {
  selects.forEach((select, place) => {
    const value = values[place] ?? "";
    // The attribute remembers what a place held, for the next swap.
    for (const option of select.options) option.defaultSelected = option.value === value;
    select.value = value;
  });
}
