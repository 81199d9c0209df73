import hashlib
import hmac
from collections import Counter

import pytest

from gameplay.rules import (
    PRESETS,
    IllegalAction,
    commitment,
    hand_records,
    legal,
    new_game,
    sheet,
    view,
)
from gameplay.rules.actions import Answer, Ask, Continue, Discard, Draw, Give, Misdeal, Pass
from tests.gameplay.rules.tables import SEED, SUITS, do, finish_hand, holding, start, until

STANDARD = PRESETS["standard"].rules
NONCES = ["00" * 16, "11" * 16, "", "ff" * 16]
JOKERS = {"top_trumps": ["BJ", "LJ"]}


def documented_shuffle(label):
    """docs/deals.md, followed step by step with none of the engine's code."""
    data = b"".join(
        hmac.new(SEED, f"{label}:{block}".encode(), hashlib.sha256).digest() for block in range(9)
    )
    words = (int.from_bytes(data[i : i + 4], "big") for i in range(0, len(data), 4))
    pack = [rank + suit for suit in "CDHS" for rank in "23456789TJQKA"]
    for i in range(51, 0, -1):
        j = next(word for word in words if word < 2**32 - 2**32 % (i + 1)) % (i + 1)
        pack[i], pack[j] = pack[j], pack[i]
    return pack


def test_the_shuffle_gives_its_known_answer():
    state = new_game(STANDARD, SEED, NONCES)
    assert commitment(SEED) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"
    assert view(state, 0).dealer == 0
    assert " ".join(view(state, 0).hand) == "KS TS 9S 2S KH 9H 5H TC 3C AD JD TD 5D"


def test_every_deal_follows_the_documented_shuffle():
    state = finish_hand(finish_hand(new_game(STANDARD, SEED, NONCES, first_dealer=3)))
    assert [record["dealer"] for record in hand_records(state)] == [3, 0]
    for number, record in enumerate(hand_records(state), 1):
        pack = documented_shuffle(f"{','.join(NONCES)}:{number}:0")
        for place in range(4):
            assert set(record["dealt"][(record["dealer"] + 1 + place) % 4]) == set(pack[place::4])


def test_any_seat_may_deal_first():
    dealers = Counter(new_game(STANDARD, bytes([n]) * 32, []).hand.dealer for n in range(200))
    assert min(dealers[seat] for seat in range(4)) > 30


def test_the_widow_is_shown_only_after_the_hand():
    state = start("three")
    held = {card for seat in range(3) for card in view(state, seat).hand}
    (widow,) = view(finish_hand(state), None).previous.widow
    assert held | {widow} == set(state.rules.cards)


def test_the_dealer_takes_the_spare_cards_and_discards_as_many():
    state = start(deck={**JOKERS, "spare_cards": "dealer"})
    seen = view(state, 3)
    assert (seen.turn, seen.legal, seen.cards_left) == (3, (Discard(2),), (13, 13, 13, 15))
    state = do(state, Discard(2, seen.hand[-2:]))
    assert (state.phase, view(state, 3).discarded) == ("bid", seen.hand[-2:])


def test_the_two_of_clubs_may_take_them_and_discard_after_bidding():
    deck = {**JOKERS, "spare_cards": "two_of_clubs", "spare_discard": "after_bidding"}
    fallbacks = 0
    for number in range(60):
        state = do(start(deck=deck, seed=bytes([number])), 3, 3, 3, 3)
        seen = view(state, state.turn)
        lowest = next(club for club in ("2C", "3C", "4C") if club not in seen.received)
        assert (seen.phase, lowest in seen.hand) == ("discard", True)
        fallbacks += lowest != "2C"
    assert fallbacks


def test_the_higher_contract_shares_out_both_spare_cards():
    state = start(deck={**JOKERS, "spare_cards": "high_bid"})
    won = do(state, 3, 4, 3, 3)
    assert (won.turn, legal(won)) == (1, (Give(1), Give(3)))
    assert view(do(won, Give(3), Give(3)), 3).legal == (Discard(2),)
    level = do(state, 3, 3, 3, 3, Give(2), Give(1))
    assert view(level, None).cards_left == (13, 14, 14, 13)


