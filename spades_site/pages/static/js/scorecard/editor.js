// Writing one hand: its bids, then its books, or both at once to mend it.

import { el, format } from "../table/dom.js";
import { button, choice, notice, panel, say, tick } from "./controls.js";
import { booksCounted, fitted, handInputs, hasBids, linesOf, newDraft, sum } from "./draft.js";
import { bidFields, bookFields, unusualFields } from "./fields.js";
import { gameAt, rowsOf, same, withHand, withTimeUp } from "./games.js";
import { handName, remarks } from "./words.js";

// On a slow network the table goes on to the next step, and the hand is marked as not yet sent.
const ANSWER_MS = 1500;

export function editor(page) {
  const { store } = page;
  const { card } = store;
  const draft = page.saving ?? store.kept.draft ?? newDraft(store);
  const { step } = draft;
  const edit = (change, { redraw = true } = {}) => {
    if (page.saving) return;
    change();
    store.keep({ draft: fitted(card.inputs, draft) });
    if (redraw) page.show();
  };
  const { offers } = handInputs(store, draft.game, draft.hand);
  const sides = (...parts) =>
    card.sides.map(({ name }, side) =>
      el("fieldset", { class: "side-fields" }, el("legend", {}, name), parts.map((part) => part({ card, draft, side, offers: offers[side], edit }))),
    );
  const mending = step === "mend";
  const bids = step !== "books" && !draft.bidsItself;
  const titles = { bids: gettext("%(hand)s: bids"), books: gettext("%(hand)s: books"), mend: gettext("%(hand)s: mend it") };
  const subheading = (text) => mending && !draft.bidsItself && el("h3", {}, text);

  return panel(
    format(titles[step], { hand: handName(card, draft.game, draft.hand) }),
    overtaken(page, draft),
    draft.bidsItself && el("p", { class: "muted" }, gettext("This hand bids itself, so just count the books.")),
    bids && [subheading(gettext("Bids")), sides(bidFields)],
    card.inputs.declarer && (bids || draft.bidsItself) && declarer(card, draft, edit),
    step !== "bids" && [subheading(gettext("Books")), sides(bookFields)],
    tally(card.inputs, draft),
    page.problem && notice("error", page.problem),
    saveButton(page, draft),
    otherButtons(page, draft, edit),
    el(
      "details",
      { open: page.unusual ?? draft.lines.some((line) => remarks({ calls: [] }, line).length), ontoggle: (event) => (page.unusual = event.target.open) },
      el("summary", { id: "unusual" }, gettext("A renege, a penalty or time up")),
      el(
        "div",
        { class: "stack" },
        sides(unusualFields),
        lastHand(draft, edit),
        saveButton(page, draft, "save-below"),
        // A penalty may be given in the middle of a hand.
        step === "books" && button("play-on", gettext("Save this, and play on"), () => saveHand(page, draft, "bids")),
      ),
    ),
  );
}

function overtaken(page, draft) {
  const hand = (games) => rowsOf(gameAt(games, draft.game))[draft.hand];
  if (page.saving || same(hand(draft.from), hand(page.store.games))) return null;
  return notice(
    "warning",
    el("p", {}, gettext("Another phone has just written this hand. If you save something different, you will be shown both.")),
    button("use-theirs", gettext("Use what they wrote"), () => page.closeDraft()),
  );
}

function declarer(card, draft, edit) {
  const options = card.sides.map(({ name }, side) => [side, name]);
  const chosen = draft.lines.findIndex((line) => line.declarer);
  return choice("declarer", gettext("Who plays with the dummy?"), options, chosen, (side) =>
    edit(() => draft.lines.forEach((line, index) => (line.declarer = index === side))),
  );
}

function tally(inputs, draft) {
  if (draft.step === "bids") {
    const bids = sum(draft.lines.filter((line) => hasBids(inputs, line)).flatMap((line) => line.bids.filter(Number.isInteger)));
    const total = !inputs.declarer && format(gettext("%(bids)s of %(tricks)s books bid."), { bids, ...inputs });
    const nil = inputs.nil && !inputs.team_bid && gettext("For nil, go below 1.");
    return el("p", { class: "tally" }, [total, nil].filter(Boolean).join(" "));
  }
  const books = booksCounted(draft);
  const text = format(gettext("%(books)s of %(tricks)s books counted."), { books, ...inputs });
  return el("p", { class: books === inputs.tricks ? "tally good" : "tally" }, text);
}

const timeUpOf = (draft) => ("timeUp" in draft ? draft.timeUp : gameAt(draft.from, draft.game).time_up);

const lastHand = (draft, edit) =>
  tick("time-ran-out", gettext("Time ran out during this hand"), timeUpOf(draft) === draft.hand + 1, (on) =>
    edit(() => (draft.timeUp = on ? draft.hand + 1 : null)),
  );

function saveButton(page, draft, id = "save") {
  const labels = { bids: gettext("Save the bids"), books: gettext("Score the hand"), mend: gettext("Save the change") };
  return button(id, page.saving ? gettext("Saving…") : labels[draft.step], () => saveHand(page, draft), "primary");
}

function otherButtons(page, draft, edit) {
  const rows = rowsOf(gameAt(draft.from, draft.game));
  const isLast = draft.hand >= rows.length - 1 || draft.hand === gameAt(draft.from, draft.game).hands.length - 1;
  const rubOut = () => {
    if (confirm(gettext("Rub out this hand?"))) save(page, draft, withHand(draft.from, draft.game, draft.hand, null));
  };
  return [
    draft.step === "books" && !draft.bidsItself &&
      button("change-bids", gettext("Change the bids"), () => edit(() => (draft.step = "bids")), "quiet"),
    draft.step === "mend" && button("cancel", gettext("Leave it as it was"), () => page.closeDraft()),
    draft.step !== "books" && isLast && rows[draft.hand] && button("rub-out", gettext("Rub out this hand"), rubOut, "quiet"),
  ];
}

// Checked here as well as by the server, so that a slip is caught even with no connection.
function slip(inputs, draft) {
  if (inputs.declarer && !draft.lines.some((line) => line.declarer)) return gettext("Say who plays with the dummy.");
  if (draft.step === "bids") return null;
  const books = booksCounted(draft);
  if (books !== inputs.tricks) return format(gettext("The books add up to %(books)s, not %(tricks)s."), { books, ...inputs });
  const open = inputs.calls.find((call) => !call.replaces_bids && draft.lines.some((line) => line.calls[call.name] === null));
  return open && format(gettext("%(label)s: say whether it was made."), open);
}

function saveHand(page, draft, step = draft.step) {
  const { inputs } = page.store.card;
  const problem = slip(inputs, { ...draft, step });
  if (problem) return page.show({ problem });
  const games = withHand(draft.from, draft.game, draft.hand, linesOf(inputs, { ...draft, step }));
  return save(page, draft, withTimeUp(games, draft.game, timeUpOf(draft)));
}

async function save(page, draft, games) {
  const { store } = page;
  if (page.saving) return;
  const alone = !store.unsent;
  page.saving = draft;
  store.keep({ draft: null });
  const sent = store.write(games, draft);
  page.show();
  await Promise.race([sent, new Promise((resolve) => setTimeout(resolve, ANSWER_MS))]);
  page.saving = null;
  // A mend that ends the game sooner is kept, and the page asks what to do with the later hands.
  const problem = !store.refusal?.ended && store.refusal?.detail;
  if (problem && alone) {
    store.discard();
    store.keep({ draft });
    page.show({ problem });
  } else {
    say(store.unsent ? gettext("Kept on this phone.") : gettext("Saved."));
    page.closeDraft();
  }
}
