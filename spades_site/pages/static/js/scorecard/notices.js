// What is said around the scorecard: the connection, what other phones did, the time, and help.

import { el, format } from "../table/dom.js";
import { number } from "../table/words.js";
import { button, notice } from "./controls.js";
import { currentGame } from "./draft.js";
import { gameAt, withGameEnded, withTimeUp } from "./games.js";

export function connection({ store, saving }) {
  const waiting = store.unsent && !store.refusal && !store.clashes.length && !saving;
  if (waiting) return gettext("Not sent yet. It is safe on this phone, and will go by itself, so play on. The score catches up then.");
  return store.online ? "" : gettext("No connection. You can still write: it is kept on this phone.");
}

export function notices(page) {
  const { match, report } = page.store.card;
  return [
    refused(page),
    news(page),
    gameWon(page),
    match.status === "disputed" && !report.as_written &&
      notice("warning", format(gettext("The desk has a disputed result: %(summary)s."), report)),
    timeUp(page),
  ];
}

function refused(page) {
  const { store } = page;
  if (!store.refusal || page.saving) return null;
  const discard = () => {
    if (!confirm(gettext("Throw away everything marked “Not sent yet”?"))) return;
    store.discard();
    page.closeDraft();
  };
  const { ended } = store.refusal;
  return notice(
    "error",
    el("p", {}, el("strong", {}, gettext("What this phone wrote was not accepted.")), " ", store.refusal.detail),
    page.mayWrite && (ended ? waysToEnd(page, ended) : el("p", {}, gettext("Mend the hand below, and it will be sent again."))),
    button("discard", gettext("Throw away what is not sent"), discard, "danger"),
  );
}

function waysToEnd(page, ended) {
  const end = (carryOver) => () => {
    page.store.write(withGameEnded(page.store.games, ended, carryOver));
    page.closeDraft();
  };
  const facts = { next: ended.game + 2, last: ended.hands };
  return [
    ended.next_game && button("carry-over", format(gettext("Start game %(next)s with the rest"), facts), end(true), "primary"),
    button("cut-short", format(gettext("Rub out what follows hand %(last)s"), facts), end(false), ended.next_game ? "" : "primary"),
    el("p", {}, gettext("If the game was not over, mend the hand that is wrong below.")),
  ];
}

// The score at the top has just gone back to nothing, and this says why.
function gameWon({ store }) {
  const { scored, sides, games, result } = store.card;
  const n = scored.length - 1;
  if (!n || result || store.unsent || gameAt(games, n).hands.length) return null;
  const { winner, totals } = scored[n - 1];
  const scores = totals.map((total) => total.display_score);
  if (!sides[winner]) return notice("success", format(gettext("Game %(n)s was drawn."), { n }));
  scores.unshift(...scores.splice(winner, 1));
  const facts = { n, name: sides[winner].name, scores: scores.map(number).join(gettext(" to ")) };
  return notice("success", format(gettext("%(name)s won game %(n)s, %(scores)s."), facts));
}

function news(page) {
  const { store } = page;
  const { notes, you, match } = store.card;
  const unread = notes.filter((note) => !note.yours && note.id > (store.kept.noted ?? 0));
  if (!unread.length || you.side === null || !match.open) return null;
  const read = () => {
    store.keep({ noted: notes[0].id });
    page.show();
  };
  return notice("warning", unread.map((note) => el("p", {}, note.text)), button("noted", gettext("OK"), read));
}

function timeUp(page) {
  const { store } = page;
  if (!page.mayWrite || store.card.outcome || store.card.result || store.clashes.length) return null;
  const index = currentGame(store);
  const game = gameAt(store.games, index);
  if (game.time_up) return notice("warning", gettext("Time is up, so this is the last hand."));
  if (!page.timeIsUp) return null;
  const endWith = (hand) => () => {
    const { draft } = store.kept;
    if (draft) store.keep({ draft: { ...draft, from: withTimeUp(draft.from, index, hand) } });
    store.write(withTimeUp(store.games, index, hand));
    page.show();
  };
  return notice(
    "error",
    button("last-hand", gettext("Time is up: this is the last hand"), endWith(game.hands.length + 1), "primary"),
    !game.bids && game.hands.length > 0 &&
      button("end-now", format(gettext("Hand %(n)s was the last"), { n: game.hands.length }), endWith(game.hands.length)),
  );
}

export function help(page) {
  const { rules, match, you, sides, director_called, notes } = page.store.card;
  const release = (side) => () => page.act("DELETE", `sides/${side}/`);
  return [
    match.open && !you.desk &&
      (director_called
        ? notice("success", gettext("The director has been called. Leave the cards as they are."))
        : button("director", gettext("Call the director"), () => page.act("POST", "call/", {}, { beside: "help" }), "danger")),
    page.refused?.beside === "help" && notice("error", page.refused.detail),
    el(
      "section",
      { class: "panel" },
      el("h2", {}, gettext("What wins")),
      match.best_of > 1 && el("p", {}, format(gettext("The match is the best of %(best_of)s games. In each:"), match)),
      el("p", {}, rules.to_win.join(" ")),
      el("p", { class: "muted" }, rules.headline),
    ),
    you.desk && notes.length > 0 &&
      el("section", { class: "panel" }, el("h2", {}, gettext("Latest changes")), el("ul", {}, notes.map((note) => el("li", {}, note.text)))),
    match.open &&
      sides.map(({ name, phones }, side) =>
        you.desk
          ? phones > 0 && button(`release-${side}`, format(gettext("Release %(name)s from its phones"), { name }), release(side))
          : side === you.side && button("leave", format(gettext("We are not %(name)s"), { name }), release(side), "quiet"),
      ),
  ];
}
