// The line of text beside the player's seat, and the running commentary for screen readers.

import { byId, el, format } from "./dom.js";
import { playText } from "./trick.js";
import { announcementText, bidName, seatName, trickTaken } from "./words.js";

const REMARK_MS = 4000;
const KEPT_LINES = 12;

const line = byId("prompt");
let prompt = "";
let remarkTimer;

function restore() {
  clearTimeout(remarkTimer);
  line.textContent = prompt;
  line.classList.remove("refusal");
}

export function say(text) {
  const log = byId("commentary");
  log.append(el("p", {}, text));
  if (log.children.length > KEPT_LINES) log.firstChild.remove();
}

/** Puts a card's name, or the reason for a refusal, in the prompt's place for a moment. */
export function remark(text, isRefusal = false) {
  restore();
  line.textContent = text;
  line.classList.toggle("refusal", isRefusal);
  remarkTimer = setTimeout(restore, REMARK_MS);
  if (isRefusal) say(text);
}

export function showPrompt(view, panelIsOpen) {
  const mine = view.legal.length > 0;
  const isRoutine = view.phase === "bid" || view.phase === "play";
  let text = view.taker == null ? view.prompt : trickTaken(view, view.taker);
  if (panelIsOpen) text = gettext("Your turn.");
  else if (isRoutine && view.turn !== null && view.turn !== view.seat) {
    text = format(gettext("Waiting for %(name)s…"), { name: seatName(view, view.turn) });
  }
  if (view.sending) text = gettext("Sending…");
  if (view.status === "paused") text = "";
  line.classList.toggle("my-turn", mine);
  line.classList.toggle("sending", Boolean(view.sending));
  if (text === prompt && line.matches(".refusal")) return;
  prompt = text;
  restore();
}

export function narrate({ kind, seat, card, frame: view }) {
  if (kind === "deal") say(format(gettext("Hand %(n)s is dealt."), { n: view.hand_number }));
  if (kind === "play") say(playText(view, { seat, card }));
  if (kind === "play" && view.taker !== null) say(trickTaken(view, view.taker));
  if (kind === "bid") {
    const bid = view.bids[seat] === null ? announcementText(view.announcements[seat]) : bidName(view.bids[seat]);
    say(format(gettext("%(name)s bids %(bid)s."), { name: seatName(view, seat), bid }));
  }
}
