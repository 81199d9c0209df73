// Keeps the seats that want a substitute up to date, and leaves alone those that still do.

import { poll } from "./polling.js";

const list = document.getElementById("seat-offers");

function use(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  for (const offer of [...list.children]) if (!fresh.getElementById(offer.id)) offer.remove();
  for (const offer of [...fresh.body.children]) if (!document.getElementById(offer.id)) list.append(offer);
}

poll(list.dataset.source, { everyMs: 8000, use, wanted: () => !document.hidden });
