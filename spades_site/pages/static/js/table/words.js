// The table's vocabulary: what seats, bids and calls are called.

import { format } from "./dom.js";

export const CALLS = {
  moon: {
    name: gettext("Moon"),
    promise: gettext("Your side promises to take every trick. This replaces your contract."),
  },
  blind_moon: {
    name: gettext("Blind moon"),
    promise: gettext("Without looking, your side promises to take every trick. Your partner must agree."),
  },
  no_trump: {
    name: gettext("No trump"),
    promise: gettext("You promise to win no trick by trumping, for double stakes. Your partner must agree."),
  },
  double_nil: {
    name: gettext("Double nil"),
    promise: gettext("Neither you nor your partner may take a trick. Your partner must agree."),
  },
  blind_double_nil: {
    name: gettext("Blind double nil"),
    promise: gettext("Without looking, you both promise to take no trick, and the game is won or lost on it. Your partner must agree."),
  },
  little_bemo: {
    name: gettext("Little bemo"),
    promise: gettext("As well as its contract, your side promises the first six tricks."),
  },
  big_bemo: {
    name: gettext("Big bemo"),
    promise: gettext("As well as its contract, your side promises the first nine tricks."),
  },
  aces: {
    name: gettext("Four aces"),
    promise: gettext("Your side holds all four aces, and promises to win them all in its own tricks."),
  },
};

export const seatName = (view, seat) => view.seats[seat]?.name ?? gettext("Dummy");

export const bidName = (bid) =>
  ({ nil: gettext("Nil"), blind_nil: gettext("Blind nil") })[bid] ?? String(bid);

export const announcementText = (announcement) =>
  announcement.possible
    ? format(gettext("%(sure)s, maybe %(most)s"), {
        sure: announcement.sure,
        most: announcement.sure + announcement.possible,
      })
    : format(gettext("%(sure)s sure"), announcement);

export const trickCount = (n) => format(ngettext("%(n)s trick", "%(n)s tricks", n), { n });

export const bagCount = (n) => format(ngettext("%(n)s bag", "%(n)s bags", n), { n });

export const number = (n) => String(n).replace("-", "−");

export const signed = (n) => (n > 0 ? `+${n}` : number(n));

export function trickTaken(view, winner) {
  if (winner === view.seat) return gettext("You take the trick.");
  return format(gettext("%(name)s takes the trick."), { name: seatName(view, winner) });
}
