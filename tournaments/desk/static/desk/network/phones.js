// Keeps the note on the room's network current, without closing it under the reader.

const EVERY_MS = 5000;
const panel = document.getElementById("phones");

async function refresh() {
  const response = await fetch(panel.dataset.source, { signal: AbortSignal.timeout(EVERY_MS * 3) });
  if (!response.ok || response.redirected) return;
  const fresh = document.createElement("div");
  fresh.innerHTML = await response.text();
  if (fresh.textContent.trim() === panel.textContent.trim()) return;
  const focused = panel.contains(document.activeElement);
  fresh.querySelector("details").open = panel.querySelector("details").open;
  panel.replaceChildren(...fresh.childNodes);
  if (focused) panel.querySelector("summary").focus();
}

async function follow() {
  // The desk has its own notice of a lost connection.
  if (!document.hidden) await refresh().catch(() => {});
  setTimeout(follow, EVERY_MS);
}

setTimeout(follow, EVERY_MS);
