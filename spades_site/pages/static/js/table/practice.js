// The two aids of a practice game: a hint with its reason, and a tracker of the cards that are gone.

import { actionWords } from "./action-labels.js";
import { SUITS, cardChip, suitOf } from "./cards.js";
import { byId, el, fill, format } from "./dom.js";
import { seatName } from "./words.js";

const POLL_MS = 500;
const MOST_POLLS = 60;

let asking = 0;

/** The server answers 202 until a worker has the hint. Null if nobody is waiting for it any more. */
async function fetchHint(view) {
  const mine = ++asking;
  for (let polls = 0; polls < MOST_POLLS; polls++) {
    const response = await fetch(`/api/v1/games/${view.id}/hint/`);
    if (mine !== asking) return null;
    if (response.status !== 202) return response.json();
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    if (!byId("hint").open) return null;
  }
  return { detail: gettext("The bots are too busy for a hint. Try again in a moment.") };
}

export async function showHint(view, send) {
  const body = fill(byId("hint-body"), el("p", { class: "muted" }, gettext("Thinking…")));
  const answer = await fetchHint(view).catch(() => ({ detail: gettext("The server did not answer. Try again in a moment.") }));
  if (!answer) return null;
  if (!answer.action) return fill(body, el("p", { class: "notice error" }, answer.detail));
  const follow = { type: "button", class: "button primary wide", "data-closes": true, onclick: () => send(answer.action) };
  const source = answer.level === "expert" ? gettext("The expert bot worked this out from what you can see.") : gettext("This is the standard bot’s rule of thumb.");
  return fill(
    body,
    el("p", { class: "advice" }, actionWords(answer.action, view)),
    el("p", {}, answer.reason),
    view.legal.length > 1 && el("p", { class: "muted small" }, source),
    el("button", follow, gettext("Do that")),
  );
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
