// The club's page: open tables that keep themselves up to date, and dates in the viewer's zone.

const POLL_MS = 5000;
const list = document.getElementById("table-list");
// Without the token, which differs in every answer.
const content = (html) => html.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");
let shown = null;

async function refreshTables() {
  try {
    const response = document.hidden ? null : await fetch(list.dataset.source);
    const html = response?.ok ? await response.text() : null;
    if (html !== null && content(html) !== shown) {
      const focused = list.contains(document.activeElement) && document.activeElement.id;
      shown = content(html);
      list.innerHTML = html;
      if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    }
  } catch {
    // The list stays as it is until the connection is back.
  }
  setTimeout(refreshTables, POLL_MS);
}

for (const leaf of document.querySelectorAll("[data-leaf]")) {
  const part = (options) => new Date(leaf.dataset.leaf).toLocaleString(document.documentElement.lang, options);
  leaf.querySelector("small").textContent = part({ month: "short" });
  leaf.querySelector("b").textContent = part({ day: "numeric" });
}
setTimeout(refreshTables, POLL_MS);
