"""The rules of the tricks."""

from .bits import (
    CLUB_CARDS,
    SPADE_CARDS,
    SPADES,
    above,
    highest,
    suit_cards,
    suit_of,
)
from .compiling import inlined
from .records import Record


@inlined
def beating(best: int) -> int:
    return (suit_cards(suit_of(best)) | SPADE_CARDS) & above(best)


@inlined
def _narrowed(allowed: int, duty: int) -> int:
    """A duty that cannot be met is waived."""
    return allowed & duty if allowed & duty else allowed


@inlined
def legal_cards(game: Record, hand: Record, cards: int) -> int:
    """What the seat on turn could play, if it held `cards`."""
    if hand.placed == 0:
        clubs = cards & CLUB_CARDS
        if hand.tricks == 0 and game.club_leads:
            cards = _narrowed(cards, clubs & -clubs)
        if not hand.broken and hand.tricks < game.spades_wait:
            cards = _narrowed(cards, ~SPADE_CARDS)
        return cards
    following = cards & suit_cards(suit_of(hand.led))
    cards = _narrowed(cards, following)
    if hand.tricks == 0:
        if game.all_lowest_clubs:
            cards = _narrowed(cards, following & -following)
        if not game.first_trick_trumps:
            cards = _narrowed(cards, ~SPADE_CARDS)
    if hand.led == game.calling_joker and following:
        cards = _narrowed(cards, 1 << highest(following))
    if game.must_beat:
        cards = _narrowed(cards, beating(hand.best))
    return cards


@inlined
def distinct(hand: Record, legal: int) -> int:
    """The lowest of each run of cards that only played ones separate, since any would do."""
    gone = hand.gone & ~(1 << hand.best) if hand.placed else hand.gone
    # Adding carries each card's bit up through those that are gone, to the next live card.
    return legal & ~(((legal << 1) + gone) & ~gone)


@inlined
def play(hand: Record, card: int) -> None:
    seat, bit = hand.turn, 1 << card
    hand.cards[seat] &= ~bit
    hand.played[seat] |= bit
    hand.gone |= bit
    hand.broken |= suit_of(card) == SPADES
    if hand.placed == 0:
        hand.led = card
    elif suit_of(card) != suit_of(hand.led):
        hand.voids |= 1 << (4 * suit_of(hand.led) + seat)
    if hand.placed == 0 or bit & beating(hand.best):
        hand.best, hand.winner = card, seat
    hand.placed += 1
    hand.turn = (seat + 1) & 3
    if hand.placed == 4:
        hand.won[hand.winner] += 1
        hand.tricks += 1
        hand.placed, hand.turn = 0, hand.winner
