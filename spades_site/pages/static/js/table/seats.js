// Who sits where, and each seat's plate: name, tricks against the bid, dealer's mark and turn.

import { cardBack } from "./cards.js";
import { byId, el, fill, format, icon, setVariables, spoken } from "./dom.js";
import { announcementText, bidName, seatName, trickCount } from "./words.js";

// Clockwise from the viewer, by the number of seats.
const PLACES = {
  2: ["bottom", "top"],
  3: ["bottom", "left", "right"],
  4: ["bottom", "left", "top", "right"],
  6: ["bottom", "lower-left", "upper-left", "top", "upper-right", "lower-right"],
};

export function placeOf(view, seat, order = view.order) {
  const steps = order.indexOf(seat) - order.indexOf(view.seat ?? 0);
  return PLACES[order.length][(steps + order.length) % order.length];
}

export const seatBox = (seat) => document.querySelector(`.seat[data-seat="${seat}"]`).getBoundingClientRect();

function tally(view, seat) {
  const bid = view.bids[seat];
  const won = view.tricks_won[seat];
  if (view.phase !== "play" && view.phase !== "over") {
    if (bid !== null) {
      const text = typeof bid === "number" ? format(gettext("Bid %(bid)s"), { bid }) : bidName(bid);
      return el("span", { class: "said" }, text);
    }
    const announcement = view.announcements[seat];
    if (announcement) return el("span", { class: "said" }, announcementText(announcement));
    return el("span", { class: "silent", "aria-hidden": "true" }, "–");
  }
  const defendsDummy = view.contracts[view.sides[seat]] === null;
  if (bid === null || defendsDummy) return el("span", { class: "count" }, trickCount(won));
  const nil = typeof bid === "string";
  const mood = nil ? won > 0 && "failed" : won >= bid && "made";
  return [
    el("span", { class: `count ${mood || ""}`, "aria-hidden": "true" }, el("b", {}, won), ` / ${bidName(bid)}`),
    spoken(format(gettext("%(tricks)s taken, bid %(bid)s."), { tricks: trickCount(won), bid: bidName(bid) })),
  ];
}

function heldCards(view, seat) {
  if (seat === view.seat || view.exposed.some((hand) => hand.seat === seat)) return null;
  const count = view.cards_left[seat];
  const backs = Array.from({ length: count }, (_, i) => setVariables(cardBack(), { from: i - (count - 1) / 2 }));
  return el("span", { class: "held" }, backs);
}

function plate(view, seat) {
  const person = view.seats[seat];
  const name = seatName(view, seat);
  const byBot = person?.bot || person?.stand_in;
  const onTurn = view.status === "playing" && seat === view.turn;
  const partner = view.seat !== null && seat !== view.seat && view.sides[seat] === view.sides[view.seat];
  const lit = onTurn || seat === view.taker;
  return el(
    "div",
    {
      class: `seat at-${placeOf(view, seat)} side-${view.sides[seat]}${lit ? " on-turn" : ""}`,
      "data-seat": seat,
      role: "group",
      "aria-label": name,
    },
    heldCards(view, seat),
    el(
      "div",
      { class: "plate" },
      el("span", { class: "avatar", "aria-hidden": "true" }, byBot ? icon("bot") : [...name][0]),
      el("span", { class: "name", title: name }, byBot && icon("bot"), el("span", {}, name)),
      el("span", { class: "tally" }, tally(view, seat)),
      partner && spoken(gettext("Your partner.")),
      byBot && spoken(person.stand_in ? gettext("A bot is standing in.") : gettext("A bot.")),
      onTurn && spoken(gettext("On turn.")),
      seat === view.dealer &&
        el("span", { class: "dealer", role: "img", title: gettext("Dealer"), "aria-label": gettext("Dealer") }, pgettext("dealer's mark", "D")),
      onTurn && view.deadline && el("span", { class: "clock", role: "timer", "data-deadline": view.deadline }),
    ),
  );
}

export function showSeats(view) {
  const bottom = view.seat ?? 0;
  fill(byId("seats"), view.order.filter((seat) => seat !== bottom).map((seat) => plate(view, seat)));
  fill(byId("my-seat"), plate(view, bottom));
}
