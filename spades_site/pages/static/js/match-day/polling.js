// Asking the server again and again, one request at a time, through any loss of signal.

const TIMEOUT_MS = 15000;

/** Gives the response, or null if there was none. */
export async function ask(address, options = {}) {
  try {
    return await fetch(address, { cache: "no-store", signal: AbortSignal.timeout?.(TIMEOUT_MS), ...options });
  } catch {
    return null;
  }
}

/**
 * Hands each good answer to `use`, for as long as the server allows the question. Nothing is asked
 * while `wanted` says no. Returns a function that asks at once.
 */
export function poll(address, { everyMs, use, wanted = () => true }) {
  let timer = null;
  let latest = 0;
  async function turn() {
    clearTimeout(timer);
    const mine = ++latest;
    const response = wanted() ? await ask(address) : null;
    const text = response?.ok ? await response.text().catch(() => null) : null;
    if (mine !== latest) return;
    if (![401, 403, 404].includes(response?.status)) timer = setTimeout(turn, everyMs);
    if (text !== null) use(text);
  }
  document.addEventListener("visibilitychange", () => document.hidden || turn());
  turn();
  return turn;
}
