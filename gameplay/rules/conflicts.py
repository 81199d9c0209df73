"""Options that cannot go together."""

from collections.abc import Iterator
from typing import NamedTuple

from .cards import ACES, BIG_JOKER
from .choices import (
    DOUBLE_NILS,
    REPLACING_CALLS,
    CallName,
    Constraint,
    FirstLead,
    Seating,
    SpareCards,
    Style,
    Zero,
)
from .ruleset import RuleSet


class Conflict(NamedTuple):
    first: str
    second: str
    reason: str


def conflicts(rules: RuleSet) -> Iterator[Conflict]:
    for check in (_pack, _partners, _dummy, _forced_bids, _limits, _play, _scoring, _ending):
        for clash, first, second, reason in check(rules):
            if clash:
                yield Conflict(first, second, reason)


# Each check yields (whether they clash, one option, the other, why).
_Checks = Iterator[tuple[object, str, str, str]]


def _pack(rules: RuleSet) -> _Checks:
    deck, size = rules.deck, len(rules.cards)
    needed = {Seating.THREE: 51, Seating.SIX: 102}.get(rules.seating, 52)
    yield (
        size < needed,
        "deck.removed",
        "seating",
        f"the pack has {size} cards, and this table needs {needed}",
    )
    yield (
        set(deck.removed) & set(deck.top_trumps),
        "deck.removed",
        "deck.top_trumps",
        "a top trump has to be in the pack",
    )
    yield (
        deck.french_cut and rules.seats != 4,
        "deck.french_cut",
        "seating",
        "the French cut is for four players",
    )
    yield (
        deck.spare_cards is not SpareCards.ASIDE and rules.seating is Seating.TWO,
        "deck.spare_cards",
        "seating",
        "two players draw their hands, so nobody is dealt spare cards",
    )
    if deck.spare_cards is SpareCards.HIGH_BID:
        yield (
            rules.seating is not Seating.PARTNERS,
            "deck.spare_cards",
            "seating",
            "only two partnerships can bid for the spare cards",
        )
        yield (
            rules.seating is Seating.PARTNERS and size != 54,
            "deck.spare_cards",
            "deck.top_trumps",
            "bidding for the spare cards needs two of them: add both jokers and remove nothing",
        )
    if CallName.ACES in rules.bidding.calls:
        reason = "the aces call needs exactly four aces in the pack"
        yield rules.seating is Seating.SIX, "bidding.calls", "seating", reason
        yield ACES & set(deck.removed), "bidding.calls", "deck.removed", reason


def _partners(rules: RuleSet) -> _Checks:
    if rules.partnered:
        return
    bidding, swap = rules.bidding, "a card exchange"
    for used, key, what in (
        (rules.deck.pass_cards, "deck.pass_cards", swap),
        (bidding.nil_exchange, "bidding.nil_exchange", swap),
        (bidding.blind_nil and bidding.blind_nil_exchange, "bidding.blind_nil_exchange", swap),
        (bidding.double_nil_exchange, "bidding.double_nil_exchange", swap),
        (bidding.style is Style.PARTNERSHIP, "bidding.style", "team bidding"),
        (bidding.constraint is Constraint.SUICIDE, "bidding.constraint", "suicide"),
        (bidding.no_raise_by_one, "bidding.no_raise_by_one", "raising a partner's bid"),
        (DOUBLE_NILS.intersection(bidding.calls), "bidding.calls", "a double nil"),
        (rules.play.partner_is_dummy, "play.partner_is_dummy", "playing a partner's cards"),
    ):
        yield used, key, "seating", f"{what} needs partners"


def _dummy(rules: RuleSet) -> _Checks:
    if rules.seating is not Seating.DUMMY:
        return
    bidding = rules.bidding
    for used, key in (
        (bidding.zero is Zero.NIL, "bidding.zero"),
        (bidding.blind_nil, "bidding.blind_nil"),
        (bidding.blind_min, "bidding.blind_min"),
        (bidding.calls, "bidding.calls"),
        (bidding.constraint is not Constraint.NONE, "bidding.constraint"),
        (bidding.second_round, "bidding.second_round"),
        (bidding.total_cannot_match, "bidding.total_cannot_match"),
        (bidding.first_hand_bids_itself, "bidding.first_hand_bids_itself"),
    ):
        yield used, key, "seating", "the dummy goes to the highest of three ordinary bids"
    yield (
        rules.play.first_lead is not FirstLead.LEFT_OF_DEALER,
        "play.first_lead",
        "seating",
        "with a dummy the first bidder always leads",
    )
    yield (
        rules.deck.spare_cards is SpareCards.TWO_OF_CLUBS,
        "deck.spare_cards",
        "seating",
        "the dummy might hold that card, and cannot discard",
    )


