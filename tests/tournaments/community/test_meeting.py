"""Joining a club, its wanted board and its open tables."""

from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth.models import AnonymousUser
from django.utils import timezone

from gameplay.games import services
from gameplay.refusals import Conflict, Forbidden, Invalid
from gameplay.rules import PRESETS
from tests.clubs import sit_down
from tests.events import make_player
from tournaments.community.calendar import calendar_of
from tournaments.community.joining import belongs_to, clubs_listed_for, join_club, leave_club
from tournaments.community.mutes import mute
from tournaments.community.open_tables import close_club_table, open_club_table, table_cards
from tournaments.community.wanted import answer_wanted, close_wanted, post_wanted, wanted_board

STRANGER = AnonymousUser()


def post(hangout, by, **more):
    return post_wanted(club=hangout.club, kind="partner", by=by, **more)


def posts(hangout, viewer=STRANGER):
    return [card.post for card in wanted_board(hangout.club, viewer)]


def test_joining_again_takes_no_role_away_and_leaving_closes_ones_posts(hangout):
    join_club(club=hangout.club, player=hangout.organizer)
    with pytest.raises(Conflict, match="help to run"):
        leave_club(club=hangout.club, player=hangout.organizer)
    post(hangout, hangout.ada)
    leave_club(club=hangout.club, player=hangout.ada)
    assert (belongs_to(hangout.ada, hangout.club), posts(hangout)) == (False, [])


def test_an_entrant_can_leave_once_the_event_is_over(hangout):
    event = hangout.event()
    player = event.entry("A").players[0]
    with pytest.raises(Conflict, match="entered in"):
        leave_club(club=hangout.club, player=player)
    event.play()
    leave_club(club=hangout.club, player=player)
    assert not belongs_to(player, hangout.club)


def test_a_banned_player_cannot_join_post_or_open_a_table(hangout):
    hangout.sanction(hangout.ben, "ban")
    for attempt in (
        lambda: join_club(club=hangout.club, player=hangout.ben),
        lambda: post(hangout, hangout.ben),
        lambda: open_club_table(club=hangout.club, preset="standard", by=hangout.ben),
    ):
        with pytest.raises(Forbidden, match="banned"):
            attempt()


def test_the_calendar_and_the_list_of_clubs_show_only_what_is_listed(hangout):
    hangout.event(visibility="private")
    hangout.event(start=False)
    assert not calendar_of(hangout.club, STRANGER)
    assert not clubs_listed_for(STRANGER)
    assert list(clubs_listed_for(hangout.ada)) == [hangout.club]

    for name, days in (("Later", 9), ("Sooner", 2)):
        starts_at = timezone.now() + timedelta(days=days)
        hangout.event(name=name, start=False, status="open", starts_at=starts_at)
    hangout.event().play()
    calendar = calendar_of(hangout.club, STRANGER)
    assert [event.name for event in calendar.coming] == ["Sooner", "Later"]
    assert [(e.champion["name"], e.entry_count) for e in calendar.past] == [("A", 2)]


def test_an_answer_is_seen_by_the_author_and_its_writer_alone(hangout):
    wanted = post(hangout, hangout.ada)
    answer = answer_wanted(post=wanted, by=hangout.ben, note="Ring 555 0100")
    viewers = (hangout.ada, hangout.ben, hangout.member(), STRANGER)
    cards = [wanted_board(hangout.club, viewer)[0] for viewer in viewers]
    assert [card.answers for card in cards] == [[answer], [answer], [], []]
    assert {card.answer_count for card in cards} == {1}


def test_a_post_is_made_once_answered_once_and_not_after_it_closes(hangout):
    wanted = post(hangout, hangout.ada)
    answer_wanted(post=wanted, by=hangout.ben)
    with pytest.raises(Conflict, match="already posted"):
        post(hangout, hangout.ada)
    with pytest.raises(Conflict, match="already answered"):
        answer_wanted(post=wanted, by=hangout.ben)
    with pytest.raises(Invalid, match="your own"):
        answer_wanted(post=wanted, by=hangout.ada)
    close_wanted(post=wanted, by=hangout.ada)
    with pytest.raises(Conflict, match="closed"):
        answer_wanted(post=wanted, by=hangout.member())


def test_a_post_is_as_private_as_its_event_and_ends_with_it_or_after_a_month(hangout):
    event = hangout.event(visibility="private")
    slug, entrant = event.tournament.slug, event.entry("A").players[0]
    with pytest.raises(Invalid, match="club's events"):
        post(hangout, hangout.ada, event=slug)
    for_event, general = post(hangout, entrant, event=slug), post(hangout, entrant)
    assert (posts(hangout), posts(hangout, entrant)) == ([general], [general, for_event])
    event.play()
    assert posts(hangout, entrant) == [general]
    with time_machine.travel(timezone.now() + timedelta(days=31)):
        assert posts(hangout, entrant) == []


def test_the_board_leaves_out_the_muted_and_the_silenced(hangout):
    wanted = post(hangout, hangout.ben)
    mute(room=hangout.room, player_id=hangout.ben.pk, by=hangout.ada)
    assert (posts(hangout, hangout.ada), posts(hangout)) == ([], [wanted])
    hangout.sanction(hangout.ben, "mute")
    assert posts(hangout) == []


def test_a_table_opens_with_any_preset(hangout):
    for name, preset in PRESETS.items():
        table = open_club_table(club=hangout.club, preset=name, by=hangout.ada)
        assert [card.free_seats for card in table_cards(hangout.club)] == [preset.rules.seats - 1]
        close_club_table(table=table, by=hangout.ada)


def test_a_table_is_listed_while_it_has_a_free_seat_and_its_host_may_be_there(hangout):
    table = open_club_table(club=hangout.club, preset="two", by=hangout.ada)
    with pytest.raises(Conflict, match="already have a table"):
        open_club_table(club=hangout.club, preset="two", by=hangout.ada)
    with time_machine.travel(timezone.now() + timedelta(hours=3)):
        assert table_cards(hangout.club) == []
    services.join(game=table.game, user=(guest := make_player()), name="Guest")
    assert table_cards(hangout.club) == []
    sit_down(table.game, [hangout.ada, guest])
    with pytest.raises(Conflict, match="has begun"):
        close_club_table(table=table, by=hangout.ada)
