// The middle of the table: the trick in progress, or the cards being shared out before play.

import { cardBack, cardName, cardPicture } from "./cards.js";
import { byId, el, fill, format } from "./dom.js";
import { flyAway, flyIn } from "./motion.js";
import { placeOf, seatBox } from "./seats.js";
import { seatName } from "./words.js";

const area = byId("trick");
const lying = new Map();

export const playText = (view, { seat, card }) =>
  format(gettext("%(name)s: %(card)s"), { name: seatName(view, seat), card: cardName(card, view) });

function showPile(view) {
  const cut = view.phase === "french_cut" && !view.legal.length;
  const stock = view.phase === "draw" && !view.legal.length;
  fill(byId("pile"), cut && view.cut_cards.map((card) => cardPicture(card, view)), stock && cardBack());
}

/** `origin` is where the card of a "play" step comes from, when that is a hand lying face up. */
export function showTrick({ kind, seat, frame: view }, origin) {
  const keyOf = (play) => `${play.seat} ${play.card}`;
  area.dataset.seats = view.order.length;
  const wanted = new Set(view.trick.map(keyOf));
  for (const [key, slot] of lying) {
    if (wanted.has(key)) continue;
    lying.delete(key);
    if (kind === "collect") flyAway(slot, seatBox(seat));
    else slot.remove();
  }
  for (const play of view.trick) {
    let slot = lying.get(keyOf(play));
    if (!slot) {
      slot = el("div", { class: `slot at-${placeOf(view, play.seat)}` }, cardPicture(play.card, view, playText(view, play)));
      lying.set(keyOf(play), slot);
      area.append(slot);
      if (kind === "play") flyIn(slot, origin ?? seatBox(play.seat));
    }
    slot.classList.toggle("winning", play.seat === view.taker);
  }
  showPile(view);
}
