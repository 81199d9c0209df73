import pytest

from tests.events import Event, make_player, work
from tournaments.events.people import Who
from tournaments.matches.substitutes import substitute_for_match

pytestmark = pytest.mark.django_db


def bring_in(event, match, team, seat=0, **who):
    replaced = event.entry(team).players[seat]
    return substitute_for_match(match=match, replaced=replaced, who=Who(**who), by=event.organizer)


def test_a_correction_drops_the_substitutions_that_it_makes_impossible():
    event = Event("single_elimination", venue="online")
    event.beat("A", "D")
    event.beat("B", "C")
    final = event.match("A", "B")
    bring_in(event, final, "A", name="For A")
    bring_in(event, final, "B", name="D 1")
    bring_in(event, final, "B", seat=1, name="For B")

    # Left in place, D 1 would be on both sides, and the table could never open.
    event.beat("D", "A")

    card = event.card("D", "B")
    assert [[p.name for p in side.players] for side in card.sides] == [
        ["D 1", "D 2"],
        ["B 1", "For B"],
    ]
    assert [each.player.name for each in card.match.substitutions.all()] == ["For B"]
    assert card.open_game


def test_a_substitute_may_open_a_private_event_before_the_match(client):
    event, guest = Event("single_elimination", 2, visibility="private"), make_player()
    match = event.match("A", "B")
    client.force_login(guest)
    page = f"{event.tournament.get_absolute_url()}matches/{match.pk}/"
    assert client.get(page).status_code == 404

    bring_in(event, match, "A", username=guest.username)
    work()

    assert guest.notices.get().path == page
    assert client.get(page).status_code == 200
