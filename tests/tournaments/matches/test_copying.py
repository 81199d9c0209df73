import pytest

from gameplay.refusals import Forbidden
from tests.events import GROUPS_THEN_PLAYOFF, Event, make_organizer
from tournaments.events.logos import set_logo
from tournaments.events.plans import StageSpec
from tournaments.matches.copying import copy_tournament
from tournaments.matches.models import OnlineSettings
from tournaments.matches.withdrawals import withdraw

pytestmark = pytest.mark.django_db
PNG = b"\x89PNG\r\n\x1a\n...."


def test_a_copy_is_a_draft_with_the_same_terms_and_none_of_the_play():
    terms = {"prizes": ["Cup"], "entry_fee": "$5", "max_entries": 8, "approve_cuts": True}
    event = Event(GROUPS_THEN_PLAYOFF, rules={"preset": "classic"}, **terms)
    source = event.tournament
    set_logo(tournament=source, image=PNG, by=event.organizer)
    source.tables.filter(number=1).update(name="Window", fixed_for=event.entry("A"))
    OnlineSettings.objects.create(tournament=source, turn_seconds=11, paused=True)
    copy = copy_tournament(source=source, name=source.name, by=event.organizer)
    assert copy.tables.get(name="Window").fixed_for is None
    assert (copy.online_settings.turn_seconds, copy.online_settings.paused) == (11, False)
    assert {name: getattr(copy, name) for name in terms} == terms
    assert (copy.status, copy.rules, bytes(copy.logo.image)) == ("draft", source.rules, PNG)
    plans = [[StageSpec.of(stage) for stage in each.stages.all()] for each in (source, copy)]
    assert plans[0] == plans[1]
    assert not copy.entries.exists()
    assert not copy.stages.exclude(started_at=None).exists()
    with pytest.raises(Forbidden):
        copy_tournament(source=source, name="Mine", by=make_organizer())


def test_copied_entries_are_the_same_people_but_new_bots():
    event = Event("round_robin", 2, start=False)
    event.enter("Robots", bots=True)
    withdraw(entry=event.entry("B"), by=event.organizer)
    event.tournament.entries.update(paid=True)
    copy = copy_tournament(
        source=event.tournament, name="Again", with_entries=True, by=event.organizer
    )
    people, robots = copy.entries.all()
    assert (people.players, people.paid) == (event.entry("A").players, False)
    assert [bot.bot_level for bot in robots.players] == ["standard"] * 2
    assert not set(robots.players) & set(event.entry("Robots").players)
