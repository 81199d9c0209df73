// Looking back: the last trick, how a hand's points were made, the score sheet and the game's end.

import { cardChip, cardPicture } from "./cards.js";
import { byId, el, fill, format } from "./dom.js";
import { bagCount, number, seatName, signed, trickTaken } from "./words.js";

const points = (tag, n) => el(tag, { class: n < 0 ? "points lost" : "points" }, signed(n));

function sideSummary(view, result, side) {
  const line = ({ text, points: n }) => el("li", {}, el("span", {}, text), points("span", n));
  return el(
    "section",
    { class: `side-summary side-${side}` },
    el("h3", {}, el("span", {}, view.side_names[side], result.set && el("span", { class: "badge bad" }, gettext("Set"))), points("span", result.points)),
    el("ul", {}, result.lines.map(line)),
    el("p", {}, el("span", {}, format(gettext("Score, with %(bags)s"), { bags: bagCount(result.bags) })), el("b", {}, number(view.display_scores[side]))),
  );
}

function handSummary(view) {
  const { summary, widow } = view.previous;
  return [
    el("div", { class: "summaries" }, summary.map((result, side) => sideSummary(view, result, side))),
    widow.length > 0 && el("p", { class: "widow" }, gettext("Set aside"), widow.map((card) => cardChip(card, view))),
  ];
}

const handTitle = (view) => format(gettext("How hand %(n)s was scored"), { n: view.previous.number });

function bidAndTook({ contract, nils, tricks }) {
  const bids = [...(contract || (contract === 0 && !nils) ? [contract] : []), ...Array(nils).fill(gettext("nil"))];
  return format(bids.length ? gettext("bid %(bids)s, took %(tricks)s") : gettext("took %(tricks)s"), { bids: bids.join(" + "), tricks });
}

export function scoreSheet(view) {
  const cell = (result) =>
    el(
      "td",
      { class: "num" },
      el("b", {}, number(result.score)),
      el("small", {}, points("span", result.points), " · ", bagCount(result.bags)),
      el("small", {}, bidAndTook(result)),
    );
  const names = view.side_names.map((name) => el("th", { scope: "col", class: "num" }, name));
  return el(
    "div",
    { class: "table-scroll", tabindex: 0, role: "region", "aria-label": gettext("Score sheet") },
    el(
      "table",
      { class: "data sheet" },
      el("thead", {}, el("tr", {}, el("th", { scope: "col" }, gettext("Hand")), names)),
      el("tbody", {}, view.history.map((hand, i) => el("tr", {}, el("th", { scope: "row" }, i + 1), hand.map(cell)))),
    ),
  );
}

export function showSummary(view, isLastHand) {
  byId("summary-done").textContent = isLastHand ? gettext("See the result") : gettext("Next hand");
  byId("summary-title").textContent = handTitle(view);
  fill(byId("summary-body"), handSummary(view));
}

export function showSheet(view) {
  fill(
    byId("sheet-body"),
    view.previous
      ? [scoreSheet(view), el("h3", {}, handTitle(view)), handSummary(view)]
      : el("p", { class: "empty" }, gettext("The scores are written here after each hand.")),
  );
}

export function showLastTrick(view) {
  const trick = view.tricks?.at(-1) ?? view.previous?.tricks.at(-1);
  const figure = ({ seat, card }) =>
    el("li", { class: seat === trick.winner ? "winning" : null }, cardPicture(card, view), el("span", {}, seatName(view, seat)));
  fill(
    byId("last-trick-body"),
    trick
      ? [el("ol", { class: "last-trick" }, trick.plays.map(figure)), el("p", {}, trickTaken(view, trick.winner))]
      : el("p", { class: "empty" }, gettext("Once a trick has been taken, you can look at it again here.")),
  );
}

export const iWon = (view) => view.seat !== null && view.winner === view.seats[view.seat].side;

export function verdict(view) {
  if (view.status === "abandoned") return gettext("This game was called off");
  if (view.winner === "draw") return gettext("The game is drawn");
  if (iWon(view)) return gettext("You win!");
  return format(gettext("The game goes to %(name)s"), { name: view.side_names[view.winner] });
}

export function showEnding(view) {
  const scores = view.display_scores ?? [];
  const place = (side) =>
    el("li", { class: `side-${side}${side === view.winner ? " winner" : ""}` }, el("span", {}, view.side_names[side]), el("b", {}, number(scores[side])));
  const byMerit = (a, b) => (b === view.winner) - (a === view.winner) || scores[b] - scores[a];
  const sides = [...scores.keys()].sort(view.places ? (a, b) => view.places[a] - view.places[b] : byMerit);
  byId("replay").hidden = view.status !== "finished";
  byId("ending-title").textContent = verdict(view);
  byId("ending-reason").textContent = view.end_reason ?? "";
  fill(byId("ending-scores"), sides.map(place));
}
