"""The kernel has its own copy of the rules, and these tests hold it to the engine's."""

from functools import cache
from random import Random

import numpy as np
import pytest

from gameplay.bots.expert import searches
from gameplay.bots.expert.coverage import is_modelled
from gameplay.bots.expert.kernel import records as r
from gameplay.bots.expert.kernel.compiling import entry
from gameplay.bots.expert.kernel.playouts import sample
from gameplay.bots.expert.kernel.scoring import score
from gameplay.bots.expert.kernel.tricks import legal_cards, play
from gameplay.bots.expert.kernel.winning import chance_between_hands
from gameplay.bots.expert.networks import networks
from gameplay.bots.expert.pace import paced_game
from gameplay.bots.expert.position import Position
from gameplay.bots.expert.tables import mask
from gameplay.rules import PRESETS, apply, legal, new_game, view
from tests.gameplay.bots.positions import deal
from tests.gameplay.rules.random_games import random_action, random_rules
from tests.gameplay.rules.tables import do

SEEDS = range(120)


@entry
def allowed(game, hand, cards):
    return legal_cards(game, hand, cards)


@entry
def put_down(hand, card):
    play(hand, card)


@entry
def add_up(game, hand, before, after):
    score(game, hand, before, after)


@cache
def four_seat_rules(seed):
    rng = Random(f"kernel {seed}")
    while not is_modelled(rules := random_rules(rng)):
        pass
    return rules


def played_hands(rules, rng):
    """Of a game played at random: for each hand that is searched, its states and its cards."""
    state, states, cards = new_game(rules, rng.randbytes(32)), [], []
    while not state.over:
        action = random_action(rng, state)
        # Most calls leave the hand to the standard bot.
        if "call" in action.to_json() and rng.random() < 0.95:
            continue
        if state.phase == "play":
            states.append(state)
            cards.append(action.card)
        state = apply(state, action)
        if len(cards) == 52:
            if searches(view(states[0], states[0].turn)):
                yield [*states, state], cards
            states, cards = [], []


def position(state):
    return Position(view(state, state.turn), paced_game(state.rules))


def sampled(at, number):
    deals, nets = np.zeros((number, 4), np.int64), networks(at.view.rules.sides)
    sample(at.game, at.belief, at.past, 30, (nets.bids, nets.usual), r.blank(r.CHOICES)[0], deals)
    return deals


def hold_to_the_engine(states, cards):
    at, end = position(states[0]), states[-1]
    hand, (before, after) = at.past[0], at.standings
    for state, card in zip(states, cards, strict=False):
        seat = state.hand.queue[0].seat
        assert (hand["turn"], tuple(hand["won"])) == (seat, state.hand.tricks_won)
        held = mask(at.bits, state.hand.cards[seat])
        assert allowed(at.game, hand, held) == mask(at.bits, (play.card for play in legal(state)))
        put_down(hand, at.bits[card])
    assert tuple(hand["won"]) == end.finished[-1].tricks_won

    add_up(at.game, hand, before, after)
    for side, result in enumerate(end.ledger.hands[-1]):
        found = [after[name][side] for name in ("points", "score", "bags", "was_set")]
        assert found == [result.points, result.score, result.bags, result.set]
        chance = chance_between_hands(at.game, after, side)
        if verdict := end.ledger.verdict:
            assert chance == (side in verdict.first) / len(verdict.first)
        else:
            assert 0 < chance < 1


def test_legal_cards_trick_winners_scores_and_endings_are_the_engines():
    presets = [preset.rules for preset in PRESETS.values() if is_modelled(preset.rules)]
    hands = 0
    for number, rules in enumerate([*map(four_seat_rules, SEEDS), *presets]):
        for _, (states, cards) in zip(range(3), played_hands(rules, Random(number)), strict=False):
            hold_to_the_engine(states, cards)
            hands += 1
    assert hands > 2 * len(SEEDS)


def test_sampled_deals_fit_what_the_seat_knows_and_never_rule_out_the_truth():
    for seed in SEEDS:
        rng = Random(seed)
        for states, cards in played_hands(four_seat_rules(seed), rng):
            played = rng.randrange(52)
            state, at = states[played], position(states[played])
            truth = [mask(at.bits, held) for held in state.hand.cards]
            loose = sum(1 << int(bit) for bit in at.belief["loose"][: at.belief["size"]])
            known = [int(held) & ~loose for held in at.belief["cards"][:4]]
            assert known[state.turn] == truth[state.turn]
            for seat in range(4):
                assert known[seat] & ~truth[seat] == 0, seed
                assert at.belief["barred"][seat] & truth[seat] == 0, seed
            for hands in sampled(at, 3).tolist():
                assert [held.bit_count() for held in hands] == list(at.view.cards_left)
                assert [held & ~loose for held in hands] == known
                assert sum(hands).bit_count() == 52 - played
                # Each card so far must have been legal from the sampled hand too.
                for hand, card in zip(at.past[:-1], cards, strict=False):
                    seat = hand["turn"]
                    then = hands[seat] | at.past[-1]["played"][seat] & ~hand["played"][seat]
                    assert allowed(at.game, hand, then) >> at.bits[card] & 1, seed


@pytest.mark.parametrize(
    ("bids", "least", "most"), [((3, "nil", 3, 3), 0, 0.03), ((3, 7, 1, 1), 0.6, 1)]
)
def test_a_bid_says_who_has_the_ace_of_spades(bids, least, most):
    at = position(do(deal("KH QH 2H 5S 4S 3S"), *bids))
    assert least <= (sampled(at, 400)[:, 1] >> at.bits["AS"] & 1).mean() <= most
