import pytest

from tests.events import GROUPS_THEN_PLAYOFF
from tests.tournaments.desk.running.desks import Desk, words
from tournaments.hall.clock import start_clock
from tournaments.hall.table_cards import table_cards
from tournaments.players.links import link_for

pytestmark = pytest.mark.django_db


def screen(desk, seen=None):
    return desk.client.get(desk.url("projector"), headers={"Projector-Seen": seen} if seen else {})


def kinds(desk):
    return [slide.kind for slide in screen(desk).context["slides"]]


def items(desk, kind):
    slides = [slide for slide in screen(desk).context["slides"] if slide.kind == kind]
    return [[item for panel in slide.panels for item in panel.items] for slide in slides]


def test_the_slides_follow_the_evening():
    desk = Desk(GROUPS_THEN_PLAYOFF, 6, start=False, prizes=["The cup"])
    assert kinds(desk) == ["entries"]
    desk.start()
    assert kinds(desk) == ["tables"]
    desk.play(6)
    assert kinds(desk) == ["tables", "standings", "bracket"]
    desk.play()
    assert kinds(desk) == ["champion", "standings", "bracket"]
    assert "Champion A A 1 & A 2 The cup" in words(screen(desk))


def test_a_large_field_is_paged_with_nobody_left_out():
    desk = Desk("single_elimination", 64)
    pages = items(desk, "tables")
    assert [len(page) for page in pages] == [16] * 4
    names = sorted(desk.tournament.entries.values_list("name", flat=True))
    assert [row.name for page in pages for row in page] == names
    parts = [part for page in items(desk, "bracket") for part in page]
    assert {card.id for card in desk.cards(called=True)} < set().union(
        *(p.match_ids for p in parts)
    )
    assert {len(part.half.placements) for part in parts} == {6}


def test_open_play_shows_who_is_waiting():
    (page,) = items(Desk("open_play", 3), "tables")
    assert sorted(row.where for row in page) == ["Table 1", "Table 1", "Waiting"]


def test_it_is_sent_again_only_when_something_has_changed():
    desk = Desk("swiss")
    stamp = screen(desk).context["stamp"]
    assert screen(desk, stamp).status_code == 204
    start_clock(tournament=desk.tournament, minutes=30, by=desk.organizer)
    assert screen(desk, stamp).context["clock"].seconds_left == pytest.approx(1800, abs=120)


def test_its_one_qr_code_is_the_public_page_and_no_secret_is_on_it():
    desk = Desk("swiss")
    secrets = [
        text for card in table_cards(desk.tournament) for text in (card.code, card.typed_code)
    ]
    secrets += [link_for(player).token for player in desk.entry("A").players]
    page = screen(desk)
    assert page.text.count('class="qr"') == 1
    assert page.context["address"] + "/" == f"testserver{desk.tournament.get_absolute_url()}"
    assert [secret for secret in secrets if secret in page.text] == []
