import pytest

from gameplay.refusals import Conflict, Forbidden, Invalid, NotFound, TooOften
from tests.clubs import Hangout
from tests.gameplay.games.tables import new_game
from tournaments.community import moderating
from tournaments.community.chat import say
from tournaments.community.joining import leave_club
from tournaments.community.open_tables import open_club_table
from tournaments.community.reports import REPORTS_AN_HOUR, file_report
from tournaments.community.rooms import find_room, read_room
from tournaments.players.models import Player


@pytest.fixture
def owner(db):
    return Player.objects.create_superuser("root", "a good secret", name="Root")


def report_at(game, by, player):
    return file_report(
        room=find_room(by, game_id=game.pk), by=by, player_id=player.pk, reason="Slow"
    )


def test_a_report_reaches_the_club_of_its_table_or_else_the_sites_owner(hangout, owner):
    ada, ben = hangout.ada, hangout.ben
    match, players = hangout.online_match()
    table = open_club_table(club=hangout.club, preset="standard", by=ben)
    ours = [report_at(match, *players[:2]), report_at(table.game, ada, ben)]
    outside = report_at(new_game([ada, ben]), ada, ben)
    assert list(moderating.reports_for(hangout.organizer)) == ours
    assert list(moderating.reports_for(owner)) == [*ours, outside]
    assert not moderating.reports_for(Hangout().organizer)

    moderating.sanction_for_report(report=outside, kind="mute", reason="Rude", by=owner)
    with pytest.raises(Forbidden, match="may not talk at this site"):
        say(room=outside.room, by=ben, text="Hello?")


def test_an_organizer_neither_sees_nor_closes_a_report_about_themselves(hangout, owner):
    message = hangout.say(hangout.organizer, "Rude")
    report = file_report(room=hangout.room, by=hangout.ada, message_id=message.pk)
    with pytest.raises(NotFound):
        moderating.dismiss_report(report=report, by=hangout.organizer)
    moderating.remove_message(message=message, by=hangout.organizer)
    assert [each.status for each in moderating.reports_for(owner)] == ["open"]


def test_a_removed_message_leaves_the_chat_but_not_the_evidence(hangout):
    said = [hangout.say(hangout.ben, text) for text in ("Before", "Rude", "After")]
    report = file_report(room=hangout.room, by=hangout.ada, message_id=said[1].pk)
    with pytest.raises(Forbidden):
        moderating.remove_message(message=said[1], by=hangout.ada)
    moderating.remove_message(message=said[1], by=hangout.organizer)
    assert [line.text for line in read_room(hangout.room).lines] == ["Before", "After"]
    assert moderating.chat_around(report) == said
    with pytest.raises(Conflict, match="dealt with"):
        moderating.dismiss_report(report=report, by=hangout.organizer)


def test_a_refused_sanction_leaves_its_report_open(hangout):
    message = hangout.say(hangout.ben, "Rude")
    report = file_report(room=hangout.room, by=hangout.ada, message_id=message.pk)
    with pytest.raises(Invalid, match="how long"):
        moderating.sanction_for_report(
            report=report, kind="suspend", reason="Rude", by=hangout.organizer
        )
    report.refresh_from_db()
    assert report.status == "open"


def test_leaving_the_club_is_no_escape(hangout):
    hangout.say(hangout.ben, "Rude")
    for player in (hangout.ada, hangout.ben):
        leave_club(club=hangout.club, player=player)
    assert set(moderating.sanctionable_by(hangout.club)) == {hangout.organizer, hangout.ben}


def test_a_report_names_one_thing_in_its_own_room(hangout):
    elsewhere = Hangout()
    own, theirs = hangout.say(hangout.ada, "Mine"), hangout.say(hangout.ben, "Theirs")
    for about in (
        {},
        {"message_id": own.pk},
        {"message_id": elsewhere.say(elsewhere.ben, "Far away").pk},
        {"message_id": theirs.pk, "player_id": hangout.ben.pk},
        {"player_id": hangout.ben.pk},
        {"player_id": elsewhere.ben.pk, "reason": "Unseen"},
    ):
        with pytest.raises(Invalid):
            file_report(room=hangout.room, by=hangout.ada, **about)


def test_one_player_cannot_swamp_the_queue(hangout):
    about = {"room": hangout.room, "message_id": hangout.say(hangout.ben, "Rude").pk}
    filed = {file_report(by=hangout.ada, reason=str(n), **about) for n in range(REPORTS_AN_HOUR)}
    assert file_report(by=hangout.ada, reason="0", **about) in filed
    with pytest.raises(TooOften):
        file_report(by=hangout.ada, reason="One more", **about)
