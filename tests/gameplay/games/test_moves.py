import threading
from contextlib import suppress

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from gameplay.games import services, signals, store
from gameplay.games.draft import Draft
from gameplay.games.models import Game, LogEntry
from gameplay.games.selectors import game_view
from gameplay.refusals import Conflict, Forbidden, Invalid, NotFound
from tests.gameplay.games.tables import new_game, play_out, started_game, steady, take_turn


def bid(game, person, tricks, seq=None):
    seq = game_view(game, person)["seq"] if seq is None else seq
    action = {"type": "bid", "bid": tricks}
    return services.move(game_id=game.pk, player_id=person.pk, seq=seq, action=action)


def test_a_move_is_one_insert_and_no_other_query(people):
    game = started_game(people)
    seq = game_view(game, None)["seq"]
    with CaptureQueriesContext(connection) as queries:
        bid(game, people[0], 3, seq)
    assert [query["sql"].split()[0] for query in queries] == ["INSERT"]
    entry = game.log.latest("seq")
    assert (entry.actor, entry.seat, entry.next_seat) == (people[0], 0, 1)


def test_a_resent_move_changes_nothing_even_after_later_moves(people):
    game = started_game(people)
    seq = game_view(game, None)["seq"]
    bid(game, people[0], 3, seq)
    bid(game, people[1], 4)
    assert bid(game, people[0], 3, seq).seq == seq + 2
    assert game_view(game, None)["bids"] == [3, 4, None, None]


@pytest.mark.parametrize(
    ("seat", "tricks", "behind", "refusal", "code", "words"),
    [
        (0, 5, 1, Conflict, "stale", "the game is at"),
        (1, 3, 1, Conflict, "stale", "the game is at"),
        (0, 3, 2, Conflict, "stale", "the game is at"),
        (1, 3, -1, Conflict, "stale", "the game is at"),
        (2, 3, 0, Conflict, "not_your_turn", "Ben’s turn"),
        (1, 14, 0, Invalid, "illegal_move", "13"),
        (1, "lots", 0, Invalid, "illegal_move", "number of tricks"),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(
    people, seat, tricks, behind, refusal, code, words
):
    game = started_game(people)
    bid(game, people[0], 3)
    before = steady(game_view(game, people[seat]))
    with pytest.raises(refusal, match=words) as refused:
        bid(game, people[seat], tricks, before["seq"] - behind)
    assert refused.value.code == code
    assert steady(game_view(game, people[seat])) == before


def test_only_the_seated_move_and_only_in_a_game_under_way(people):
    game = new_game(people[:3])
    with pytest.raises(Forbidden):
        bid(game, people[3], 3)
    with pytest.raises(Conflict, match="everyone has sat"):
        bid(game, people[0], 3)
    services.abandon_game(game=game, reason="Rain.")
    with pytest.raises(Conflict, match="over"):
        bid(game, people[0], 3)


def test_a_change_at_another_seat_does_not_spoil_a_move_on_its_way(people):
    game = started_game(people)
    seq = game_view(game, None)["seq"]
    services.hand_to_bot(game=game, seat=2, by=None)
    assert bid(game, people[0], 3, seq).turn == 1
    assert bid(game, people[0], 3, seq).turn == 1


def test_a_process_that_is_behind_loses_the_race_and_catches_up(people, monkeypatch):
    game = started_game(people)
    seq = game_view(game, None)["seq"]
    with monkeypatch.context() as another_process:
        another_process.setattr(store, "keep_once_committed", lambda steps: None)
        bid(game, people[0], 3, seq)
    with transaction.atomic():
        with pytest.raises(Conflict):
            bid(game, people[0], 5, seq)
        assert bid(game, people[1], 4).seq == seq + 2
    assert game_view(game, None)["bids"] == [3, 4, None, None]


def test_of_two_moves_written_at_once_exactly_one_counts(people, monkeypatch):
    game = started_game(people)
    seq = game_view(game, None)["seq"]
    both_decided, commit, accepted = threading.Barrier(2, timeout=30), Draft.commit, []

    def commit_together(draft):
        both_decided.wait()
        return commit(draft)

    def try_bid(tricks):
        with suppress(Conflict):
            bid(game, people[0], tricks, seq)
            accepted.append(tricks)
        connection.close()

    monkeypatch.setattr(Draft, "commit", commit_together)
    threads = [threading.Thread(target=try_bid, args=[tricks]) for tricks in (2, 5)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert accepted == game_view(game, None)["bids"][:1]
    assert game.log.filter(kind=LogEntry.Kind.MOVE).count() == 1


def test_a_lost_cache_loses_nothing(people):
    game = started_game(people, turn_seconds=30, bank_seconds=60)
    for _ in range(18):
        take_turn(game, people)
    services.hand_to_bot(game=game, seat=(game_view(game, None)["turn"] + 1) % 4, by=None)
    before = [steady(game_view(game, viewer)) for viewer in (*people, None)]
    store.forget(game.pk)
    assert [steady(game_view(game, viewer)) for viewer in (*people, None)] == before
    play_out(game, people)
    assert game_view(game, None)["status"] == "finished"


def test_the_cache_is_bounded(people, monkeypatch):
    monkeypatch.setattr(store, "MAX_GAMES", 2)
    games = [new_game(people) for _ in range(3)]
    assert [bool(store.kept(game.pk, reaching=0)) for game in games] == [False, True, True]


def test_a_name_erased_by_another_process_leaves_a_finished_game_in_a_minute(people, time):
    game = new_game(people)
    services.abandon_game(game=game, reason="Rain.")
    Game.objects.update(side_names=["Erased", "Them"])
    time.passes_with_the_site_down(store.OVER_KEPT_SECONDS + 1)
    assert game_view(game, None)["side_names"] == ["Erased", "Them"]


def test_a_deleted_game_is_not_served_from_the_cache(people):
    game = started_game(people)
    game_id = game.pk
    game.delete()
    with pytest.raises(NotFound):
        store.load(game_id)


@pytest.fixture
def news():
    heard = []
    names = {getattr(signals, name): name for name in dir(signals) if name.startswith("game_")}

    def listen(signal, game_id, **_):
        heard.append((names[signal], game_id, connection.in_atomic_block))

    for signal in names:
        signal.connect(listen)
    yield heard
    for signal in names:
        signal.disconnect(listen)


def test_a_move_that_is_rolled_back_is_neither_kept_nor_announced(people, news):
    game = started_game(people)
    news.clear()
    with transaction.atomic():
        bid(game, people[0], 3)
        assert game_view(game, None)["turn"] == 1
        transaction.set_rollback(True)
    assert news == []
    assert game_view(game, None)["turn"] == 0


def test_start_and_finish_are_each_announced_once_after_the_commit(people, news):
    with transaction.atomic():
        game = started_game(people)
    play_out(game, people)
    assert [item for item in news if item[0] != "game_changed"] == [
        ("game_started", game.pk, False),
        ("game_finished", game.pk, False),
    ]
