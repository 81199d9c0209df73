// The words on the button for each kind of action. One with a `warning` is confirmed before it goes.

import { cardChip } from "./cards.js";
import { format } from "./dom.js";
import { CALLS, announcementText, bidName, seatName } from "./words.js";

const CARRY_ON = {
  blind: gettext("Let my partner choose"),
  misdeal: gettext("Play this hand"),
  come_out: gettext("Stay blind"),
  raise: gettext("Keep our contract"),
  calls: gettext("Ready to play"),
};

const LABELS = {
  look: () => ({ text: gettext("Look at my cards"), primary: true }),
  continue: (_, view) => ({
    text: CARRY_ON[view.phase] ?? gettext("Continue"),
    primary: view.phase !== "raise" && view.phase !== "blind",
  }),
  bid: ({ bid }) => ({
    text: bidName(bid),
    warning:
      bid === "blind_nil"
        ? gettext("Without seeing your cards, you promise to take no trick at all.")
        : gettext("You promise to take no trick at all."),
  }),
  call: ({ call }) => ({ text: CALLS[call].name, warning: CALLS[call].promise }),
  come_out: () => ({
    text: gettext("Come out"),
    warning: gettext("Your side gives up its blind bid, and plays an ordinary contract of 10 instead."),
  }),
  misdeal: () => ({ text: gettext("Call a misdeal") }),
  ask: ({ about }) => ({ text: about === "aces" ? gettext("Ask for the other aces") : gettext("Ask my partner") }),
  answer: ({ yes }) => ({ text: yes ? gettext("Yes") : gettext("No") }),
  draw: ({ keep }) => ({ text: keep ? gettext("Keep this card") : gettext("Take the next instead"), primary: keep }),
  give: ({ seat }, view) => ({
    text: seat === view.seat ? gettext("Take it myself") : format(gettext("Give it to %(name)s"), { name: seatName(view, seat) }),
  }),
};

export const labelOf = (action, view) => LABELS[action.type](action, view);

const ADVICE = {
  play: () => gettext("Play"),
  pass: () => gettext("Pass"),
  discard: () => gettext("Discard"),
  bid: ({ bid }) => format(gettext("Bid %(bid)s"), { bid: bidName(bid) }),
  blind: ({ bid }) => format(gettext("Blind %(contract)s"), { contract: bid }),
  raise: (action) => format(gettext("Raise to %(to)s"), action),
  announce: (action) => format(gettext("Say “%(words)s”"), { words: announcementText(action) }),
};

/** Any action in full, with its cards, as a hint or a review names it. */
export function actionWords(action, view) {
  const cards = action.cards ?? (action.card ? [action.card] : []);
  return [ADVICE[action.type]?.(action) ?? labelOf(action, view).text, cards.map((card) => cardChip(card, view))];
}
