// Keeps the desk current. Only the parts that changed are replaced, and never one being typed in.

const POLL_MS = 2000;
const PATIENCE_MS = 20000;

const desk = document.getElementById("desk");
const live = document.getElementById("live");
// What the server sent for each part, since the page's own copy gains errors and the like.
const sent = new WeakMap();
let seen = live.dataset.fingerprint;
let latest = 0;

const isTypedIn = (part) => [...part.querySelectorAll("[name^=score_]")].some((box) => box.value);

export function say(part, sentence) {
  const line = part.querySelector(".desk-error");
  line.textContent = sentence;
  line.hidden = !sentence;
}

function remember(part) {
  // The CSRF token is masked afresh in every answer.
  sent.set(part, part.outerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"/g, ""));
  if ("parts" in part.dataset) [...part.children].forEach(remember);
}

function sameSides(old, fresh) {
  return fresh?.elements.sides?.value === old.elements.sides.value;
}

// Gives the element that stays in the page for this part, or nothing.
function mend(old, fresh) {
  if ("parts" in old.dataset) {
    patch(old, fresh ? [...fresh.children] : []);
    return fresh || old.children.length ? old : null;
  }
  if (isTypedIn(old)) {
    if (!sameSides(old, fresh) && old.querySelector(".desk-error").hidden) say(old, desk.dataset.overtaken);
    sent.delete(old);
    return old;
  }
  // The finder is never out of date, and may hold half a name.
  return fresh && (sent.get(old) === sent.get(fresh) || old.querySelector("#find")) ? old : fresh;
}

function patch(parent, freshParts) {
  const fresh = new Map(freshParts.map((part) => [part.id, part]));
  for (const old of [...parent.children]) {
    const kept = mend(old, fresh.get(old.id));
    if (!kept) old.remove();
    else if (kept !== old) old.replaceWith(kept);
    if (fresh.has(old.id)) fresh.set(old.id, kept);
  }
  // Moving an element takes the focus from it, so those already in order are left alone.
  let previous = null;
  for (const part of fresh.values()) {
    const inOrder = part.parentNode === parent
      && (!previous || previous.compareDocumentPosition(part) & Node.DOCUMENT_POSITION_FOLLOWING);
    if (!inOrder) previous ? previous.after(part) : parent.prepend(part);
    previous = part;
  }
}

function show(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("live");
  const focused = document.activeElement;
  remember(fresh);
  patch(live, [...fresh.children]);
  seen = fresh.dataset.fingerprint;
  if (document.activeElement !== focused && focused.id) document.getElementById(focused.id)?.focus();
}

// With `whole`, the server answers even if nothing has happened, as a new search needs.
async function refresh({ whole = false } = {}) {
  const turn = ++latest;
  const notice = document.getElementById("connection");
  if (whole) seen = "nothing";
  try {
    const answer = await fetch(location.href, {
      headers: { "Desk-Seen": seen },
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    if (!answer.ok || answer.redirected) throw new Error(answer.statusText);
    const html = await answer.text();
    if (html && turn === latest) show(html);
    notice.hidden = true;
  } catch {
    notice.textContent = desk.dataset.offline;
    notice.hidden = false;
  }
}

let asking = 0;

// As `refresh`, with the poll held back so that it cannot overtake this answer.
export async function refreshNow() {
  asking += 1;
  await refresh({ whole: true });
  asking -= 1;
}

async function poll() {
  if (!document.hidden && !asking) await refresh();
  setTimeout(poll, POLL_MS);
}

remember(live);
setTimeout(poll, POLL_MS);
