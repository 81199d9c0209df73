// What is always in view: each side's score, bags and contract, and the state of the hand.

import { byId, el, fill, format, spoken, svg } from "./dom.js";
import { bagCount, number } from "./words.js";

function progress(view, side) {
  const seats = view.order.filter((seat) => view.sides[seat] === side);
  const contract = view.contracts[side];
  // A lone player's plate already shows this.
  if (seats.length < 2 || !contract) return null;
  const won = seats.reduce((sum, seat) => sum + view.tricks_won[seat], 0);
  let text = view.blind[side] ? gettext("Blind %(contract)s") : gettext("Bid %(contract)s");
  if (view.phase === "play") {
    text = view.blind[side] ? gettext("%(won)s of blind %(contract)s") : gettext("%(won)s of %(contract)s");
  }
  return el("span", { class: "progress" }, format(text, { won, contract }));
}

function sideScore(view, side) {
  const mine = view.seat !== null && view.sides[view.seat] === side;
  const name = view.side_names[side];
  return el(
    "li",
    { class: `side-${side}${mine ? " mine" : ""}` },
    el("span", { class: "name", title: name }, name, mine && spoken(gettext("(your side)"))),
    el("b", { class: "score" }, number(view.display_scores[side])),
    el("span", { class: "bags" }, bagCount(view.scores[side].bags)),
    progress(view, side),
  );
}

const gameClock = (view) =>
  view.time_limit && [" · ", spoken(gettext("Time left in the game:")), el("span", { role: "timer", "data-deadline": view.time_limit })];

export function showScoreboard(view) {
  fill(byId("scores"), view.scores.map((_, side) => sideScore(view, side)));
  const totals = { total: view.total_bid ?? 0, tricks: view.tricks_in_hand };
  fill(
    byId("facts"),
    el("li", {}, format(gettext("Hand %(n)s"), { n: view.hand_number }), gameClock(view)),
    el("li", {}, view.bids_itself ? gettext("No bids") : format(gettext("%(total)s of %(tricks)s bid"), totals)),
    el(
      "li",
      { class: view.spades_broken ? "broken" : null },
      svg("svg", { "aria-hidden": "true" }, svg("use", { href: "#suit-S" })),
      view.spades_broken ? gettext("Spades broken") : gettext("Spades not broken"),
    ),
  );
}
