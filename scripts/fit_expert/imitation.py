"""Fitting networks to bid and play as the examples do."""

import numpy as np
from numba import njit

from gameplay.bots.expert.kernel import auction, policy
from gameplay.bots.expert.kernel import records as r
from gameplay.bots.expert.kernel.bits import above, count
from gameplay.bots.expert.kernel.lanes import WIDTH
from gameplay.bots.expert.kernel.tricks import distinct, legal_cards
from gameplay.bots.expert.position import Position
from gameplay.bots.expert.tables import game_record, mask

from . import gradients as g

HELD_OUT = 0.05


def positions(examples):
    """Each example as the kernel's position, with the cards that play began with."""
    game = game_record(examples[0].view.rules)
    for example in examples:
        position = Position(example.view, game)
        yield example, position, np.array([mask(position.bits, h) for h in example.opening])


@njit
def _decisions(game, past, played, opening, shared, own, sizes, chosen, found):
    for index in range(len(past) - 1):
        hand = past[index]
        cards = opening[hand.turn] & ~hand.played[hand.turn]
        options = distinct(hand, legal_cards(game, hand, cards))
        if count(options) > 1:
            sizes[found] = g.play_features(game, hand, cards, options, shared[found], own[found])
            chosen[found] = count(options & ~above(played[index])) - 1
            found += 1
    return found


@g.fast
def _play_epoch(network, squares, shared, own, sizes, chosen, order, rate):
    lanes, chances = np.zeros((g.MOST_CARDS + 3, WIDTH), np.float32), np.zeros(g.MOST_CARDS)
    loss = right = 0.0
    for i in order:
        g.card_chances(network, shared[i], own[i], sizes[i], lanes, chances)
        loss -= np.log(chances[chosen[i]] + 1e-9)
        right += chances[: sizes[i]].argmax() == chosen[i]
        if rate:
            for option in range(sizes[i]):
                chances[option] = (option == chosen[i]) - chances[option]
            g.raise_ratings(network, squares, shared[i], own[i], sizes[i], lanes, chances, rate)
    return loss / len(order), right / len(order)


def fit_play(hands, start=None, epochs=6):
    room = 44 * len(hands)
    shared = np.zeros((room, g.SHARED_ROWS), np.int16)
    own = np.zeros((room, g.MOST_CARDS, g.OWN_ROWS), np.int16)
    data, found = (shared, own, np.zeros(room, np.int64), np.zeros(room, np.int64)), 0
    for _, at, opening in hands:
        found = _decisions(at.game, at.past, at.belief["played"], opening, *data, found)
    network = g.new_network(policy.ROWS, seed=1) if start is None else start.copy()
    squares, rng = np.full(policy.ROWS, 0.05), np.random.RandomState(2)
    tests, lessons = np.split(np.arange(found), [int(HELD_OUT * found)])
    for epoch in range(epochs):
        _play_epoch(network, squares, *data, rng.permutation(lessons), 0.1 * (1 - epoch / epochs))
    loss, right = _play_epoch(network, squares, *data, tests, 0.0)
    print(f"{found} plays. Held out: {right:.1%} predicted, log loss {loss:.3f}", flush=True)
    return network


@g.fast
def _bid_epoch(network, squares, rows, tricks, nil, order, rate):
    """`tricks` and `nil` are below zero where the example says nothing of them."""
    lanes, slope = np.zeros(WIDTH, np.float32), np.zeros(WIDTH, np.float32)
    error = missed = 0.0
    for i in order:
        lanes[:] = 0
        g.add_rows(network, rows[i], lanes)
        short = (tricks[i] - g.read(network, auction.TRICKS, lanes)) * (tricks[i] >= 0)
        chance = 1 / (1 + np.exp(-g.read(network, auction.GOES_NIL, lanes)))
        surprise = (nil[i] - chance) * (nil[i] >= 0)
        error, missed = error + short * short, missed + (abs(surprise) > 0.5)
        for lane in range(WIDTH):
            slope[lane] = (short * network[0, lane] + surprise * network[1, lane]) * (
                lanes[lane] > 0
            )
        for row in rows[i]:
            g.nudge(network, squares, row, slope, rate)
        for row, pull in ((auction.TRICKS, short), (auction.GOES_NIL, surprise)):
            for lane in range(WIDTH):
                slope[lane] = pull * max(lanes[lane], 0)
            g.nudge(network, squares, row, slope, rate)
    return np.sqrt(error / len(order)), missed / len(order)


def fit_bids(hands, epochs=8):
    rows, tricks, nil = [], [], []
    for example, at, _ in hands:
        now = at.past[-1]
        for seat in set(range(4)) - example.odd:
            said, kind = now["said"][seat], now["nil"][seat]
            if kind == r.NIL or (kind == 0 and said != r.NONE):
                rows.append(np.zeros(g.BID_ROWS, np.int16))
                g.bid_features(at.game, now, seat, mask(at.bits, example.dealt[seat]), rows[-1])
                tricks.append(said / 2 if at.game["constraint"] != r.WHIZ else -1)
                nil.append(kind if at.game["nil_allowed"] else -1)
    data = np.array(rows), np.array(tricks, float), np.array(nil, float)
    network, squares = g.new_network(auction.ROWS, seed=3), np.full(auction.ROWS, 0.05)
    rng = np.random.RandomState(4)
    tests, lessons = np.split(rng.permutation(len(rows)), [int(HELD_OUT * len(rows))])
    for epoch in range(epochs):
        _bid_epoch(network, squares, *data, rng.permutation(lessons), 0.05 * (1 - epoch / epochs))
    error, missed = _bid_epoch(network, squares, *data, tests, 0.0)
    print(f"{len(rows)} bids. Held out: {error:.2f} tricks off, {missed:.1%} wrong about nil")
    return network
