from random import Random

import pytest

from gameplay import rules as engine
from gameplay.bots import choose, hint
from tests.gameplay.bots.positions import deal
from tests.gameplay.rules.random_games import random_moves, random_rules
from tests.gameplay.rules.tables import do


def test_under_any_rules_a_hint_is_the_standard_bots_move_with_a_sentence():
    rng = Random(11)
    for _ in range(25):
        for _, state in random_moves(rng, engine.new_game(random_rules(rng, 1), rng.randbytes(32))):
            if not state.over:
                view = engine.view(state, state.turn)
                action, reason, _ = hint(view)
                assert action == choose("standard", view, rng)
                assert (reason[0].isupper(), reason[-1]) == (True, ".")


@pytest.mark.parametrize(
    ("hands", "moves", "card", "words"),
    [
        (("9H 2H", "4H 3H", "AH 5H"), ("nil", 3, 3, 3, "9H", "3H"), "AH", "partner’s nil"),
        (("AH 2H", "4H 3H", "KH 5H"), (3, 3, 3, 3, "AH", "3H"), "5H", "partner is winning"),
        (("KH 2H", "QH 3H"), (3, "nil", 3, 3, "KH"), "QH", "You bid nil"),
        (("KH 2H", "-H 5S"), (3, 3, 3, 3, "KH"), "S", "no hearts, so you can trump"),
    ],
)
def test_the_reason_fits_the_position(hands, moves, card, words):
    state = do(deal(*hands), *moves)
    action, reason, _ = hint(engine.view(state, state.turn))
    assert action.card.endswith(card)
    assert words in reason
