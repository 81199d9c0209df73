"""The options for the cards, the bidding and the play. The defaults are the standard game."""

from typing import Literal

from . import choices as c
from .cards import BIG_JOKER, LITTLE_JOKER, PLAIN_CARDS, Card
from .fields import Section, any_of, card_labels, number, one_of, switch
from .wording import counted


def _counts(*counts: int) -> dict[int, str]:
    return {n: counted(n, "card") if n else "None" for n in counts}


class DeckRules(Section):
    top_trumps: tuple[Card, ...] = any_of(
        card_labels(BIG_JOKER, LITTLE_JOKER, "2S", "2H", "2D", "2C"),
        "Trumps above the ace",
        "Highest first. They count as spades in every way, and a joker named here joins the pack.",
        ordered=True,
        common=True,
    )
    removed: tuple[Card, ...] = any_of(
        card_labels(*PLAIN_CARDS),
        "Cards taken out",
        "Left out of the pack, usually two deuces to make room for the jokers.",
        common=True,
    )
    spare_cards: c.SpareCards = one_of(
        c.SpareCards.ASIDE,
        c.SpareCards,
        "Spare cards",
        "Who gets the cards that an even deal leaves over. Whoever takes them discards as many.",
    )
    spare_discard: c.SpareDiscard = one_of(
        c.SpareDiscard.BEFORE_BIDDING,
        c.SpareDiscard,
        "When to discard for spare cards",
        "Applies when the dealer or the holder of the 2 of clubs takes them.",
    )
    french_cut: bool = switch(
        False,
        "French cut",
        "The player on the dealer's right shares out four face-up cards, one to each seat.",
    )
    misdeal: tuple[c.MisdealHand, ...] = any_of(
        c.MisdealHand,
        "Hands that may call a misdeal",
        "Such a hand may be thrown in before its side bids, and the same dealer deals again.",
    )
    pass_cards: Literal[0, 3] = one_of(
        0,
        _counts(0, 3),
        "Cards passed before bidding",
        "Partners swap this many, both choosing before either sees the other's.",
    )


class BiddingRules(Section):
    style: c.Style = one_of(
        c.Style.INDIVIDUAL,
        c.Style,
        "Bidding style",
        "In team bidding both partners say their sure tricks and possibles, "
        "and the second names the contract.",
        common=True,
    )
    constraint: c.Constraint = one_of(
        c.Constraint.NONE, c.Constraint, "Forced bids", "A rule that dictates what may be bid."
    )
    first_bidder: c.FirstBidder = one_of(
        c.FirstBidder.LEFT_OF_DEALER, c.FirstBidder, "First to bid", "Who opens the bidding."
    )
    zero: c.Zero = one_of(
        c.Zero.NIL, c.Zero, "A bid of zero", "Nil is a promise to take no trick.", common=True
    )
    min_contract: int = number(
        0,
        0,
        18,
        "Minimum contract (board)",
        "The least that a side may bid in all. A side where everyone bids nil is exempt.",
        common=True,
    )
    max_contract: int | None = number(
        None, 1, 36, "Maximum contract", "The most that a side may bid in all."
    )
    second_round: bool = switch(
        False, "Second round of bidding", "Having heard every bid, each side may raise once."
    )
    total_cannot_match: bool = switch(
        False,
        "Bids may not add up to the tricks",
        "The last bidder must leave the table over or under, if any legal bid does.",
    )
    no_raise_by_one: bool = switch(
        False,
        "No raise by one",
        "The second partner adds two or more, or adds nothing, which is not a nil.",
    )
    first_hand_bids_itself: bool = switch(
        False,
        "First hand bids itself",
        "Nobody bids on hand 1. Each trick scores 10 and there are no bags.",
        common=True,
    )
    nil_exchange: Literal[0, 1, 2] = one_of(
        0,
        _counts(0, 1, 2),
        "Cards swapped after a nil",
        "The nil bidder passes this many to the partner, who passes as many back.",
    )
    blind_nil: bool = switch(
        True, "Blind nil", "A player may bid nil before seeing the cards.", common=True
    )
    blind_nil_exchange: Literal[2, 1, 0] = one_of(
        2,
        _counts(2, 1, 0),
        "Cards swapped after a blind nil",
        "The blind bidder passes this many to the partner, who passes as many back.",
    )
    blind_min: int | None = number(
        None,
        1,
        18,
        "Lowest blind contract",
        "Lets a side bid this many or more before looking, for double points.",
    )
    blind_behind: int = number(
        100,
        0,
        10_000,
        "Points behind to bid blind",
        "How far a side must trail the leader to make any blind bid. 0 allows it on every hand.",
    )
    blind_come_out: bool = switch(
        False,
        "Coming out of a blind bid",
        "Once it has looked, a side may swap its blind contract for an ordinary 10.",
    )
    double_nil_behind: int = number(
        0,
        0,
        10_000,
        "Points behind to call double nil",
        "How far a side must trail the leader to call it. 0 allows it on every hand.",
    )
    double_nil_exchange: Literal[0, 2] = one_of(
        0,
        _counts(0, 2),
        "Cards swapped for a double nil",
        "Both partners choose before either sees the other's.",
    )
    calls: tuple[c.CallName, ...] = any_of(
        c.CallName, "Special calls", "Promises that a side may make, beside or instead of a bid."
    )


class PlayRules(Section):
    first_lead: c.FirstLead = one_of(
        c.FirstLead.LEFT_OF_DEALER,
        c.FirstLead,
        "First lead",
        "Who starts the first trick. The holder of the lowest club must lead that card.",
    )
    first_trick_lowest_club: bool = switch(
        False, "Lowest clubs on the first trick", "Everyone with a club must play their lowest."
    )
    first_trick_trumps: bool = switch(
        True,
        "Trumping on the first trick",
        "When off, only a player with nothing but spades may trump the first trick.",
    )
    spades_lead: c.SpadesLead = one_of(
        c.SpadesLead.BROKEN,
        c.SpadesLead,
        "Spades may be led",
        "Spades are broken once one has been played. A hand of only spades may always lead one.",
        common=True,
    )
    partner_is_dummy: bool = switch(
        False,
        "High bidder plays both hands",
        "After the opening lead, the high bidder's partner lays their cards face up.",
    )
    big_joker_calls: bool = switch(
        False, "Big joker calls", "Leading the big joker draws everyone else's highest spade."
    )
    must_beat: bool = switch(
        False,
        "Must beat",
        "A player must take the lead in a trick if able, trumping when out of the suit.",
    )
