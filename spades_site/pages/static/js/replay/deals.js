// Deals a recorded game again from its seed and nonces, by the steps in docs/deals.md.

import { format } from "../table/dom.js";
import { fromHex, hmac, sha256, toHex } from "./sha256.js";

const PLAIN = [..."CDHS"].flatMap((suit) => [..."23456789TJQKA"].map((rank) => rank + suit));
const PLAYERS = { two: 2, three: 3, dummy: 3, six: 6 };

function* words(record, hand, redeal) {
  for (let block = 0; ; block++) {
    const message = new TextEncoder().encode(`${record.nonces.join(",")}:${hand}:${redeal}:${block}`);
    const digest = new DataView(hmac(fromHex(record.seed), message).buffer);
    for (let at = 0; at < 32; at += 4) yield digest.getUint32(at);
  }
}

function below(stream, bound) {
  for (;;) {
    const word = stream.next().value;
    if (word < 2 ** 32 - (2 ** 32 % bound)) return word % bound;
  }
}

function shuffled({ deck, seating }, stream) {
  const jokers = ["LJ", "BJ"].filter((joker) => deck.top_trumps.includes(joker));
  const one = [...PLAIN, ...jokers].filter((card) => !deck.removed.includes(card));
  const pack = seating === "six" ? [...one, ...one] : one;
  for (let i = pack.length - 1; i > 0; i--) {
    const j = below(stream, i + 1);
    [pack[i], pack[j]] = [pack[j], pack[i]];
  }
  return pack;
}

/** Each seat's cards, or null if a card given in the French cut was not one of the top four. */
function dealt(record, number, redeals, dealer, players) {
  const { seating, deck } = record.rules;
  const pack = shuffled(record.rules, words(record, number, redeals));
  const actions = record.moves.filter((move) => move.hand === number && move.redeals === redeals).map((move) => move.action);
  const order = Array.from({ length: players }, (_, i) => (dealer + 1 + i) % players);
  if (seating === "dummy") order.push(players);
  const hands = order.map(() => []);

  if (seating === "two") {
    const draws = actions.filter((action) => action.type === "draw");
    draws.forEach(({ keep }, i) => hands[order[i % 2]].push(pack[2 * i + (keep ? 0 : 1)]));
    return hands;
  }
  const size = order.length === 4 ? 13 : Math.floor(pack.length / order.length);
  const cut = deck.french_cut ? actions.slice(0, 4) : [];
  if (!sameCards(cut.map((gift) => gift.card), pack.slice(0, cut.length))) return null;
  for (const { seat, card } of cut) hands[seat].push(card);
  pack.slice(cut.length, size * order.length).forEach((card, i) => hands[order[i % order.length]].push(card));
  return hands;
}

const sameCards = (some, others) => [...some].sort().join() === [...others].sort().join();

/** A list of findings, each {ok, text}. `seenEarlier` is the commitment shown during the game. */
export function checkDeals(record, seenEarlier) {
  const finding = (ok, good, bad, values = {}) => ({ ok, text: format(ok ? good : bad, values) });
  const players = PLAYERS[record.rules.seating] ?? 4;
  const firstDealer = record.first_dealer ?? below(words(record, 0, 0), players);
  const checkHand = (hand, index) => {
    const dealer = (firstDealer + index) % players;
    const ours = dealt(record, index + 1, hand.redeals, dealer, players);
    return finding(
      dealer === hand.dealer && ours?.length === hand.dealt.length && ours.every((cards, seat) => sameCards(cards, hand.dealt[seat])),
      gettext("Hand %(n)s was dealt as the secret says."),
      gettext("Hand %(n)s is NOT the deal that the secret gives."),
      { n: index + 1 },
    );
  };
  return [
    seenEarlier &&
      finding(
        seenEarlier === record.commitment,
        gettext("The fingerprint is the one that this browser saw at the table."),
        gettext("The fingerprint is NOT the one that this browser saw at the table."),
      ),
    finding(
      toHex(sha256(fromHex(record.seed))) === record.commitment,
      gettext("The secret matches the fingerprint."),
      gettext("The secret does NOT match the fingerprint."),
    ),
    ...record.hands.map(checkHand),
  ].filter(Boolean);
}
