// The hand being typed. It knows what to ask from the server's `inputs`, and no rules.

import { copy, gameAt, isPlayed, rowsOf } from "./games.js";

export const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

export const listed = (value) => (value == null ? [] : [value].flat());

export const currentGame = (store) => Math.max(store.games.length, store.card.scored.length) - 1;

/** What is open to each side in a hand. After hands not yet sent, that is anything at all. */
export function handInputs(store, game, hand) {
  const { scored, inputs, sides } = store.card;
  const unknown = { bids_itself: hand === 0 && scored[0].inputs[0].bids_itself, offers: sides.map(() => inputs.offers) };
  return scored[game]?.inputs[hand] ?? unknown;
}

export function usualBids(inputs, sides, count) {
  const share = Math.floor(inputs.tricks / sides / count);
  return Array(count).fill(Math.min(inputs.highest_bid, Math.max(inputs.lowest_bid, share)));
}

const callsOf = (inputs, line) => inputs.calls.filter((call) => call.name in line.calls);

export const hasBids = (inputs, line) => !callsOf(inputs, line).some((call) => call.replaces_bids);

/** A draft of the hand in play or, given `place`, of an earlier one to mend. */
export function newDraft(store, place) {
  const { inputs, sides } = store.card;
  const game = place?.game ?? currentGame(store);
  const hand = place?.hand ?? gameAt(store.games, game).hands.length;
  const written = rowsOf(gameAt(store.games, game))[hand];
  const bidsItself = handInputs(store, game, hand).bids_itself;
  const lines = sides.map((_, side) => {
    const line = copy(written?.[side] ?? {});
    const bids = listed(line.bids).map((bid) => (bid === 0 && inputs.lowest_bid && inputs.nil ? "nil" : bid));
    const usual = usualBids(inputs, sides.length, inputs.team_bid ? 1 : inputs.players);
    return { ...line, bids: bids.length ? bids : usual, tricks: listed(line.tricks), calls: line.calls ?? {} };
  });
  const mending = Boolean(written && isPlayed(written));
  const step = mending ? "mend" : written || bidsItself ? "books" : "bids";
  const draft = fitted(inputs, { game, hand, step, bidsItself, lines, from: store.games, base: store.base, fillsIn: !mending });
  if (step === "books" && !bidsItself) lines.forEach((line) => startFromBids(inputs, line));
  return draft;
}

// A side takes about what it bid, so counting from there saves most of the taps.
function startFromBids(inputs, line) {
  if (!hasBids(inputs, line) || (inputs.declarer && !line.declarer)) return;
  const bids = line.bids.map((bid) => (Number.isInteger(bid) ? bid : 0));
  line.tricks = line.tricks.length === bids.length ? bids : [Math.min(inputs.tricks, sum(bids))];
}

/** Gives each side one pile of books, or one for each player where a nil has to be judged. */
export function fitted(inputs, draft) {
  for (const line of draft.lines) {
    const nil = !draft.bidsItself && hasBids(inputs, line) && line.bids.some((bid) => typeof bid === "string");
    const each = nil || callsOf(inputs, line).some((call) => call.each_players_tricks);
    const piles = each ? inputs.players : 1;
    if (line.tricks.length !== piles) line.tricks = [...Array(piles - 1).fill(0), sum(line.tricks)];
  }
  return draft;
}

export const booksCounted = (draft) => sum(draft.lines.flatMap((line) => line.tricks));

/** The last pile takes what the others leave, until someone sets it themselves. */
export function setBooks(inputs, draft, side, pile, value) {
  const last = draft.lines.at(-1).tricks;
  draft.lines[side].tricks[pile] = value;
  if (draft.lines[side].tricks === last && pile === last.length - 1) draft.fillsIn = false;
  if (!draft.fillsIn) return;
  last.pop();
  last.push(Math.max(0, inputs.tricks - booksCounted(draft)));
}

/** The draft as lines of a score sheet, with nothing in them that is not needed. */
export function linesOf(inputs, draft) {
  const single = (values) => (values.length === 1 ? values[0] : values);
  return draft.lines.map(({ bids, tricks, calls, ...rest }) => {
    const zeroCounts = (key) => key === "points" || key === "to";
    const line = Object.fromEntries(Object.entries(rest).filter(([key, value]) => value || (value === 0 && zeroCounts(key))));
    if (!draft.bidsItself && hasBids(inputs, { calls })) line.bids = single(bids);
    else delete line.blind;
    if (draft.step !== "bids") line.tricks = single(tricks);
    if (Object.keys(calls).length) line.calls = calls;
    if (!handsOver(inputs, line)) delete line.to;
    if (!("points" in line)) delete line.reason;
    return line;
  });
}

export const handsOver = (inputs, line) => Boolean(line.penalty_tricks || (line.renege && inputs.renege_hands_over_tricks));
