"""Named rule sets, each written as its differences from the standard game."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from .ruleset import RuleSet


@dataclass(frozen=True)
class Preset:
    name: str
    title: str
    summary: str
    rules: RuleSet


def _preset(name: str, title: str, summary: str, **sections: Any) -> Preset:
    return Preset(name, title, summary, RuleSet.model_validate(sections))


_NO_BLIND_NIL = {"blind_nil": False}
_NO_NILS = {"zero": "forbidden", "blind_nil": False}
_TEAM_BIDS = {"style": "partnership", **_NO_NILS}
_JOKERS_AND_DEUCES = {"top_trumps": ["BJ", "LJ", "2D", "2S"], "removed": ["2C", "2H"]}
_TEN_FOR_200 = {"blind_loss": "single", "bag_points": 0, "bag_limit": None, "ten_bid": 200}
_THREE_BIDS = {"zero": "plain", "blind_nil": False}
_THREE_BAGS = {"bag_points": -10, "bag_limit": None}

_ALL = (
    _preset("standard", "Standard", "Partners, nil and blind nil, ten bags cost 100, game to 500."),
    _preset(
        "online_league",
        "Online league",
        "The standard game, stopped after 8 hands or 30 minutes.",
        ending={"max_hands": 8, "max_minutes": 30},
    ),
    _preset(
        "classic",
        "Classic",
        "No blind nil, and a bag penalty wipes the count clean.",
        bidding=_NO_BLIND_NIL,
        scoring={"bags_carry": False},
    ),
    _preset(
        "barmore",
        "Barmore",
        "Dennis Barmore's game: jokers and the 2 of spades on top, team bids, blind sevens.",
        deck={"top_trumps": ["BJ", "LJ", "2S"], "removed": ["2C", "2H"]},
        bidding={**_TEAM_BIDS, "blind_min": 7, "blind_behind": 0},
        play={"first_lead": "dealer", "spades_lead": "any_time"},
    ),
    _preset(
        "new_york",
        "New York",
        "Jokers and deuces, team bids from 4 to 10, and three overtricks set you.",
        deck=_JOKERS_AND_DEUCES,
        bidding={
            **_TEAM_BIDS,
            "min_contract": 4,
            "max_contract": 10,
            "first_hand_bids_itself": True,
            "blind_min": 6,
            "blind_come_out": True,
        },
        play={"spades_lead": "after_three_tricks"},
        scoring={**_TEN_FOR_200, "set_at_overtricks": 3},
        ending={"boston_wins": True, "sets_in_a_row": 2},
    ),
    _preset(
        "joker_joker_deuce_deuce",
        "Joker, joker, deuce, deuce",
        "The live-event favourite: team bids from 4, ten for 200, no bags, game to 350.",
        deck=_JOKERS_AND_DEUCES,
        bidding={**_TEAM_BIDS, "min_contract": 4, "blind_min": 6},
        play={"spades_lead": "any_time"},
        scoring=_TEN_FOR_200,
        ending={"target": 350},
    ),
    _preset(
        "super",
        "Super Spades",
        "The high bidder plays the partner's cards too, face up.",
        bidding=_NO_NILS,
        play={"partner_is_dummy": True},
    ),
    _preset(
        "whiz",
        "Whiz",
        "Bid as many as you hold spades, or go nil.",
        bidding={"constraint": "whiz", **_NO_BLIND_NIL},
    ),
    _preset(
        "mirror",
        "Mirror",
        "Your bid is the number of spades you hold.",
        bidding={"constraint": "mirror", **_NO_BLIND_NIL},
    ),
    _preset(
        "suicide",
        "Suicide",
        "One partner goes nil and the other bids at least 4.",
        bidding={"constraint": "suicide", "min_contract": 4, **_NO_BLIND_NIL},
    ),
    _preset(
        "solo",
        "Solo",
        "Four players with no partners, who must win a trick when they can. Game to 300.",
        seating="solo",
        bidding=_NO_BLIND_NIL,
        play={"must_beat": True},
        ending={"target": 300},
    ),
    _preset(
        "six",
        "Six players",
        "Three partnerships and two packs, 17 cards each.",
        seating="six",
        deck={"removed": ["2D"]},
    ),
    _preset(
        "three",
        "Three players",
        "17 cards each, and every bag costs 10. Game to 300.",
        seating="three",
        bidding=_THREE_BIDS,
        play={"first_lead": "lowest_club"},
        scoring=_THREE_BAGS,
        ending={"target": 300},
    ),
    _preset(
        "three_wong",
        "Three players, Wong's bonuses",
        "The three-player game with blind bids and rewards for bold and exact bidding.",
        seating="three",
        bidding={**_THREE_BIDS, "blind_min": 1, "blind_behind": 0},
        play={"first_lead": "lowest_club"},
        scoring={**_THREE_BAGS, "wong_bonuses": True},
        ending={"target": 300},
    ),
    _preset(
        "dummy",
        "Three players and a dummy",
        "The high bidder wins the fourth hand as a partner. Game to 300.",
        seating="dummy",
        bidding=_NO_NILS,
        ending={"target": 300},
    ),
    _preset(
        "two",
        "Two players",
        "Each builds a hand from the stock, keeping one card of every two.",
        seating="two",
        bidding=_NO_BLIND_NIL,
    ),
)

PRESETS: Mapping[str, Preset] = {preset.name: preset for preset in _ALL}
