// The two aids of a practice game: a hint with its reason, and a tracker of the cards that are gone.

import { labelOf } from "./action-labels.js";
import { SUITS, cardChip, suitOf } from "./cards.js";
import { byId, el, fill, format } from "./dom.js";
import { announcementText, bidName, seatName } from "./words.js";

const ADVICE = {
  play: () => gettext("Play"),
  pass: () => gettext("Pass"),
  discard: () => gettext("Discard"),
  bid: ({ bid }) => format(gettext("Bid %(bid)s"), { bid: bidName(bid) }),
  blind: ({ bid }) => format(gettext("Blind %(contract)s"), { contract: bid }),
  raise: (action) => format(gettext("Raise to %(to)s"), action),
  announce: (action) => format(gettext("Say “%(words)s”"), { words: announcementText(action) }),
};

function advice(action, view) {
  const cards = action.cards ?? (action.card ? [action.card] : []);
  const text = ADVICE[action.type]?.(action) ?? labelOf(action, view).text;
  return el("p", { class: "advice" }, text, cards.map((card) => cardChip(card, view)));
}

export async function showHint(view, send) {
  const body = fill(byId("hint-body"), el("p", { class: "muted" }, gettext("Thinking…")));
  const answer = await fetch(`/api/v1/games/${view.id}/hint/`)
    .then((response) => response.json())
    .catch(() => ({ detail: gettext("The server did not answer. Try again in a moment.") }));
  if (!answer.action) return fill(body, el("p", { class: "notice error" }, answer.detail));
  const follow = { type: "button", class: "button primary wide", "data-closes": true, onclick: () => send(answer.action) };
  return fill(body, advice(answer.action, view), el("p", {}, answer.reason), el("button", follow, gettext("Do that")));
}

function shownOut(view, suit, tricks) {
  const seats = tricks
    .filter((plays) => plays.length && suitOf(plays[0].card, view) === suit)
    .flatMap((plays) => plays.filter(({ card }) => suitOf(card, view) !== suit).map(({ seat }) => seat));
  return [...new Set(seats)].filter((seat) => seat !== view.seat).map((seat) => seatName(view, seat));
}

export function showTracker(view) {
  const tricks = [...view.tricks.map((trick) => trick.plays), view.trick];
  const seen = [...tricks.flat().map((play) => play.card), ...(view.hand ?? []), ...view.discarded];
  const copies = view.order.length === 6 ? 2 : 1;
  const unseen = (card) => Array(Math.max(0, copies - seen.filter((each) => each === card).length)).fill(card);
  const suitRow = ([suit, cards]) => {
    const out = cards.flatMap(unseen);
    const names = shownOut(view, suit, tricks).join(", ");
    return el(
      "section",
      { class: "tracked" },
      el("h3", {}, format(gettext("%(suit)s: %(n)s out"), { suit: SUITS[suit], n: out.length })),
      out.length > 0 && el("p", { class: "chips" }, out.map((card) => cardChip(card, view))),
      names && el("p", { class: "muted small" }, format(gettext("None left: %(names)s"), { names })),
    );
  };
  const lede = el("p", { class: "muted small" }, gettext("The cards that have not been played and are not in your hand."));
  fill(byId("tracker-body"), lede, Object.entries(view.ranks).map(suitRow));
}
