// One moment of a hand: every seat's cards face up, around the trick.

import { cardChip, cardName, cardPicture, suitOf } from "../table/cards.js";
import { el, format } from "../table/dom.js";
import { placeOf } from "../table/seats.js";
import { bidName } from "../table/words.js";

function seatPanel(view, moment, seat, place, advised) {
  const suits = Object.keys(view.ranks).map((suit) => moment.cards[seat].filter((card) => suitOf(card, view) === suit));
  const [bid, contract] = [moment.bids[seat], moment.contracts[moment.sides[seat]]];
  const facts = [
    bid !== null && format(gettext("bid %(bid)s"), { bid: bidName(bid) }),
    bid === null && contract > 0 && moment.bids.every((each) => typeof each !== "number") && format(gettext("side bid %(contract)s"), { contract }),
    format(gettext("took %(tricks)s"), { tricks: moment.tricks_won[seat] }),
    seat === moment.dealer && gettext("dealer"),
  ];
  const chip = (card) => {
    const made = cardChip(card, view);
    made.classList.toggle("advised", card === advised);
    return made;
  };
  return el(
    "section",
    { class: `open-hand in-${place} side-${moment.sides[seat]}${seat === moment.seat ? " acting" : ""}`, "data-seat": seat },
    el("h3", {}, moment.names[seat]),
    el("p", { class: "standing" }, facts.filter(Boolean).join(" · ")),
    el("div", { class: "suits" }, suits.map((cards) => el("p", { class: "chips" }, cards.map(chip)))),
  );
}

/** `advised` is a card to mark, as the one that a review would have played. */
export function layout(view, moment, advised) {
  const place = (seat) => placeOf(view, seat, moment.order);
  const played = ({ seat, card }) =>
    el(
      "div",
      { class: `slot at-${place(seat)}${seat === moment.taker ? " winning" : ""}` },
      cardPicture(card, view, `${moment.names[seat]}: ${cardName(card, view)}`),
    );
  return [
    moment.order.map((seat) => seatPanel(view, moment, seat, place(seat), advised)),
    el("div", { class: "middle" }, el("div", { class: "trick", "data-seats": moment.order.length }, moment.trick.map(played))),
    moment.spare.length > 0 && el("p", { class: "spare chips" }, gettext("Set aside"), moment.spare.map((card) => cardChip(card, view))),
  ];
}
