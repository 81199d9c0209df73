// The running score at the top of the page, and the sheet of hands below.

import { el, format, spoken } from "../table/dom.js";
import { bagCount, number, signed } from "../table/words.js";
import { currentGame } from "./draft.js";
import { gameAt, isPlayed, rowsOf, same } from "./games.js";
import { handName, linePhrases } from "./words.js";

export function board(store) {
  const { sides, inputs, rules, you, scored, match, result } = store.card;
  // The desk typed another result, and these hands are not what counts.
  const setAside = result && !result.as_written;
  const { totals, winner, hands } = scored.at(-1);
  const tile = ({ name }, side) => {
    const { score, display_score, bags } = totals[side];
    const limit = inputs.bag_limit;
    const wins = scored.filter((game) => game.winner === side).length;
    const facts = [
      inputs.counts_bags && (limit ? format(gettext("%(bags)s of %(limit)s bags"), { bags, limit }) : bagCount(bags)),
      ...setCounts(inputs, hands, side),
      winner === null && rules.target > score && format(gettext("%(n)s to go"), { n: rules.target - score }),
      match.best_of > 1 && format(ngettext("%(wins)s game won", "%(wins)s games won", wins), { wins }),
    ];
    return el(
      "li",
      { class: you.side === side ? "ours" : null },
      el("span", { class: "board-name" }, name, you.side === side && spoken(gettext(" (your side)"))),
      !setAside && el("strong", { id: `score-${side}` }, number(display_score)),
      !setAside && facts.filter(Boolean).map((fact) => el("span", { class: "board-fact" }, fact)),
    );
  };
  return el("ul", { class: `board sides-${sides.length}`, "aria-label": gettext("The score") }, sides.map(tile));
}

// Only where sets can lose the game.
function setCounts({ sets_in_total: inTotal, sets_in_a_row: inARow }, hands, side) {
  const sets = hands.map((hand) => hand[side].set);
  const running = sets.length - 1 - sets.lastIndexOf(false);
  return [
    inTotal && format(gettext("%(n)s of %(limit)s sets"), { n: sets.filter(Boolean).length, limit: inTotal }),
    inARow && format(gettext("%(n)s of %(limit)s sets in a row"), { n: running, limit: inARow }),
  ];
}

export function sheet(page) {
  const games = [...Array(currentGame(page.store) + 1).keys()].reverse();
  return games.map((game) => gameSheet(page, game));
}

function gameSheet(page, index) {
  const { card, games } = page.store;
  const game = gameAt(games, index);
  const rows = rowsOf(game);
  if (!rows.length) return null;
  const sent = rowsOf(gameAt(card.games, index));
  const scored = card.scored[index];

  const cell = (line, result) =>
    el(
      "td",
      {},
      result && el("strong", { class: result.points < 0 ? "lost" : null }, signed(result.points)),
      linePhrases(card.inputs, line).map((phrase) => el("span", {}, phrase)),
      result && el("span", { class: "so-far" }, format(gettext("Total %(score)s"), { score: number(result.score) })),
    );
  const row = (lines, hand) => {
    const isSent = same(lines, sent[hand]);
    const results = isSent ? scored.hands[hand] : null;
    const name = handName(card, index, hand);
    const mend = { id: `mend-${index}-${hand}`, type: "button", class: "button quiet", "aria-label": format(gettext("Mend: %(name)s"), { name }) };
    return el(
      "tbody",
      { class: isSent ? null : "unsent" },
      el(
        "tr",
        {},
        el(
          "th",
          { colspan: card.sides.length, scope: "rowgroup" },
          el(
            "div",
            {},
            format(gettext("Hand %(n)s"), { n: hand + 1 }),
            !isSent && el("span", { class: "badge accent" }, gettext("Not sent yet")),
            isSent && !isPlayed(lines) && el("span", { class: "badge good" }, gettext("In play")),
            game.time_up === hand + 1 && el("span", { class: "badge bad" }, gettext("Time up")),
            page.mayWrite && isPlayed(lines) && el("button", { ...mend, onclick: () => page.mend({ game: index, hand }) }, gettext("Mend")),
          ),
        ),
      ),
      el("tr", {}, lines.map((line, side) => cell(line, results?.[side]))),
    );
  };
  const several = card.match.best_of > 1 || card.scored.length > 1;
  const won = card.sides[scored?.winner];
  return el(
    "section",
    { class: `panel sheet sides-${card.sides.length}` },
    el("h2", {}, several ? format(gettext("Game %(n)s"), { n: index + 1 }) : gettext("The hands")),
    several && won && el("p", {}, format(gettext("%(name)s won it."), won)),
    el("table", {}, el("thead", {}, el("tr", {}, card.sides.map(({ name }) => el("th", { scope: "col" }, name)))), rows.map(row).reverse()),
  );
}

/** How the points of the hand just played were made. */
export function lastHand(store) {
  const { card } = store;
  const game = card.games.length - 1;
  const results = card.scored[game]?.hands.at(-1);
  if (!results || store.unsent || card.games[game].bids) return null;
  const reasons = (lines) => lines.map((line) => `${line.text} (${signed(line.points)})`).join(", ");
  return el(
    "section",
    { class: "panel last-hand" },
    el("h2", {}, format(gettext("%(hand)s: the points"), { hand: handName(card, game, card.scored[game].hands.length - 1) })),
    results.map((result, side) =>
      el("p", {}, el("strong", {}, `${card.sides[side].name} ${signed(result.points)}`), el("span", { class: "muted" }, reasons(result.lines))),
    ),
  );
}
