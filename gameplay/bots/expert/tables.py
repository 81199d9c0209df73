"""A rule set in the kernel's terms."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from gameplay.rules import Card, RuleSet, pack_for
from gameplay.rules import choices as c
from gameplay.rules.cards import BIG_JOKER
from gameplay.rules.score_options import MAX_HANDS

from .kernel import records as r
from .kernel.bits import SUITS, TOPS

_SPADES_WAIT = {
    c.SpadesLead.ANY_TIME: 0,
    c.SpadesLead.AFTER_THREE_TRICKS: 3,
    c.SpadesLead.BROKEN: r.NEVER,
}
_CONSTRAINTS = {
    c.Constraint.NONE: r.FREE,
    c.Constraint.WHIZ: r.WHIZ,
    c.Constraint.MIRROR: r.MIRROR,
    c.Constraint.SUICIDE: r.SUICIDE,
}
_FAILED_NILS = {
    c.FailedNilTricks.BAGS: r.FAILED_ARE_BAGS,
    c.FailedNilTricks.COUNT: r.FAILED_COUNT,
    c.FailedNilTricks.IGNORED: r.FAILED_IGNORED,
}
_TIES = {
    c.Tie.ANOTHER_HAND: r.ANOTHER_HAND,
    c.Tie.HIGHER_LAST_BID: r.HIGHER_LAST_BID,
    c.Tie.DRAW: r.DRAW,
}


@lru_cache(maxsize=64)
def card_bits(rules: RuleSet) -> Mapping[Card, int]:
    ranks = pack_for(rules).ranks
    return {
        card: top - place
        for suit, top in zip(SUITS, TOPS, strict=True)
        for place, card in enumerate(ranks[suit])
    }


def mask(bits: Mapping[Card, int], cards: Iterable[Card]) -> int:
    return sum(1 << bits[card] for card in set(cards))


def game_record(rules: RuleSet) -> r.Records:
    """An array of one game, without its pace or what is fixed for a hand."""
    game = r.blank(r.GAME)
    for name, value in (_play(rules) | _bidding(rules) | _scoring(rules) | _ending(rules)).items():
        game[name] = value
    return game


def _play(rules: RuleSet) -> dict[str, object]:
    play, bits = rules.play, card_bits(rules)
    return {
        "pack": mask(bits, bits),
        "sides": rules.sides,
        "spades_wait": _SPADES_WAIT[play.spades_lead],
        "club_leads": play.first_lead is c.FirstLead.LOWEST_CLUB,
        "all_lowest_clubs": play.first_trick_lowest_club,
        "first_trick_trumps": play.first_trick_trumps,
        "calling_joker": bits.get(BIG_JOKER, r.NONE) if play.big_joker_calls else r.NONE,
        "must_beat": play.must_beat,
    }


def _bidding(rules: RuleSet) -> dict[str, object]:
    bidding = rules.bidding
    return {
        "team_bids": bidding.style is c.Style.PARTNERSHIP,
        "constraint": _CONSTRAINTS[bidding.constraint],
        "nil_allowed": bidding.zero is c.Zero.NIL,
        "least_bid": bidding.zero is not c.Zero.PLAIN,
        "min_contract": bidding.min_contract,
        "max_contract": bidding.max_contract or r.NEVER,
        "exchange": (0, bidding.nil_exchange, bidding.blind_nil_exchange, 0),
    }


def _scoring(rules: RuleSet) -> dict[str, object]:
    scoring = rules.scoring
    ten_bid = scoring.ten_bid or 0
    return {
        "bag_points": scoring.bag_points,
        "bag_limit": scoring.bag_limit or r.NEVER,
        "bag_penalty": scoring.bag_penalty,
        "bags_carry": scoring.bags_carry,
        "shortfall": scoring.set_penalty is c.SetPenalty.SHORTFALL,
        "set_at_overtricks": scoring.set_at_overtricks or r.NEVER,
        "set_at_double": scoring.set_at_double,
        "failed_nil": _FAILED_NILS[scoring.failed_nil_tricks],
        "blind_loss": 2 if scoring.blind_loss is c.BlindLoss.DOUBLE else 1,
        "ten_bid": ten_bid,
        "ten_bid_loss": ten_bid if scoring.ten_bid_loss is None else scoring.ten_bid_loss,
        "nil_win": (0, scoring.nil_win, scoring.blind_nil_win, 0),
        "nil_loss": (0, scoring.nil_loss, scoring.blind_nil_loss, 0),
    }


def _ending(rules: RuleSet) -> dict[str, object]:
    ending = rules.ending
    return {
        "target": r.NEVER if ending.target is None else ending.target,
        "floor": -r.NEVER if ending.floor is None else ending.floor,
        "max_hands": ending.max_hands or MAX_HANDS,
        "min_hands": ending.min_hands,
        "sets_in_a_row": ending.sets_in_a_row or r.NEVER,
        "sets_in_total": ending.sets_in_total or r.NEVER,
        "tie": _TIES[ending.tie],
        "boston_wins": ending.boston_wins,
    }
