// Keeps the desk current. Only the parts that changed are replaced, and never one being typed in.

const POLL_MS = 2000;
export const PATIENCE_MS = 20000;

const desk = document.getElementById("desk");
const live = document.getElementById("live");
// What the server sent for each part, since the page's own copy gains errors and the like.
const sent = new WeakMap();
let seen = live.dataset.fingerprint;
let asking = Promise.resolve();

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
    const said = old.querySelector(".desk-error").textContent;
    const { overtaken } = desk.dataset;
    if (!said || said === overtaken) say(old, sameSides(old, fresh) ? "" : overtaken);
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
  const badge = document.getElementById("tournament-status");
  badge.className = `desk-badge ${fresh.dataset.status}`;
  badge.textContent = fresh.dataset.statusName;
  if (document.activeElement !== focused && focused.id) document.getElementById(focused.id)?.focus();
}

async function ask(fingerprint) {
  const notice = document.getElementById("connection");
  try {
    const answer = await fetch(location.href, {
      headers: { "Desk-Seen": fingerprint },
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    if (!answer.ok || answer.redirected) throw new Error(answer.statusText);
    const html = await answer.text();
    if (html) show(html);
    notice.hidden = true;
  } catch {
    notice.textContent = desk.dataset.offline;
    notice.hidden = false;
  }
}

// One request at a time, so that an old answer never lands on a newer one.
const inTurn = (request) => (asking = asking.then(request));

// The server answers this even if nothing has happened, as a new search needs.
export const refresh = () => inTurn(() => ask("nothing"));

async function poll() {
  if (!document.hidden) await inTurn(() => ask(seen));
  setTimeout(poll, POLL_MS);
}

remember(live);
setTimeout(poll, POLL_MS);
