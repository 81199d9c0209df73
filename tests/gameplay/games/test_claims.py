"""“The rest are mine.”"""

from random import Random

import pytest

from gameplay import rules as engine
from gameplay.games import services
from gameplay.games.records import game_record
from gameplay.games.selectors import game_view
from gameplay.refusals import Conflict
from tests.gameplay.games.tables import game_with_a_claim
from tests.gameplay.rules.random_games import random_action, random_moves, random_rules


def test_a_claim_plays_out_the_hand_for_everyone(people):
    game = game_with_a_claim(people, turn_seconds=30)
    before = game_view(game, people[0])
    with pytest.raises(Conflict, match="not yours"):
        services.claim_the_rest(game_id=game.pk, player_id=people[1].pk, seq=before["seq"])

    services.claim_the_rest(game_id=game.pk, player_id=people[0].pk, seq=before["seq"])

    left, record = len(before["hand"]), game_record(game)
    assert record["hands"][0]["winners"][-left:] == [0] * left
    assert sum(move["claimed"] for move in record["moves"]) == 4 * left
    assert not any(move["stand_in"] for move in record["moves"])
    assert game_view(game, None)["claimed_by"] is None


def test_under_any_rules_a_claim_on_offer_wins_whatever_the_others_play():
    rng, claims = Random(5), 0
    for _ in range(40):
        for _, state in random_moves(rng, engine.new_game(random_rules(rng, 2), rng.randbytes(32))):
            seat = state.turn
            if state.phase == "play" and engine.view(state, seat).rest_are_mine:
                left, hand = len(state.hand.cards[seat]), len(state.finished)
                claims += left > 1
                while len(state.finished) == hand:
                    action = random_action(rng, state) if state.hand.trick else None
                    state = engine.apply(state, action or engine.legal(state)[0])
                assert {trick.winner for trick in state.finished[-1].tricks[-left:]} == {seat}
    assert claims > 10
