from random import Random

import pytest

from gameplay.bots import LEVELS, choose
from gameplay.rules import PRESETS, apply, legal, new_game, view
from tests.gameplay.rules.random_games import random_action, random_rules
from tests.gameplay.rules.tables import start


def play_out(state, levels, rng):
    """Plays to the end with a level for each seat. None is a player who acts at random."""
    while not state.over:
        level = levels[state.turn]
        if level is None:
            action = random_action(rng, state)
        elif state.phase == "play" and len(legal(state)) == 1:
            (action,) = legal(state)
        else:
            action = choose(level, view(state, state.turn), rng, budget=20)
        state = apply(state, action)
    return state


@pytest.mark.parametrize("seed", range(60))
def test_bots_play_any_rule_set_legally_beside_any_partner(seed):
    rng = Random(seed)
    rules = random_rules(rng)
    levels = [*LEVELS, *rng.choices(["standard", None], k=rules.seats - len(LEVELS))]
    rng.shuffle(levels)
    assert play_out(new_game(rules, rng.randbytes(32)), levels, rng).winner is not None


@pytest.mark.parametrize("preset", PRESETS)
def test_standard_bots_finish_each_preset_with_most_contracts_made(preset):
    rng, rules = Random(preset), PRESETS[preset].rules
    games = [
        play_out(new_game(rules, rng.randbytes(32)), ["standard"] * rules.seats, rng)
        for _ in range(2)
    ]
    hands = [hand for game in games for hand in view(game, None).history]
    made = [not side.set for hand in hands for side in hand if side.contract]
    # Where the rules dictate the bids, scores climb slowly whoever plays.
    most_hands, least_made = (50, 0.5) if preset in ("mirror", "suicide") else (16, 0.7)
    assert len(hands) / len(games) <= most_hands
    assert sum(made) / len(made) >= least_made


def test_standard_beats_easy():
    rng, wins = Random(1), 0
    for game in range(12):
        ours = game % 2
        levels = ["standard" if seat % 2 == ours else "easy" for seat in range(4)]
        wins += play_out(start(seed=bytes([game // 2]) * 32), levels, rng).winner == ours
    assert wins >= 9


def test_an_unknown_level_is_refused_by_name():
    with pytest.raises(ValueError, match=r"no bot level 'wizard'\. Choose from easy, standard"):
        choose("wizard", view(start(), 0), Random(0))


def test_a_bot_does_not_act_out_of_turn():
    with pytest.raises(ValueError, match="not this seat's turn"):
        choose("standard", view(start(), 1), Random(0))
