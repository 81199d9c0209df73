// Draws, names and sorts cards. Which suit a card counts as, and how high, comes from the view.

import { el, format, svg } from "./dom.js";

export const SUITS = { S: gettext("spades"), H: gettext("hearts"), C: gettext("clubs"), D: gettext("diamonds") };
const COURT = { A: gettext("Ace"), K: gettext("King"), Q: gettext("Queen"), J: gettext("Jack") };
const JOKERS = {
  BJ: { name: gettext("Big joker"), index: pgettext("joker", "Big") },
  LJ: { name: gettext("Little joker"), index: pgettext("joker", "Little") },
};

const rankOf = (card) => (card[0] === "T" ? "10" : card[0]);
const isPromoted = (card, view) => !JOKERS[card] && view.top_trumps.includes(card);

export const suitOf = (card, view) => (view.top_trumps.includes(card) ? "S" : card[1]);

export function cardName(card, view) {
  if (JOKERS[card]) return JOKERS[card].name;
  const parts = { rank: COURT[card[0]] ?? rankOf(card), suit: SUITS[card[1]] };
  const name = format(gettext("%(rank)s of %(suit)s"), parts);
  return isPromoted(card, view) ? format(gettext("%(name)s (a top spade)"), { name }) : name;
}

export function sortCards(cards, view, order) {
  const suits = order.endsWith("right") ? "DCHS" : "SHCD";
  const direction = order.startsWith("high") ? 1 : -1;
  const place = (card) => {
    const suit = suitOf(card, view);
    return suits.indexOf(suit) * 100 + direction * view.ranks[suit].indexOf(card);
  };
  return [...cards].sort((a, b) => place(a) - place(b));
}

const use = (id, x, y, width, height = width, extra = {}) =>
  svg("use", { href: `#${id}`, x, y, width, height, ...extra });

function jokerArt(card) {
  const { index } = JOKERS[card];
  const squeeze = index.length > 3 && { textLength: 54, lengthAdjust: "spacingAndGlyphs" };
  return [
    svg("text", { class: "joker-index", x: 6, y: 28, ...squeeze }, index),
    use("suit-S", 6, 37, 22, 22, { class: "trump-mark" }),
    use("joker", 19, 44, 76, 86),
  ];
}

function body(card, view) {
  if (isPromoted(card, view)) {
    return [
      svg("circle", { class: "trump-disc", cx: 52, cy: 21, r: 15 }),
      use("suit-S", 42, 10, 20, 20, { class: "trump-mark" }),
      svg("circle", { class: "trump-disc", cx: 61, cy: 101, r: 31 }),
      use("suit-S", 40, 78, 42, 42, { class: "trump-mark" }),
    ];
  }
  if ("KQJ".includes(card[0])) return use(`court-${card[0]}`, 34, 43, 60, 90);
  return use(`suit-${card[1]}`, 36, 74, 57);
}

function plainArt(card, view) {
  const ten = card[0] === "T" && { x: 24, textLength: 42, lengthAdjust: "spacingAndGlyphs" };
  return [
    svg("text", { class: "index", x: 21, y: 37, ...ten }, rankOf(card)),
    use(`suit-${card[1]}`, 6, 44, 30),
    body(card, view),
  ];
}

/** A card's face, for use inside something that already names it. */
export function cardFace(card, view) {
  const kind = JOKERS[card] ? `joker-${card}` : `suit-${card[1]}`;
  const top = view.top_trumps.includes(card) ? " top-trump" : "";
  return svg(
    "svg",
    { class: `face ${kind}${top}`, viewBox: "0 0 100 140", "aria-hidden": "true" },
    JOKERS[card] ? jokerArt(card) : plainArt(card, view),
  );
}

export const cardPicture = (card, view, label = cardName(card, view)) =>
  el("span", { class: "card", role: "img", "aria-label": label, "data-card": card }, cardFace(card, view));

export const cardBack = () => el("span", { class: "card back", "aria-hidden": "true" });

/** A card small enough to sit in a line of text. */
export function cardChip(card, view) {
  const label = { role: "img", "aria-label": cardName(card, view) };
  if (JOKERS[card]) return el("span", { class: `chip joker-${card}`, ...label }, JOKERS[card].name);
  const pip = svg("svg", { viewBox: "0 0 100 100" }, use(`suit-${card[1]}`, 0, 0, 100));
  return el("span", { class: `chip suit-${card[1]}`, ...label }, rankOf(card), pip);
}
