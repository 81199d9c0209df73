import json
import random
import re
from collections import Counter
from dataclasses import replace

import pytest

from gameplay.rules import (
    apply,
    describe,
    hand_records,
    headline,
    legal,
    new_game,
    overrides,
    parse_action,
    replay,
    resolve_rules,
    score_sheet,
    sheet,
    standalone,
    view,
)
from tests.gameplay.rules.random_games import random_moves, random_rules
from tests.gameplay.rules.tables import quiet_move

CARD = re.compile(r'"([2-9TJQKA][SHDC]|[BL]J)"')
PILES = ("dealt", "cards", "opening", "in_transit", "passed", "received", "discarded")


def begin(number):
    rng = random.Random(number)
    rules = random_rules(rng)
    return rng, new_game(rules, rng.randbytes(32), [rng.randbytes(16).hex()] * rules.seats)


def played(hand):
    return [card for plays in (hand.trick, *(t.plays for t in hand.tricks)) for _, card in plays]


class Witness:
    """What one onlooker has seen of the hand, worked out from the table and not from `view`."""

    def __init__(self, seat):
        self.seat, self.deal, self.seen = seat, None, set()

    def watch(self, state):
        hand, seat = state.hand, self.seat
        if self.deal != (hand.number, hand.redeals):
            self.deal, self.seen = (hand.number, hand.redeals), set()
        self.seen.update(played(hand))
        if state.phase == "french_cut" and not hand.cut_given:
            self.seen.update(hand.stock[:4])
        if hand.dummy is not None and played(hand):
            self.seen.update(hand.cards[hand.dummy])
        if seat is not None and seat not in hand.unseen:
            self.seen.update(hand.cards[seat], hand.discarded[seat])
        if state.phase == "draw" and state.turn == seat:
            self.seen.add(hand.stock[0])


def reshuffled(rng, state, known):
    hand = state.hand
    hidden = sorted(set(hand.pack.cards) - known)
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))

    def moved(cards):
        return tuple(swap.get(card, card) for card in cards)

    piles = {name: tuple(map(moved, getattr(hand, name))) for name in PILES}
    return replace(state, seed=b"other", hand=hand._replace(stock=moved(hand.stock), **piles))


@pytest.mark.parametrize("number", range(150))
def test_a_random_game_is_always_playable_and_replays_and_scores_the_same(number):
    rng, first = begin(number)
    rules, log, pack = first.rules, [], Counter(first.rules.cards)
    for action, state in random_moves(rng, first):
        log.append(action.to_json())
        hand = state.hand
        places = (hand.stock, played(hand), *hand.cards, *hand.in_transit, *hand.discarded)
        assert Counter(card for place in places for card in place) == pack
        assert state.over or (legal(state) and state.turn in range(rules.seats))
        assert len(log) < 20_000

    assert replay(first, map(parse_action, json.loads(json.dumps(log)))) == state
    assert score_sheet(json.loads(json.dumps(sheet(state)))) == state.ledger
    for record in hand_records(state):
        for seat, cards in enumerate(record["cards"]):
            assert len(cards) == rules.tricks
            assert sorted(cards) == sorted(p["card"] for p in record["plays"] if p["seat"] == seat)


@pytest.mark.parametrize("number", range(200, 260))
def test_no_view_shows_or_depends_on_a_card_that_its_seat_cannot_know(number):
    rng, first = begin(number)
    witnesses = [Witness(seat) for seat in (None, *range(first.rules.seats))]
    for witness in witnesses:
        witness.watch(first)
    for _, state in random_moves(rng, first):
        for witness in witnesses:
            witness.watch(state)
        # Every step before the play is checked for everyone; the tricks are sampled.
        for witness in witnesses if state.phase != "play" else rng.sample(witnesses, 1):
            seen = view(state, witness.seat)
            assert view(reshuffled(rng, state, witness.seen), witness.seat) == seen
            shown = seen.to_json()
            for about_the_pack_or_past in ("ranks", "top_trumps", "cancel_card", "previous"):
                del shown[about_the_pack_or_past]
            assert set(CARD.findall(json.dumps(shown))) <= witness.seen
            assert bool(seen.legal) == (not state.over and witness.seat == state.turn)


def test_who_is_asked_what_does_not_depend_on_the_cards():
    rules = resolve_rules(
        {
            "deck": {"misdeal": ["no_spades", "one_spade", "no_faces"], "pass_cards": 3},
            "bidding": {"calls": ["aces", "no_trump"], "blind_behind": 0},
        }
    )
    courses, offers = set(), set()
    for number in range(40):
        state, course = new_game(rules, bytes([number]) * 32, [], first_dealer=0), []
        while state.phase != "play":
            course.append((state.phase, state.turn, view(state, None).prompt))
            offers.update(action.type for action in legal(state))
            state = apply(state, quiet_move(state))
        courses.add(tuple(course))
    assert {"misdeal", "ask"} <= offers
    assert len(courses) == 1


@pytest.mark.parametrize("number", range(40))
def test_any_rule_set_can_be_stored_described_and_played_as_duplicate(number):
    rules = random_rules(random.Random(number))
    assert resolve_rules(json.loads(json.dumps(rules.to_json()))) == rules
    assert resolve_rules(overrides(rules)) == rules
    words = [sentence for section in describe(rules) for sentence in section.sentences]
    assert all(sentence.endswith(".") and "None" not in sentence for sentence in words)
    assert "3 hands" in headline(rules)
    *_, (_, last) = random_moves(random.Random(number), new_game(standalone(rules, 2), b"s", []))
    assert len(last.finished) == 2
