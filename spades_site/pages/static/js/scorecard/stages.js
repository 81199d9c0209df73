// The one thing that the page asks for now: a side, a hand, a choice, or an answer to the result.

import { el, format } from "../table/dom.js";
import { button, notice, panel } from "./controls.js";
import { currentGame } from "./draft.js";
import { editor } from "./editor.js";
import { gameAt } from "./games.js";
import { handName, linePhrases } from "./words.js";

const verdict = (text) => el("p", { class: "verdict" }, text);
const line = (text) => text && el("p", {}, text);
const problem = (page) => page.problem && notice("error", page.problem);

export function stage(page) {
  const { store } = page;
  const { match, you, report, result, outcome, games, scored } = store.card;
  if (store.closed) return panel(gettext("This scorecard is closed"), line(store.closed));
  if (result && !you.desk) return finished(page);
  if (!match.open && !you.desk) return panel(gettext("Not at a table yet"), line(gettext("The scorecard opens when this match is called.")));
  if (you.side === null && !you.desk) return chooseSide(page);
  if (store.clashes.length) return clash(page);
  if (!page.mayWrite) return answer(page);
  if (page.saving || store.kept.draft) return editor(page);
  if (store.unsent) {
    const game = currentGame(store);
    const over = scored[game]?.winner != null && gameAt(store.games, game).hands.length >= gameAt(games, game).hands.length;
    return over ? panel(gettext("Not sent yet"), line(gettext("The result will show once your change has been sent."))) : editor(page);
  }
  if (result && (result.as_written || !outcome)) return finished(page);
  if (report && (report.as_written || match.status === "reported" || !games.length)) return answer(page);
  return outcome ? send(page) : editor(page);
}

function chooseSide(page) {
  const { sides, you } = page.store.card;
  const take = (side, if_held) => page.act("PUT", `sides/${side}/`, { if_held }, { side });
  if (page.refused?.code === "side_held") {
    const { side } = page.refused;
    return panel(
      gettext("That side has a phone"),
      line(page.problem),
      line(gettext("It will be told what you choose.")),
      button("share", gettext("Score on both phones"), () => take(side, "share"), "primary"),
      button("move", gettext("Move to this phone"), () => take(side, "move")),
      button("back", gettext("Go back"), () => page.show(), "quiet"),
    );
  }
  const option = ({ name, players, phones }, side) =>
    [null, side].includes(you.own_side) &&
    button(
      `side-${side}`,
      [
        format(gettext("We are %(name)s"), { name }),
        players.join(" & ") !== name && el("small", {}, players.join(" & ")),
        phones > 0 && el("small", {}, gettext("A phone is scoring for them")),
      ],
      () => take(side),
      phones ? "side-choice" : "side-choice primary",
    );
  const ended = {
    moved: gettext("Your side has moved to another phone. If that is wrong, take it back or call the director."),
    released: gettext("The desk has released your side from this phone."),
  }[you.ended];
  return panel(gettext("Which side are you?"), ended && notice("warning", ended), problem(page), sides.map(option));
}

function clash(page) {
  const { store } = page;
  const { card } = store;
  const hand = (lines) =>
    lines
      ? lines.map((each, side) => el("p", {}, el("strong", {}, card.sides[side].name), " ", linePhrases(card.inputs, each).join(". ")))
      : line(gettext("Rubbed out"));
  const version = (id, title, label, mine) =>
    el(
      "div",
      { class: "version stack" },
      el("h3", {}, title),
      store.clashes.map((each) =>
        each.times
          ? line(each.times[mine ? 0 : 1] ? format(gettext("Time ran out in hand %(n)s."), { n: each.times[mine ? 0 : 1] }) : gettext("Time has not run out."))
          : el("div", {}, el("p", { class: "eyebrow" }, handName(card, each.game, each.hand)), hand(mine ? each.mine : each.theirs)),
      ),
      button(id, label, () => {
        store.choose(mine);
        page.closeDraft();
      }),
    );
  return panel(
    gettext("Two phones differ"),
    line(gettext("Ask the table which is right.")),
    version("keep-theirs", gettext("The other phone wrote"), gettext("Keep theirs"), false),
    version("keep-mine", gettext("This phone wrote"), gettext("Keep mine"), true),
  );
}

function send(page) {
  const { you, outcome, scored, version, result } = page.store.card;
  const report = (later) => page.act("POST", "report/", { version, later });
  const label = !you.desk ? gettext("Send the result") : result ? gettext("Correct the result") : gettext("Confirm the result");
  return panel(
    gettext("That is the match"),
    verdict(outcome),
    line(scored.at(-1).end_reason),
    result && notice("warning", format(gettext("The result now standing is: %(summary)s."), result)),
    problem(page),
    page.refused?.code === "affects_later_matches"
      ? [
          button("void-later", gettext("Void the later matches"), () => report("void"), "danger"),
          button("keep-later", gettext("Keep the later matches"), () => report("keep")),
        ]
      : button("send", label, () => report(), "primary"),
    el("p", { class: "muted" }, gettext("If a hand is wrong, mend it below first.")),
  );
}

function answer(page) {
  const { card, readAt } = page.store;
  const { report, you, match, sides } = card;
  const disputed = match.status === "disputed";
  const minutes = Math.max(1, Math.ceil((report.confirms_in - (Date.now() - readAt) / 1000) / 60));
  const byItself =
    report.confirms_in !== null &&
    format(ngettext("If nobody disputes it, it confirms itself in %(minutes)s minute.", "If nobody disputes it, it confirms itself in %(minutes)s minutes.", minutes), { minutes });
  const toDesk = disputed && !you.desk && gettext("The desk has been told. If you can agree, mend the hand below and send the result again.");
  if (report.side === you.side) {
    return panel(
      disputed ? gettext("The result is disputed") : gettext("Waiting for the other side"),
      verdict(report.summary),
      line(toDesk || gettext("They confirm it on their own phone, from the card on this table.")),
      line(byItself),
      problem(page),
      !disputed && button("take-back", gettext("Take it back"), () => page.act("DELETE", "report/")),
    );
  }
  const reply = (agree) => page.act("POST", "answer/", { version: report.version, agree });
  return panel(
    disputed ? gettext("The result is disputed") : gettext("Is this right?"),
    line(format(gettext("%(name)s sent this result:"), sides[report.side])),
    verdict(report.summary),
    problem(page),
    button("confirm", gettext("Yes, confirm it"), () => reply(true), "primary"),
    !disputed && button("dispute", gettext("No, dispute it"), () => reply(false), "danger"),
    line(toDesk || byItself),
  );
}

function finished(page) {
  const { result, next } = page.store.card;
  const where = next?.table ?? (next?.place_in_line && format(gettext("Number %(place_in_line)s in line for a table"), next));
  return panel(
    gettext("The result is confirmed"),
    verdict(result.summary),
    next?.against.length > 0 &&
      el(
        "div",
        { class: "version" },
        el("p", { class: "eyebrow" }, gettext("Your next match")),
        where && verdict(where),
        line(format(gettext("Against %(names)s"), { names: next.against.join(", ") })),
      ),
    next && el("a", { id: "standing", class: "button large wide", href: next.path }, gettext("See how you stand")),
  );
}
