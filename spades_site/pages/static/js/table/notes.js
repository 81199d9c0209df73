// What has been said and shown this hand that has no place on a seat: calls, answers, known cards.

import { cardChip } from "./cards.js";
import { byId, el, fill, format } from "./dom.js";
import { CALLS, seatName } from "./words.js";

function subject(action) {
  if (action.type === "call") return CALLS[action.call].name;
  if (action.type === "blind") return format(gettext("Blind %(contract)s"), { contract: action.bid });
  return action.about === "aces" ? CALLS.aces.name : gettext("A new deal");
}

function question(view, { seat, action, answer }) {
  const parts = { name: seatName(view, seat), subject: subject(action) };
  if (answer === null) return format(gettext("%(name)s asks: %(subject)s?"), parts);
  const text = answer ? gettext("%(name)s asked: %(subject)s? Yes.") : gettext("%(name)s asked: %(subject)s? No.");
  return format(text, parts);
}

function beforePlay(view, cards) {
  return [
    view.bids_itself && gettext("This hand bids itself: every trick scores."),
    view.misdeal_by !== null &&
      format(gettext("%(name)s called a misdeal, so this is a new deal."), { name: seatName(view, view.misdeal_by) }),
    view.phase === "draw" && format(ngettext("%(n)s card in the stock", "%(n)s cards in the stock", view.stock), { n: view.stock }),
    ...view.questions.slice(-1).map((asked) => question(view, asked)),
    ...view.cut_given.map(({ seat, card }) =>
      cards(format(gettext("%(name)s got"), { name: seatName(view, seat) }), [card]),
    ),
    cards(gettext("You passed"), view.passed),
    cards(gettext("You got"), view.received),
    view.order.length === 2
      ? cards(gettext("Your last discard"), view.discarded.slice(-1))
      : cards(gettext("You discarded"), view.discarded),
  ];
}

export function showNotes(view) {
  const cards = (label, list) => list.length > 0 && [label, list.map((card) => cardChip(card, view))];
  const notes = [
    view.claimed_by !== null && format(gettext("%(name)s claims the rest."), { name: seatName(view, view.claimed_by) }),
    ...view.conceded.map((side) => format(gettext("%(name)s conceded."), { name: view.side_names[side] })),
    view.time_up && gettext("Time is up: this is the last hand."),
    view.cancel_card && cards(gettext("Cancels a bag"), [view.cancel_card]),
    ...view.calls.map(({ seat, call }) =>
      format(gettext("%(name)s called %(call)s"), { name: seatName(view, seat), call: CALLS[call].name }),
    ),
    ...(view.tricks.length ? [] : beforePlay(view, cards)),
  ];
  const list = byId("notes");
  const items = notes.filter(Boolean).map((note) => el("li", {}, note));
  // The list is read aloud when it changes, so it is left alone when it has not.
  if (items.map((item) => item.outerHTML).join("") !== list.innerHTML) fill(list, items);
}
