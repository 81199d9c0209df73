"""Whole games on a real server, with every message checked for cards its reader may not know.

What each reader may know is worked out here from the finished game's record, not by the engine.
"""

import json
import random
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from gameplay.rules import PRESETS, card_name
from gameplay.rules.cards import ALL_CARDS
from tests.spades_site.live.sockets import Socket

USERS = [f"secretive{number}" for number in range(4)]
SPECTATOR = None
# These list the pack's cards and say nothing of who holds them.
ABOUT_THE_PACK = ("ranks", "top_trumps")
CARD_OF = {**{card: card for card in ALL_CARDS}, **{card_name(card): card for card in ALL_CARDS}}
A_CARD = re.compile(rf"\b({'|'.join(CARD_OF)})\b")

GAMES = {
    "standard": {"bidding": {"blind_behind": 0}, "ending": {"max_hands": 2, "tie": "draw"}},
    "new_york": {"bidding": {"first_hand_bids_itself": False}},
    "classic": {"deck": {"pass_cards": 3}},
    **{preset: {} for preset in ("super", "dummy", "three", "six", "two")},
}


@pytest.fixture(scope="module")
def tokens(site):
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(site.adduser, USERS))


def choose(view, rng):
    blind_nil = {"type": "bid", "bid": "blind_nil"}
    if blind_nil in view["legal"]:
        return blind_nil if view["seat"] == view["hand_number"] else {"type": "look"}
    action = rng.choice(view["legal"][:5])
    if "choose" in action:
        return {**action, "cards": rng.sample(view["hand"], action["choose"])}
    return action


def play(site, tokens, rules):
    """Returns the record, and all that each seat and a spectator were sent by socket or HTTP."""
    rng, places = random.Random(1), PRESETS[rules["preset"]].rules.seats
    readers = {**dict(enumerate(tokens[:places])), SPECTATOR: None}
    seats = [{"username": name} for name in USERS] + [{"bot": "standard"}] * 2
    with ExitStack() as stack:
        http = {seat: stack.enter_context(site.api(token)) for seat, token in readers.items()}
        made = http[0].post("games/", json={"rules": rules, "seats": seats[:places]}).json()
        url = f"games/{made['id']}/"
        sockets = {
            seat: stack.enter_context(Socket(site.url, made["id"], token))
            for seat, token in readers.items()
        }
        sockets[0].received.append(made)

        def ask(seat, method, route, **body):
            answer = http[seat].request(method, url + route, json=body or None).json()
            sockets[seat].received.append(answer)
            return answer

        for seat in list(readers)[:-1]:
            seq = ask(seat, "POST", "sit/", nonce=rng.randbytes(16).hex())["seq"]
        while True:
            views = {seat: socket.next("view", seq) for seat, socket in sockets.items()}
            assert {view["seq"] for view in views.values()} == {seq}
            turn = views[SPECTATOR]["turn"]
            if turn is None:
                break
            if turn in readers:
                move = {"seq": seq, "action": choose(views[turn], rng)}
                if seq % 3:
                    sockets[turn].send(type="move", **move)
                else:
                    onlooker = rng.choice([seat for seat in readers if seat != turn])
                    ask(onlooker, "GET", "")
                    assert "code" in ask(onlooker, "POST", "moves/", **move)
                    ask(turn, "POST", "moves/", **move)
            seq += 1
        record = http[SPECTATOR].get(url + "record/").json()
    return record, {seat: socket.received for seat, socket in sockets.items()}


def moves_by_hand(record):
    moves = iter(record["moves"])
    for hand in record["hands"]:
        made, plays = [], 0
        while plays < len(hand["plays"]):
            made.append(next(moves))
            plays += made[-1]["action"]["type"] == "play"
        yield hand, made


