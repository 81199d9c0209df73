import pytest

from gameplay.games.selectors import game_view
from gameplay.refusals import Conflict, Forbidden, NotFound
from tests.events import make_player
from tests.match_day import GRACE, OnlineEvent
from tournaments.matches.online.forecast import forecast
from tournaments.matches.online.offers import offers_for, take_seat
from tournaments.notices.models import Notice
from tournaments.players.sanctions import impose_sanction


def member_of(event, name):
    player = make_player(name)
    event.organizer.club.memberships.create(player=player)
    return player


@pytest.fixture
def event(clock):
    """The seat of A 2 has just been offered."""
    event = OnlineEvent(terms={"no_show": "substitute"})
    event.sit_everyone(but=["A 2"])
    clock.passes(GRACE - 1)
    assert not offers_for(event.organizer)
    clock.passes(1)
    return event


def test_the_first_member_to_accept_plays_the_match(event, client):
    sam, tess = member_of(event, "sam"), member_of(event, "tess")
    [offer], game = offers_for(sam), event.game("A")
    client.force_login(sam)
    for page in ("/", event.tournament.get_absolute_url(), f"/c/{event.organizer.club.slug}/"):
        assert "in place of A 2" in client.get(page).text
    assert client.post(f"/seat-offers/{offer.pk}/").url == f"/games/{game.pk}/"
    with pytest.raises(Conflict, match="has been filled"):
        take_seat(offer_id=offer.pk, by=tess)
    event.sit("sam")
    assert (game_view(game, sam)["seat"], game_view(game, sam)["status"]) == (2, "playing")
    assert game_view(game, event.player("A 2"))["seat"] is None
    assert [player.name for player in event.card("A").sides[0].players] == ["A 1", "sam"]
    notice = Notice.objects.get(player=event.player("A 2"), subject__contains="has your seat")
    assert "so sam plays" in notice.body


def test_only_members_in_good_standing_who_are_not_playing_are_asked(event):
    [offer] = offers_for(event.organizer)
    banned = member_of(event, "banned")
    ruling = {"kind": "ban", "reason": "Rude", "hours": None, "by": event.organizer}
    impose_sanction(club=event.organizer.club, player=banned, **ruling)
    busy = OnlineEvent(entries=["X", "Y"], organizer=event.organizer).player("X 1")
    refused = [(make_player(), NotFound), (banned, Forbidden), (busy, Conflict)]
    for player, refusal in [*refused, (event.player("B 1"), Conflict)]:
        assert not offers_for(player)
        with pytest.raises(refusal):
            take_seat(offer_id=offer.pk, by=player)


def test_the_offer_lapses_when_the_player_comes(event):
    event.sit("A 2")
    assert not offers_for(event.organizer)


def test_a_bot_takes_the_seat_after_a_second_grace(event, clock):
    [line] = forecast(event.card("A").match)
    assert line.text == "A bot sits in for A 2, unless someone answers the call for a substitute."
    clock.passes(GRACE - 1)
    assert event.stand_ins("A") == []
    clock.passes(1)
    assert (event.stand_ins("A"), list(offers_for(event.organizer))) == (["A 2"], [])


def test_a_substitute_who_accepts_and_never_sits_holds_nobody_up(event, clock):
    sam = member_of(event, "sam")
    take_seat(offer_id=offers_for(sam).get().pk, by=sam)
    clock.passes(GRACE)
    assert (event.game("A").status, event.stand_ins("A")) == ("playing", ["sam"])
