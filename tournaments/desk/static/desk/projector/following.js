// Asks the server for news, for as long as the page is open, whatever the connection does.

const EVERY_MS = 3000;
const PATIENCE_MS = 20000;

async function ask(changed) {
  const shown = document.getElementById("show");
  const response = await fetch(location.pathname, {
    headers: { "Projector-Seen": shown.dataset.stamp },
    redirect: "manual",
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (response.type === "opaqueredirect" || [403, 404].includes(response.status)) return "refused";
  if (response.status === 204) return null;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  // A venue's Wi-Fi may answer with a page of its own.
  const fresh = response.ok && page.getElementById("show");
  if (!fresh) return "offline";
  shown.replaceWith(fresh);
  changed();
  return null;
}

export function follow(changed) {
  setTimeout(async () => {
    const trouble = await ask(changed).catch(() => "offline");
    for (const note of document.querySelectorAll(".trouble")) note.hidden = note.id !== trouble;
    follow(changed);
  }, EVERY_MS);
}