def _forced_bids(rules: RuleSet) -> _Checks:
    bidding, key = rules.bidding, "bidding.constraint"
    team = bidding.style is Style.PARTNERSHIP
    for used, other in (
        (bidding.constraint is not Constraint.NONE, key),
        (bidding.no_raise_by_one, "bidding.no_raise_by_one"),
        (rules.play.partner_is_dummy, "play.partner_is_dummy"),
    ):
        yield team and used, other, "bidding.style", "it needs each player to make a bid"
    if bidding.constraint is Constraint.NONE:
        return
    yield bidding.blind_min, key, "bidding.blind_min", "a blind contract would dodge the forced bid"
    yield (
        bidding.constraint is not Constraint.MIRROR and bidding.zero is not Zero.NIL,
        key,
        "bidding.zero",
        f"{bidding.constraint} needs nil",
    )
    if bidding.constraint is Constraint.SUICIDE:
        replaced = REPLACING_CALLS.intersection(bidding.calls)
        yield (
            replaced,
            key,
            "bidding.calls",
            "a moon or a double nil does not leave exactly one nil",
        )
    else:
        reason = "the spades in a hand fix its bid"
        yield bidding.second_round, key, "bidding.second_round", reason
        yield bidding.no_raise_by_one, key, "bidding.no_raise_by_one", reason


def _limits(rules: RuleSet) -> _Checks:
    bidding, top = rules.bidding, "bidding.max_contract"
    for least, key in (
        (bidding.min_contract, "bidding.min_contract"),
        (bidding.blind_min or 0, "bidding.blind_min"),
    ):
        yield least > (bidding.max_contract or least), key, top, "the minimum is above the maximum"
        yield least > max(rules.tricks, 13), key, "seating", f"a hand has {rules.tricks} tricks"
    if bidding.blind_come_out and bidding.blind_min:
        key, reason = "bidding.blind_come_out", "coming out is a contract of 10"
        yield (bidding.max_contract or 10) < 10, key, top, reason
        yield bidding.min_contract > 10, key, "bidding.min_contract", reason


def _play(rules: RuleSet) -> _Checks:
    play = rules.play
    yield (
        play.first_trick_lowest_club and play.first_lead is not FirstLead.LOWEST_CLUB,
        "play.first_trick_lowest_club",
        "play.first_lead",
        "the lowest club has to be led",
    )
    yield (
        play.big_joker_calls and BIG_JOKER not in rules.deck.top_trumps,
        "play.big_joker_calls",
        "deck.top_trumps",
        "the big joker is not in the pack",
    )


def _scoring(rules: RuleSet) -> _Checks:
    scoring = rules.scoring
    yield (
        scoring.bags_as_last_digit and scoring.bag_points != 0,
        "scoring.bags_as_last_digit",
        "scoring.bag_points",
        "the last digit is free only when bags are worth nothing",
    )
    yield (
        scoring.ten_bid_loss is not None and scoring.ten_bid is None,
        "scoring.ten_bid_loss",
        "scoring.ten_bid",
        "say what a bid of ten wins as well",
    )
    if scoring.bag_cancel_card not in (None, "cut", *rules.cards):
        other = "removed" if scoring.bag_cancel_card in rules.deck.removed else "top_trumps"
        yield True, "scoring.bag_cancel_card", f"deck.{other}", "that card is not in the pack"
    if scoring.wong_bonuses:
        key = "scoring.wong_bonuses"
        yield rules.seating is not Seating.THREE, key, "seating", "they are for three players"
        yield scoring.bag_points != -10, key, "scoring.bag_points", "each bag has to cost 10"
        yield rules.bidding.zero is Zero.NIL, key, "bidding.zero", "they score a zero their own way"


def _ending(rules: RuleSet) -> _Checks:
    ending = rules.ending
    ways = (
        ending.target,
        ending.floor,
        ending.max_hands,
        ending.max_minutes,
        ending.sets_in_a_row,
        ending.sets_in_total,
    )
    yield (
        all(way is None for way in ways),
        "ending.target",
        "ending.max_hands",
        "with no target and no limit, the game has no way to end",
    )
    yield (
        ending.min_hands > (ending.max_hands or ending.min_hands),
        "ending.min_hands",
        "ending.max_hands",
        "the minimum is above the maximum",
    )
