// What is asked of one side for one hand: its bids, its books, and anything unusual.
// Each takes `{card, draft, side, offers, edit}`. `edit(change)` applies a change and redraws.

import { el, format } from "../table/dom.js";
import { bidName } from "../table/words.js";
import { choice, range, stepper, tick, typed } from "./controls.js";
import { handsOver, hasBids, setBooks, usualBids } from "./draft.js";
import { bidText, playerName } from "./words.js";

function pileNames(card, side, piles, index, whole) {
  const { name } = card.sides[side];
  if (piles === 1) return { label: whole, name: `${name}, ${whole}` };
  const label = playerName(card.sides[side], index);
  return { label, name: `${label}, ${whole}` };
}

export function bidFields({ card, draft, side, offers, edit }) {
  const { inputs } = card;
  const line = draft.lines[side];
  const nils = [offers.includes("blind_nil") && "blind_nil", inputs.nil && "nil"].filter(Boolean);
  const forPlayers = line.bids.length === inputs.players;
  const split = (count) => (line.bids = usualBids(inputs, card.sides.length, count));

  const bid = (value, index) => {
    const most = forPlayers || inputs.team_bid ? inputs.highest_bid : inputs.tricks;
    const values = [...(forPlayers ? nils : []), ...range(inputs.lowest_bid, most)];
    if (!values.includes(value)) values[value > most ? "push" : "unshift"](value);
    return stepper({
      id: `bid-${side}-${index}`,
      ...pileNames(card, side, line.bids.length, index, gettext("Bid")),
      values,
      value,
      words: bidName,
      onchange: (to) => edit(() => (line.bids[index] = to)),
    });
  };
  const goBlind = (on) => {
    line.blind = on;
    split(on || inputs.team_bid ? 1 : inputs.players);
    if (on) line.bids = [Math.max(line.bids[0], inputs.lowest_blind_bid)];
  };
  const goNil = (on) => {
    const contract = line.bids.find(Number.isInteger) ?? inputs.lowest_bid;
    line.bids = on ? [nils.at(-1), contract] : [contract];
  };
  const call = ({ name, label }) =>
    tick(`call-${side}-${name}`, label, name in line.calls, (on) =>
      edit(() => (on ? (line.calls[name] = null) : delete line.calls[name])),
    );

  const bidding = hasBids(inputs, line);
  const oneContract = inputs.players > 1 && (inputs.team_bid || line.blind);
  const ticks = [
    bidding && oneContract && nils.length > 0 &&
      tick(`nil-${side}`, gettext("A player went nil"), forPlayers, (on) => edit(() => goNil(on))),
    bidding && (offers.includes("blind") || line.blind) &&
      tick(`blind-${side}`, gettext("Bid blind"), line.blind, (on) => edit(() => goBlind(on))),
    ...inputs.calls.filter(({ name }) => offers.includes(name) || name in line.calls).map(call),
  ].filter(Boolean);
  return [bidding && line.bids.map(bid), ticks.length > 0 && el("div", { class: "tick-boxes" }, ticks)];
}

export function bookFields({ card, draft, side, edit }) {
  const { inputs } = card;
  const line = draft.lines[side];
  const hint = (index) => {
    if (draft.step === "mend" || draft.bidsItself) return null;
    const whole = bidText(inputs, hasBids(inputs, line) ? line : { calls: line.calls });
    const bids = line.tricks.length > 1 && hasBids(inputs, line) ? bidName(line.bids[index]) : whole;
    return format(gettext("Bid %(bids)s"), { bids });
  };
  const pile = (value, index) =>
    stepper({
      id: `books-${side}-${index}`,
      ...pileNames(card, side, line.tricks.length, index, gettext("Books")),
      hint: hint(index),
      values: range(0, Math.max(inputs.tricks, value)),
      value,
      onchange: (to) => edit(() => setBooks(inputs, draft, side, index, to)),
    });
  const made = ({ name, label }) =>
    choice(`made-${side}-${name}`, label, [[true, gettext("Made")], [false, gettext("Not made")]], line.calls[name], (kept) =>
      edit(() => (line.calls[name] = kept)),
    );
  return [
    line.tricks.map(pile),
    inputs.calls.filter((call) => call.name in line.calls && !call.replaces_bids).map(made),
    inputs.cancel_card &&
      tick(`cancel-${side}`, gettext("Dealt the card that cancels a bag"), line.cancel_card, (on) => edit(() => (line.cancel_card = on))),
    inputs.high_spade_run &&
      stepper({
        id: `run-${side}`,
        ...pileNames(card, side, 1, 0, gettext("Closing run")),
        hint: gettext("Last books won with spades from the 9 up"),
        values: range(0, inputs.tricks),
        value: line.high_spade_run ?? 0,
        onchange: (to) => edit(() => (line.high_spade_run = to)),
      }),
  ];
}

export function unusualFields({ card, draft, side, edit }) {
  const line = draft.lines[side];
  // Not redrawn, which would close a phone's keyboard.
  const store = (key, read) => (text) => edit(() => (line[key] = text === "" ? null : read(text)), { redraw: false });
  const others = card.sides.map(({ name }, index) => [index, name]).filter(([index]) => index !== side);
  return [
    tick(`renege-${side}`, gettext("Reneged"), line.renege, (on) => edit(() => (line.renege = on))),
    stepper({
      id: `penalty-books-${side}`,
      ...pileNames(card, side, 1, 0, gettext("Penalty books")),
      values: range(0, card.inputs.tricks),
      value: line.penalty_tricks ?? 0,
      onchange: (to) => edit(() => (line.penalty_tricks = to)),
    }),
    others.length > 1 && handsOver(card.inputs, line) &&
      choice(`to-${side}`, gettext("Who gets those books?"), others, line.to, (to) => edit(() => (line.to = to))),
    typed(`penalty-points-${side}`, gettext("Penalty points to take off"), { type: "number", inputmode: "numeric", min: 0, value: line.penalty_points }, store("penalty_points", Number)),
    typed(`points-${side}`, gettext("Score this hand as, for a house rule"), { type: "number", value: line.points }, store("points", Number)),
    typed(`reason-${side}`, gettext("Which house rule?"), { maxlength: 200, value: line.reason }, store("reason", String)),
  ];
}
