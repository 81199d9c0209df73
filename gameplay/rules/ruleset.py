"""Every option, declared once. The defaults are the standard game."""

from typing import Any, Literal

from pydantic import Field

from . import choices as c
from .cards import ALL_CARDS, BIG_JOKER, JOKERS, LITTLE_JOKER, PLAIN_CARDS, Card, Seat, card_name
from .fields import Section, any_of, number, one_of, switch

MAX_HANDS = 100


def _named(*cards: Card) -> dict[str, str]:
    return {card: card_name(card).capitalize() for card in cards}


def _counts(*counts: int) -> dict[int, str]:
    return {n: {0: "None", 1: "1 card"}.get(n, f"{n} cards") for n in counts}


class DeckRules(Section):
    top_trumps: tuple[Card, ...] = any_of(
        _named(BIG_JOKER, LITTLE_JOKER, "2S", "2H", "2D", "2C"),
        "Trumps above the ace",
        "Highest first. They count as spades in every way, and a joker named here joins the pack.",
        ordered=True,
        common=True,
    )
    removed: tuple[Card, ...] = any_of(
        _named(*PLAIN_CARDS),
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


class ScoringRules(Section):
    bag_points: Literal[1, 0, -1, -10] = one_of(
        1,
        {1: "1 point", 0: "Nothing", -1: "Minus 1", -10: "Minus 10"},
        "Each bag is worth",
        "A bag, or overtrick, is a trick taken beyond the contract.",
        common=True,
    )
    bag_limit: int | None = number(
        10, 1, 100, "Bag limit", "Collecting this many bags brings the penalty.", common=True
    )
    bag_penalty: int = number(100, 0, 10_000, "Bag penalty", "Points lost at the bag limit.")
    bags_carry: bool = switch(
        True, "Extra bags carry over", "When off, a penalty wipes out all of the side's bags."
    )
    bags_as_last_digit: bool = switch(
        False,
        "Show bags as the last digit",
        "Shows 330 points and 1 bag as 331. It changes no result, and bags must be worth nothing.",
    )
    bag_cancel_card: str | None = one_of(
        None,
        {"cut": "A card cut for each hand"} | _named(*ALL_CARDS),
        "Card that cancels a bag",
        "A side that is dealt it and makes its contract takes one bag fewer.",
    )
    set_penalty: c.SetPenalty = one_of(
        c.SetPenalty.BID,
        c.SetPenalty,
        "A set costs",
        "Blind, no-trump and ten-bid contracts always lose their whole value.",
    )
    set_at_overtricks: int | None = number(
        None,
        1,
        18,
        "Overtricks that set a side",
        "Going this far over the contract is a set. Blind and ten-bid contracts are exempt.",
    )
    set_at_double: bool = switch(
        False, "Twice the bid is a set", "A side that takes double its contract, or more, is set."
    )
    nil_win: int = number(100, 0, 10_000, "Nil made", "Points won by a nil.")
    nil_loss: int = number(100, 0, 10_000, "Nil failed", "Points lost by a nil.")
    blind_nil_win: int = number(200, 0, 10_000, "Blind nil made", "Points won by a blind nil.")
    blind_nil_loss: int = number(200, 0, 10_000, "Blind nil failed", "Points lost by a blind nil.")
    failed_nil_tricks: c.FailedNilTricks = one_of(
        c.FailedNilTricks.BAGS,
        c.FailedNilTricks,
        "A failed nil's tricks",
        "What becomes of tricks taken by a player who bid nil.",
    )
    blind_loss: c.BlindLoss = one_of(
        c.BlindLoss.DOUBLE,
        c.BlindLoss,
        "A missed blind contract costs",
        "A blind contract that is made always wins double.",
    )
    ten_bid: int | None = number(
        None,
        1,
        10_000,
        "A bid of ten is worth",
        "The value of any contract of 10 or more, won or lost. 200 is “ten for two hundred”.",
        common=True,
    )
    ten_bid_loss: int | None = number(
        None, 0, 10_000, "A missed bid of ten costs", "Only needed if it differs from what it wins."
    )
    moon: Literal[200, 500, "game"] = one_of(
        200,
        {200: "200 points", 500: "500 points", "game": "The game (500 if missed)"},
        "A moon is worth",
        "Won or lost by a side that calls every trick.",
    )
    double_nil_win: Literal[500, "game"] = one_of(
        500,
        {500: "500 points", "game": "The game"},
        "Double nil made",
        "What a side wins when neither partner takes a trick.",
    )
    double_nil_loss: Literal[250, 500, "game"] = one_of(
        250,
        {250: "250 points", 500: "500 points", "game": "The game"},
        "Double nil failed",
        "What a side loses when either partner takes a trick.",
    )
    wong_bonuses: bool = switch(
        False,
        "Wong's bonuses",
        "Szu Kay Wong's rewards for very low, high and exact bids in the three-player game.",
    )
    renege: int | Literal["set", "game"] = one_of(
        3,
        {n: f"{n} trick{'s' * (n > 1)}" for n in range(1, 19)}
        | {"set": "A set", "game": "The game"},
        "A renege costs",
        "The penalty for failing to follow suit. It can only happen at a real table.",
    )


class EndingRules(Section):
    target: int | None = number(
        500, 1, 100_000, "Points to win", "The score that ends the game.", common=True
    )
    floor: int | None = number(
        None, -100_000, 0, "Losing score", "A side that sinks to this score loses."
    )
    max_hands: int | None = number(
        None, 1, MAX_HANDS, "Hand limit", "After this many hands the best score wins.", common=True
    )
    max_minutes: int | None = number(
        None,
        1,
        1440,
        "Time limit in minutes",
        "When time is up the hand is played out, and the best score wins.",
    )
    sets_in_a_row: int | None = number(
        None, 1, MAX_HANDS, "Sets in a row that lose", "Being set this many hands running loses."
    )
    sets_in_total: int | None = number(
        None, 1, MAX_HANDS, "Sets in all that lose", "Being set this often in one game loses."
    )
    min_hands: int = number(
        1,
        1,
        MAX_HANDS,
        "Fewest hands",
        "Until this many are played, neither the score nor sets can end the game.",
    )
    tie: c.Tie = one_of(
        c.Tie.ANOTHER_HAND, c.Tie, "A tie", "What happens when the best score is shared at the end."
    )
    boston_wins: bool = switch(
        False, "A Boston wins", "Taking every trick on a contract of 10 or more wins the game."
    )


_SIDE_SEATS: dict[c.Seating, tuple[tuple[Seat, ...], ...]] = {
    c.Seating.PARTNERS: ((0, 2), (1, 3)),
    c.Seating.SOLO: ((0,), (1,), (2,), (3,)),
    c.Seating.SIX: ((0, 3), (1, 4), (2, 5)),
    c.Seating.THREE: ((0,), (1,), (2,)),
    c.Seating.DUMMY: ((0,), (1,), (2,)),
    c.Seating.TWO: ((0,), (1,)),
}


class RuleSet(Section):
    """Build one with `resolve_rules`, which also refuses options that conflict."""

    seating: c.Seating = one_of(
        c.Seating.PARTNERS, c.Seating, "Seating", "How many play, and who is partnered with whom."
    )
    deck: DeckRules = Field(default=DeckRules(), title="The cards")
    bidding: BiddingRules = Field(default=BiddingRules(), title="Bidding")
    play: PlayRules = Field(default=PlayRules(), title="Play")
    scoring: ScoringRules = Field(default=ScoringRules(), title="Scoring")
    ending: EndingRules = Field(default=EndingRules(), title="Ending")

    @property
    def side_seats(self) -> tuple[tuple[Seat, ...], ...]:
        """For each side, the seats that its people or bots sit in."""
        return _SIDE_SEATS[self.seating]

    @property
    def sides(self) -> int:
        return len(self.side_seats)

    @property
    def seats(self) -> int:
        return self.sides * len(self.side_seats[0])

    @property
    def partnered(self) -> bool:
        return len(self.side_seats[0]) == 2

    @property
    def hands(self) -> int:
        """Hands of cards on the table: one more than the seats where there is a dummy."""
        return self.seats + (self.seating is c.Seating.DUMMY)

    @property
    def cards(self) -> tuple[Card, ...]:
        """The pack, in the order from which it is shuffled."""
        left_out = {*self.deck.removed, *(j for j in JOKERS if j not in self.deck.top_trumps)}
        pack = tuple(card for card in ALL_CARDS if card not in left_out)
        return pack * 2 if self.seating is c.Seating.SIX else pack

    @property
    def tricks(self) -> int:
        """Tricks in a hand."""
        if self.seating not in (c.Seating.THREE, c.Seating.SIX):
            return 13
        jokers = sum(joker in self.deck.top_trumps for joker in JOKERS)
        return (len(PLAIN_CARDS) + jokers - len(self.deck.removed)) // 3

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")
