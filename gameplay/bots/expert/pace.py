"""How quickly and how evenly points come under a rule set, found by playing some hands of it."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from gameplay.rules import RuleSet

from .coverage import is_modelled
from .kernel import records as r
from .kernel.playouts import try_candidate
from .networks import networks
from .position import bag_worry, seat_the_table
from .tables import card_bits, game_record

HANDS = 1000
# Even where the usual hand gains nothing, a game drifts to its end.
SLOWEST = 10


@lru_cache(maxsize=64)
def paced_game(rules: RuleSet) -> r.Records:
    """The rule set's record, with all that the chance of winning needs. Copy it to change it."""
    game = game_record(rules)
    share = rules.tricks / rules.sides
    game["pace"], game["spread"] = 6 * share, 30 * share**0.5
    game["bag_rate"], game["set_rate"] = 0.8, 0.15
    if is_modelled(rules):
        notes = play_hands(rules, game, random_deals(rules, HANDS, seed=0))
        game["pace"] = max(SLOWEST, notes[:, r.POINTS].mean())
        game["spread"] = max(SLOWEST, (notes[:, r.POINTS] - notes[:, r.RIVAL_POINTS]).std())
        game["bag_rate"] = notes[:, r.BAGS].mean()
        game["set_rate"] = np.clip(1 - notes[:, r.MADE].mean(), 0.02, 0.9)
    return game


def random_deals(rules: RuleSet, number: int, seed: int) -> NDArray[np.int64]:
    # The old generator's streams are the ones that numpy promises never to change.
    order = np.random.RandomState(seed).rand(number, len(card_bits(rules))).argsort()
    cards = 1 << np.array(list(card_bits(rules).values()), np.int64)
    return cards[order[:, :52]].reshape(number, 4, 13).sum(axis=2)


def play_hands(rules: RuleSet, game: r.Records, deals: NDArray[np.int64]) -> NDArray[np.float32]:
    """Bids and plays each deal as a game's first hand, and notes how it went for side 0."""
    game, nets, scoring = game.copy(), networks(rules.sides), rules.scoring
    seat_the_table(game, rules, dealer=3)
    penalty = scoring.bag_penalty / scoring.bag_limit if scoring.bag_limit else 0
    game["bag_worry"] = bag_worry(rules, scoring.bag_points - penalty)
    hands, notes = r.blank(r.HAND, 2), np.zeros((len(deals), r.NOTES), np.float32)
    hands["bidding"], hands["said"], hands["contract"] = True, r.NONE, r.NONE
    players, rated = (nets.bids, nets.usual, nets.usual), r.blank(r.CHOICES)[0]
    try_candidate(game[0], hands, r.NONE, r.blank(r.STANDING, 2), 0, players, rated, deals, notes)
    return notes
