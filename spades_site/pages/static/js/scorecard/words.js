// A hand's lines in words.

import { format } from "../table/dom.js";
import { bidName } from "../table/words.js";
import { listed } from "./draft.js";

export function bidText(inputs, line) {
  const calls = inputs.calls.filter((call) => call.name in (line.calls ?? {})).map((call) => call.label);
  let bids = listed(line.bids).map(bidName).join(" + ");
  if (line.blind) bids = format(gettext("%(bids)s blind"), { bids });
  return [bids, ...calls, line.declarer && gettext("with the dummy")].filter(Boolean).join(", ");
}

export function remarks(inputs, line) {
  const broken = inputs.calls.filter((call) => line.calls?.[call.name] === false);
  return [
    ...broken.map((call) => format(gettext("%(label)s not made"), call)),
    line.cancel_card && gettext("Cancel card"),
    line.high_spade_run && format(gettext("Run of %(high_spade_run)s"), line),
    line.renege && gettext("Renege"),
    line.penalty_points && format(gettext("Penalty: %(penalty_points)s points"), line),
    line.penalty_tricks && format(ngettext("Penalty: %(penalty_tricks)s book", "Penalty: %(penalty_tricks)s books", line.penalty_tricks), line),
    line.points != null && format(gettext("%(points)s points: %(reason)s"), { reason: "", ...line }),
  ].filter(Boolean);
}

/** One phrase for the bids, one for the books, and one for each remark. */
export function linePhrases(inputs, line) {
  const bids = bidText(inputs, line);
  const books = listed(line.tricks).join(" + ");
  return [
    bids && format(gettext("Bid %(bids)s"), { bids }),
    books && format(gettext("Took %(books)s"), { books }),
    ...remarks(inputs, line),
  ].filter(Boolean);
}

export function handName(card, game, hand) {
  const facts = { game: game + 1, hand: hand + 1 };
  const several = card.match.best_of > 1 || game > 0;
  return format(several ? gettext("Game %(game)s, hand %(hand)s") : gettext("Hand %(hand)s"), facts);
}

export const playerName = (side, index) => side.players[index] ?? gettext("Stand-in");
