"""Improving a network by practice: every card of a position is played out, and the better ones
are rated higher. A pull toward the usual network keeps its play like what a partner expects.
"""

from dataclasses import dataclass

import numpy as np

from gameplay.bots.expert.kernel import policy
from gameplay.bots.expert.kernel import records as r
from gameplay.bots.expert.kernel.auction import finish_auction
from gameplay.bots.expert.kernel.bits import count, lowest
from gameplay.bots.expert.kernel.lanes import WIDTH
from gameplay.bots.expert.kernel.playouts import play_out
from gameplay.bots.expert.kernel.scoring import score
from gameplay.bots.expert.kernel.tricks import distinct, legal_cards, play
from gameplay.bots.expert.networks import aligned
from gameplay.bots.expert.pace import random_deals
from gameplay.bots.expert.position import bag_worry, seat_the_table
from gameplay.bots.expert.tables import game_record
from gameplay.rules import resolve_rules

from . import gradients as g

BATCH = 2000
# Points that a card must gain to be played e times as often as the usual network plays it.
TEMPERATURE = 0.4
# The usual network's chances are taken as at least this, so that no card is ruled out.
LEAST_CHANCE = 0.02
POINTS_A_PULL = 20
RATE = 0.1
# How often a bid is moved up, or made nil, as the search will try such bids.
BOLD = 0.2


@dataclass(frozen=True)
class Drill:
    """A rule set, with what a bag costs beyond its own points. Its limit is taken away."""

    rules: dict
    bag: float = 0.0

    def game(self):
        rules = resolve_rules(self.rules)
        game = game_record(rules)
        seat_the_table(game, rules, dealer=3)
        game["bag_limit"] = r.NEVER
        game["bag_worry"] = bag_worry(rules, rules.scoring.bag_points - self.bag)
        return rules, game[0]


@g.fast
def _lead(game, hand, standings, side, bag):
    score(game, hand, standings[0], standings[1])
    lead = 0.0
    for other in range(game.sides):
        points = standings[1].points[other] - bag * standings[1].bags_taken[other]
        lead += points if other == side else -points / (game.sides - 1)
    return lead


@g.fast
def _deal(game, hands, cards, side, bids):
    """Bids a deal. Some of the time one of the side's seats is bolder than the network."""
    hands[0] = hands[2]
    hand = hands[0]
    hand.cards[:] = cards
    finish_auction(game, hand, bids)
    seat = side + game.sides * np.random.randint(4 // game.sides)
    if np.random.random() < BOLD and not hand.nil[seat]:
        if hand.said[seat] <= 4 and game.nil_allowed and np.random.random() < 0.7:
            hand.nil[seat] = r.NIL
            hand.contract[side] -= hand.said[seat] // 2
        else:
            hand.contract[side] += 1


@g.fast
def _practise(game, hands, standings, rated, deals, bag, bids, usual, strong, squares, rate):
    shared = np.zeros(g.SHARED_ROWS, np.int16)
    own = np.zeros((g.MOST_CARDS, g.OWN_ROWS), np.int16)
    lanes = np.zeros((g.MOST_CARDS + 3, WIDTH), np.float32)
    chances, usually, pulls = np.zeros(16), np.zeros(16), np.zeros(16)
    hand, trial, total = hands[0], hands[1], 0.0
    for deal in range(len(deals)):
        side = deal % game.sides
        _deal(game, hands, deals[deal], side, bids)
        # Some opponents are its equals, so that it does not learn only one player's faults.
        theirs = strong if np.random.random() < 0.25 else usual
        while hand.cards[hand.turn]:
            cards = hand.cards[hand.turn]
            options = distinct(hand, legal_cards(game, hand, cards))
            if count(options) == 1:
                play(hand, lowest(options))
                continue
            if hand.turn % game.sides != side:
                play(hand, policy.rate(game, hand, cards, options, theirs, rated))
                continue
            size = g.play_features(game, hand, cards, options, shared, own)
            g.card_chances(usual, shared, own, size, lanes, usually)
            g.card_chances(strong, shared, own, size, lanes, chances)
            mean, luck, chosen = 0.0, np.random.random(), lowest(options)
            for option in range(size):
                hands[1] = hands[0]
                card = lowest(options)
                options &= options - 1
                play(trial, card)
                play_out(game, trial, side, strong, theirs, rated)
                strangeness = np.log((chances[option] + 1e-9) / (usually[option] + LEAST_CHANCE))
                pulls[option] = _lead(game, trial, standings, side, bag) - TEMPERATURE * strangeness
                mean += chances[option] * pulls[option]
                chosen = card if luck >= 0 else chosen
                luck -= chances[option]
            for option in range(size):
                pulls[option] = chances[option] * (pulls[option] - mean) / POINTS_A_PULL
            g.raise_ratings(strong, squares, shared, own, size, lanes, pulls, rate)
            play(hand, chosen)
        total += _lead(game, hand, standings, side, bag)
    return total / len(deals)


@g.fast
def _examine(game, hands, standings, rated, deals, bag, bids, usual, strong):
    gain = 0.0
    for deal in range(len(deals)):
        side = deal % game.sides
        for ours, sign in ((strong, 1), (usual, -1)):
            hands[0] = hands[2]
            hands[0].cards[:] = deals[deal]
            finish_auction(game, hands[0], bids)
            play_out(game, hands[0], side, ours, usual, rated)
            gain += sign * _lead(game, hands[0], standings, side, bag)
    return gain / len(deals)


@g.fast
def _seed(number):
    np.random.seed(number)


def _table(drill, deals, seed):
    rules, game = drill.game()
    hands = r.blank(r.HAND, 3)
    hands["said"], hands["contract"] = r.NONE, r.NONE
    standings, rated = r.blank(r.STANDING, 2), r.blank(r.CHOICES)[0]
    return game, hands, standings, rated, random_deals(rules, deals, seed), float(drill.bag)


def practise(drills, bids, usual, batches):
    strong, squares = aligned(usual), np.full(policy.ROWS, 0.5)
    # Softer ratings let the cards that the usual network shuns be tried.
    strong[0] *= 0.4
    _seed(batches)
    for batch in range(batches):
        table = _table(drills[batch % len(drills)], BATCH, seed=1000 * batches + batch)
        _practise(*table, bids, usual, strong, squares, RATE * min(1, 2.1 - 2 * batch / batches))
        if (batch + 1) % max(1, batches // 4) == 0:
            gain = _examine(*_table(drills[0], 20_000, seed=0), bids, usual, strong)
            print(f"{(batch + 1) * BATCH} hands: {gain:+.1f} points a hand", flush=True)
    return strong
