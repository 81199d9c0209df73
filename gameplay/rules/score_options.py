"""The options for scoring and for ending a game. The defaults are the standard game."""

from typing import Literal

from . import choices as c
from .cards import ALL_CARDS
from .fields import Section, card_labels, number, one_of, switch
from .wording import counted

MAX_HANDS = 100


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
        {"cut": "A card cut for each hand"} | card_labels(*ALL_CARDS),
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
        {n: counted(n, "trick") for n in range(1, 19)} | {"set": "A set", "game": "The game"},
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