def test_the_french_cut_gives_a_known_card_to_each_seat():
    state = start(deck={"french_cut": True})
    cut = view(state, None).cut_cards
    assert (state.turn, len(cut)) == (2, 4)
    state = do(state, *(Give(seat, card) for seat, card in enumerate(reversed(cut))))
    assert view(state, None).cut_given == tuple(enumerate(reversed(cut)))
    assert all(card in view(state, seat).hand for seat, card in enumerate(reversed(cut)))


@pytest.mark.parametrize(
    ("kind", "hand"),
    [
        ("no_spades", "KH 2D"),
        ("one_spade", "KS 2D"),
        ("long_suit", "KS QS 2S 3S 4S 5S 6S"),
        ("no_faces", "AS TS"),
    ],
)
def test_a_misdeal_is_offered_only_to_a_hand_that_qualifies(kind, hand):
    state = start(deck={"misdeal": [kind]})
    assert Misdeal() in legal(holding(state, hand, "2H", "3H", "4H"))
    assert legal(holding(state, "KS QS 2S 3S 4S 5S", "2H", "3H", "4H")) == (Continue(),)


def test_a_misdeal_may_follow_the_partners_advice_and_keeps_the_dealer():
    state = do(start(deck={"misdeal": ["long_suit"]}, cards=SUITS), Ask("misdeal"), Answer(True))
    assert (state.turn, legal(state)) == (0, (Continue(), Misdeal()))
    seen = view(do(state, Misdeal()), 0)
    assert (seen.hand_number, seen.dealer, seen.redeals, seen.misdeal_by) == (1, 3, 1, 0)
    assert set(seen.hand) == set(documented_shuffle(":1:1")[::4])


def test_a_hand_is_thrown_in_ten_times_at_most():
    state = start(deck={"misdeal": ["long_suit"]})
    for _ in range(10):
        state = do(holding(state, *SUITS), Misdeal())
    assert state.phase == "bid"


def test_partners_choose_three_cards_before_seeing_what_comes():
    state = do(start(deck={"pass_cards": 3}, cards=SUITS), Pass(3, ("AS", "KS", "QS")))
    state = do(state, Pass(3, ("2H", "3H", "4H")))
    assert view(state, 2).received == ()
    state = do(state, Pass(3, ("2D", "3D", "4D")))
    assert view(state, 2).hand[:3] == view(state, 0).passed == ("AS", "KS", "QS")


@pytest.mark.parametrize(
    ("cards", "reason"),
    [((), "exactly 2 cards"), (("AS", "AH"), "do not hold"), (("AS", "AS"), "more often")],
)
def test_cards_exchanged_after_a_nil_must_come_from_the_hand(cards, reason):
    state = do(start(bidding={"nil_exchange": 2}, cards=SUITS), "nil", 3, 3, 3)
    with pytest.raises(IllegalAction, match=reason):
        do(state, Pass(2, cards))


def test_two_players_keep_one_card_of_every_two():
    pack, state = documented_shuffle(":1:0"), start("two")
    assert (view(state, 0).drawn, view(state, 1).drawn) == (pack[0], None)
    state = do(state, Draw(True), Draw(False))
    assert (view(state, 0).hand, view(state, 0).discarded) == ((pack[0],), (pack[1],))
    assert (view(state, 1).hand, view(state, 1).discarded) == ((pack[3],), (pack[2],))
    assert view(until(state, "bid"), None).cards_left == (13, 13)


@pytest.mark.parametrize("card", ["3H", "cut"])
def test_the_side_dealt_the_cancel_card_is_marked_on_the_sheet(card):
    state = start(scoring={"bag_cancel_card": card})
    holder = next(s for s in range(4) if view(state, None).cancel_card in view(state, s).hand)
    sides = sheet(finish_hand(state))["hands"][0]
    assert ["cancel_card" in side for side in sides] == [holder % 2 == 0, holder % 2 == 1]
