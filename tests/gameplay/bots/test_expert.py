import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from gameplay.bots import choose, expert
from gameplay.bots.expert.coverage import is_modelled
from gameplay.rules import PRESETS, apply, new_game, resolve_rules, view
from gameplay.rules.actions import Bid, Play
from gameplay.rules.public import HistoryRow
from tests.gameplay.bots.positions import deal, decision
from tests.gameplay.rules.tables import do, start

FOUR_SEATS = [name for name, preset in PRESETS.items() if is_modelled(preset.rules)]


def reshuffled(state, rng):
    """Another seed, and other places for every card that the seat on turn cannot see."""
    hand, me = state.hand, state.turn
    shown = {hand.exposed} | ({me} - hand.unseen)
    hidden = [card for seat in set(range(4)) - shown for card in hand.cards[seat]]
    rng.shuffle(hidden)
    cards = tuple(
        held if seat in shown else hand.pack.sort([hidden.pop() for _ in held])
        for seat, held in enumerate(hand.cards)
    )
    other = hand._replace(cards=cards, dealt=cards, opening=cards)
    return replace(state, seed=rng.randbytes(32), hand=other)


@pytest.mark.parametrize("preset", FOUR_SEATS)
def test_reshuffling_the_cards_that_it_cannot_see_never_changes_a_decision(preset):
    rng, searched = Random(preset), set()
    state = new_game(PRESETS[preset].rules, rng.randbytes(32))
    while state.hand_number <= 1 + state.rules.bidding.first_hand_bids_itself:
        seen, key = view(state, state.turn), rng.randbytes(32)
        other = view(reshuffled(state, rng), state.turn)
        for level in ("easy", "standard", "expert"):
            action = choose(level, seen, Random(key), budget=40, key=key)
            assert choose(level, other, Random(key), budget=40, key=key) == action
        if expert.searches(seen):
            searched.add(seen.phase)
        state = apply(state, action)
    assert "play" in searched
    assert searched & {"bid", "contract"}


def test_a_key_repeats_a_search_and_the_budget_bounds_it():
    seen = view(do(start(), 3, 3, 3, 3), 0)
    first, again, other = (expert.analyse(seen, budget=600, key=k) for k in (b"a", b"a", b"b"))
    assert first == again != other
    assert 0 < first.play_outs <= 600
    assert tuple(found.action for found in first.estimates) == seen.legal


def test_an_analysis_prices_a_hopeless_nil():
    seen = view(deal("AS KS 2S AH KH 2H"), 0)
    found = expert.analyse(seen, budget=2000, key=b"")
    nil, chosen = found.of(Bid("nil")), found.of(found.choice)
    assert nil.nil == 0
    assert nil.points < chosen.points - 100
    assert nil.win < chosen.win - 0.1


def test_on_the_last_hand_it_bids_enough_to_win():
    state = deal(
        "2H", "3H", "4H", "AS KS 4S AH 7H 5H AC 8C 4C 9D 6D 4D 2D", ending={"max_hands": 1}
    )
    # With 4 it would lose if both sides made their contracts.
    assert decision(do(state, 3, 3, 2), "expert", scores=(68, 40)).bid >= 5


def test_other_seatings_are_left_to_the_standard_bot():
    seen = view(start("three"), 0)
    assert expert.analyse(seen, key=b"") is None
    assert expert.decide(seen, key=b"") == choose("standard", seen, Random(0))


def test_it_plays_the_lowest_of_cards_that_come_to_the_same():
    state = do(deal("AH", "7H 6H 5H"), 3, 3, 3, 3, "AH")
    assert expert.decide(view(state, 1), key=b"") == Play("5H")


def test_the_chance_of_winning_follows_the_score_the_bags_and_the_ending():
    def chance(ours, theirs, bags=0, **ending):
        row = [HistoryRow(0, ours, bags, False, 4, 4), HistoryRow(0, theirs, 0, False, 4, 4)]
        chances = expert.winning_chances(resolve_rules({"ending": ending}), [row])
        assert sum(chances) == pytest.approx(1)
        return chances[0]

    assert chance(200, 200) == pytest.approx(0.5)
    assert chance(300, 300, bags=9) < 0.45
    assert 0.5 < chance(150, 50) < chance(450, 350) < chance(510, 410) == 1
    assert chance(60, 50, max_hands=1) == 1


def test_nothing_imports_numba_until_the_expert_searches():
    code = "import sys, gameplay.bots.arena; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