def may_know(record, seat, seq):
    """The cards of the hand in play that `seat` may know after entry `seq`."""
    hands = list(moves_by_hand(record))
    hand, moves = next((h for h in hands if h[1][-1]["seq"] > seq), hands[-1])
    started = next(event["seq"] for event in record["events"] if event["type"] == "started")
    made = [move for move in moves if move["seq"] <= seq]
    played = [move for move in made if move["action"]["type"] == "play"]
    known = {move["action"]["card"] for move in played}
    if played:
        # A dummy is any hand whose cards were played by another seat, and lies face up.
        movers = [move["seat"] for move in moves if move["action"]["type"] == "play"]
        for mover, play in zip(movers, hand["plays"], strict=True):
            known |= set(hand["cards"][play["seat"]] if mover != play["seat"] else ())
    if seat is SPECTATOR or seq < started:
        return known
    if any(move["seat"] == seat and is_blind_choice(move) for move in moves[len(made) :]):
        return known
    if record["rules"]["seating"] == "two":
        return known | set(ALL_CARDS) - set(hand["cards"][1 - seat])
    return known | set(hand["dealt"][seat]) | received(record, seat, made)


def is_blind_choice(move):
    return move["action"] in ({"type": "look"}, {"type": "bid", "bid": "blind_nil"})


def received(record, seat, made):
    passes = {m["seat"]: m["action"]["cards"] for m in made if m["action"]["type"] == "pass"}
    chooses_unseen = record["rules"]["deck"]["pass_cards"] and seat not in passes
    return set() if chooses_unseen else set(passes.get((seat + 2) % 4, ()))


def cards_in(value):
    return {CARD_OF[word] for word in A_CARD.findall(json.dumps(value))}


def leaks(record, seat, messages):
    """Each (seq, cards) at which `seat` was told too much."""
    seq, ends = 0, [moves[-1]["seq"] for _, moves in moves_by_hand(record)]
    for message in messages:
        seq = message.get("seq", seq)
        shown = {key: value for key, value in message.items() if key not in ABOUT_THE_PACK}
        # Every card of a finished hand is public, so `previous` only has to be one.
        previous = shown.get("previous")
        if previous and ends[previous["number"] - 1] <= seq:
            del shown["previous"]
        if secret := cards_in(shown) - may_know(record, seat, seq):
            yield seq, secret
        if record["seed"] in json.dumps(message):
            yield seq, "the seed"


@pytest.mark.parametrize("preset", GAMES)
def test_nobody_is_sent_a_card_that_they_may_not_know(site, tokens, preset):
    rules = {"preset": preset, "ending": {"max_hands": 1, "tie": "draw"}, **GAMES[preset]}
    record, heard = play(site, tokens, rules)
    for seat, messages in heard.items():
        assert list(leaks(record, seat, messages)) == [], seat
    everything = [message for messages in heard.values() for message in messages]
    assert len({json.dumps(m["ranks"]) for m in everything if m.get("ranks")}) == 1

    # The check can fail: seat 0's messages would tell anyone else too much.
    assert all(any(leaks(record, other, heard[0])) for other in heard if other != 0)
    if preset == "standard":
        assert sum(move["action"]["type"] == "pass" for move in record["moves"]) == 4
    if preset == "two":
        drawn = [{m["drawn"] for m in heard[seat] if m.get("drawn")} for seat in (0, 1)]
        discarded = [cards_in([m.get("discarded") for m in heard[seat]]) for seat in (0, 1)]
        assert [len(cards) for cards in drawn + discarded] == [13] * 4
        assert not (drawn[0] | discarded[0]) & (drawn[1] | discarded[1])


def test_an_idle_socket_hears_the_beat_and_then_the_next_change(site, tokens):
    seats = [{"username": USERS[0]}, *[{"bot": "easy"}] * 3]
    with site.api(tokens[0]) as api:
        game_id = api.post("games/", json={"seats": seats}).json()["id"]
        with Socket(site.url, game_id, tokens[0]) as idle:
            assert [idle.next("seq")["seq"] for _ in range(2)] == [0, 0]
            api.post(f"games/{game_id}/sit/")
            assert len(idle.next("view", 2)["hand"]) == 13
