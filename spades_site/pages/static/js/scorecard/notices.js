// What is said around the scorecard: the connection, what other phones did, the time, and help.

import { el, format } from "../table/dom.js";
import { button, notice } from "./controls.js";
import { currentGame } from "./draft.js";
import { gameAt, withTimeUp } from "./games.js";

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
  return notice(
    "error",
    el("p", {}, el("strong", {}, gettext("What this phone wrote was not accepted.")), " ", store.refusal),
    page.mayWrite && el("p", {}, gettext("Mend the hand below, and it will be sent again.")),
    button("discard", gettext("Throw away what is not sent"), discard, "danger"),
  );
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
    el("section", { class: "panel" }, el("h2", {}, gettext("What wins")), el("p", {}, rules.to_win.join(" ")), el("p", { class: "muted" }, rules.headline)),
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
