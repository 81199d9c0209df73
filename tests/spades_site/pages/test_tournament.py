import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from gameplay.games.models import Game
from tests.events import GROUPS_THEN_PLAYOFF, Event, make_player, work
from tests.spades_site.pages.tournament_pages import (
    TABS,
    address,
    html_of,
    player_of,
    stamp_in,
    text_of,
    visitor,
)
from tournaments.events.logos import set_logo
from tournaments.events.models import WaitingPlayer
from tournaments.formats import FORMATS
from tournaments.matches.arranging import set_round_rules
from tournaments.matches.cancelling import cancel_tournament
from tournaments.matches.progress import pair_round
from tournaments.matches.rulings import adjust_points
from tournaments.matches.withdrawals import withdraw

pytestmark = pytest.mark.django_db

PNG = b"\x89PNG\r\n\x1a\n<script>"


def event_of(format_name, entries, **settings):
    """A started event of any format, with a round drawn."""
    online = format_name == "duplicate"
    options = {"duplicate": {"deals": 1, "rounds": 2}, "rotating_partners": {"rounds": 3}}
    stage = {"format": format_name, "options": options.get(format_name, {})}
    event = Event(
        stage, entries, bots=online, venue="online" if online else "in_person", **settings
    )
    if format_name == "manual" and settings.get("start", True):
        ids = list(event.tournament.entries.values_list("pk", flat=True))
        pairs = list(zip(ids[::2], ids[1::2], strict=False))
        pair_round(tournament=event.tournament, matches=pairs, byes={}, by=event.organizer)
    return event


def every_page(event):
    return TABS + [f"matches/{card.id}/" for card in event.cards()[:1]]


@pytest.mark.parametrize("format_name", FORMATS)
def test_names_stay_text_on_every_page_before_during_and_after_play(format_name):
    event = event_of(format_name, ["<b>Us</b>", *"BCD"], start=False, name="<i>Cup</i>")
    organizer = visitor(event.organizer)

    def check():
        for tab in every_page(event):
            html = html_of(event, tab, organizer)
            assert "&lt;i&gt;Cup" in html
            assert not re.search(r"<b>Us|<i>Cup| style=|<style|<script>", html)

    check()
    event.start()
    event.play(1)
    check()
    event.play(4 if format_name == "open_play" else None)
    check()
    assert "<b>Us</b>" in text_of(event, "standings/")


@pytest.mark.parametrize("format_name", FORMATS)
def test_no_page_takes_more_queries_for_a_larger_field(format_name):
    def queries(entries):
        event = event_of(format_name, entries)
        event.play(entries // 2)
        client, counts = player_of(event, "A") if format_name != "duplicate" else visitor(), {}
        for index, tab in enumerate(every_page(event)):
            with CaptureQueriesContext(connection) as captured:
                client.get(address(event, tab))
            counts[index] = len(captured)
        return counts

    assert queries(8) == queries(4)


@pytest.mark.parametrize("settings", [{"visibility": "private"}, {"start": False}])
def test_a_private_or_draft_event_does_not_exist_for_outsiders(settings):
    event = Event("round_robin", **settings)
    set_logo(tournament=event.tournament, image=PNG, by=event.organizer)
    outsider = visitor(make_player())
    for tab in [*every_page(event), "logo/"]:
        assert visitor().get(address(event, tab)).status_code == 404
        assert outsider.get(address(event, tab + "?team=1")).status_code == 404
        assert visitor(event.organizer).get(address(event, tab)).status_code == 200


def test_a_match_is_found_only_under_its_own_tournament():
    public, private = Event("round_robin"), Event("round_robin", visibility="private")
    assert visitor().get(address(public, f"matches/{private.cards()[0].id}/")).status_code == 404


def test_the_logo_is_served_as_a_picture_that_can_run_nothing():
    event = Event("round_robin")
    assert visitor().get(address(event, "logo/")).status_code == 404
    set_logo(tournament=event.tournament, image=PNG, by=event.organizer)
    response = visitor().get(address(event, "logo/"))
    assert (response.content, response["Content-Type"]) == (PNG, "image/png")
    assert response["X-Content-Type-Options"] == "nosniff"
    assert "sandbox" in response["Content-Security-Policy"]


def test_the_organizers_text_gets_paragraphs_and_links_and_sums_up_a_shared_link():
    text = 'Doors at "six".\n\nSee https://example.org/hall <img src=x>'
    html = html_of(Event("round_robin", name="Winter Open", description=text))
    assert "<p>Doors at &quot;six&quot;.</p>" in html
    assert '<a href="https://example.org/hall" rel="nofollow">' in html
    assert "<img src=x>" not in html
    assert '<meta property="og:title" content="Winter Open">' in html
    assert '<meta property="og:description" content="Doors at &quot;six&quot;. See' in html


def test_only_organizers_get_the_desk_link_and_everyone_the_exports():
    event = Event("round_robin")
    assert ">Desk<" in html_of(event, client=visitor(event.organizer))
    html = html_of(event, client=player_of(event, "A"))
    assert ">Desk<" not in html
    exports = re.findall(r'href="(/api/v1/[^"]+)"', html)
    assert [visitor().get(link).status_code for link in exports] == [200] * 6


def test_the_champion_is_named_once_the_last_match_is_over():
    event = Event(GROUPS_THEN_PLAYOFF, 6)
    event.play(8)
    assert "Champion" not in text_of(event)
    event.play()
    assert "Champion A A 1, A 2" in text_of(event)


def test_a_shared_first_place_names_all_who_share_it():
    event = Event("round_robin", 3)
    for winner, loser in ("AB", "BC", "CA"):
        event.beat(winner, loser)
    assert "First place is shared A A 1, A 2 B B 1, B 2 C" in text_of(event)


def test_a_cancelled_event_says_so_on_every_page():
    event = Event("double_elimination", 5)
    cancel_tournament(tournament=event.tournament, by=event.organizer)
    assert all("was cancelled" in text_of(event, tab) for tab in every_page(event))


def test_a_poll_is_empty_until_something_changes():
    event, client = Event("round_robin"), visitor()
    seen = stamp_in(html_of(event))
    with CaptureQueriesContext(connection) as captured:
        assert client.get(address(event), headers=seen).status_code == 204
    assert len(captured) <= 3
    event.beat("A", "B")
    assert client.get(address(event), headers=seen).status_code == 200


def test_a_live_score_is_news_too():
    event = Event("single_elimination", 2, venue="online")
    seen = stamp_in(html_of(event))
    Game.objects.update(status="playing", hand_number=2, scores=[61, -40])
    response = visitor().get(address(event), headers=seen)
    assert 'match-score">-40<' in response.text


def followed_in(html):
    return re.findall(r'class="entry followed".*?<strong>(.*?)<', html, flags=re.S)


def test_my_own_entry_is_highlighted_until_i_choose_another_or_nobody():
    event = Event("round_robin")
    client = player_of(event, "B")
    assert followed_in(html_of(event, "entries/", client)) == ["B"]
    html_of(event, f"?team={event.entry('C').pk}", client)
    assert followed_in(html_of(event, "entries/", client)) == ["C"]
    assert all("followed" in html_of(event, tab, client) for tab in TABS[:5])
    assert followed_in(html_of(event, "entries/?team=none", client)) == []


def test_a_large_field_is_paged_and_opens_where_my_team_is():
    event, client = Event("swiss", 160), visitor()
    assert "T160" not in text_of(event, "entries/") + text_of(event, "standings/")
    assert "T160 1" in text_of(event, "entries/?q=t160+2")
    html_of(event, f"?team={event.entry('T160').pk}", client)
    assert all("T160" in text_of(event, tab, client) for tab in TABS[:5])


@pytest.mark.parametrize("junk", ["x", "-1", "0", "9" * 30, "²", "%00"])
def test_a_mangled_address_still_shows_a_page(junk):
    event = Event(GROUPS_THEN_PLAYOFF, 4)
    event.play(2)
    query = "&".join(f"{name}={junk}" for name in ("stage", "round", "section", "page", "q"))
    for tab in TABS:
        assert event.tournament.name in text_of(event, f"{tab}?{query}")
    assert followed_in(html_of(event, f"entries/?team={junk}")) == []


def test_entries_lists_who_waits_for_a_partner():
    event = Event("round_robin")
    WaitingPlayer.objects.create(tournament=event.tournament, player=make_player("lone"))
    assert "Waiting for a partner lone" in text_of(event, "entries/")


def test_rules_tell_the_format_and_where_a_stage_or_round_differs():
    final = {"first": -1, "last": -1, "rules": {"ending": {"target": 750}}}
    groups, playoff = GROUPS_THEN_PLAYOFF
    stages = [
        {**groups, "rules": {"ending": {"target": 250}}},
        {**playoff, "best_of": 3, "round_rules": [final]},
    ]
    event = Event(stages, 8)
    last = event.cards()[-1].match.round
    set_round_rules(round=last, rules={"ending": {"target": 300}}, by=event.organizer)
    text = text_of(event, "rules/")
    assert "The top 2 of each group go on" in text
    assert "best of 3 games" in text
    assert "In this stage: different rules The first side to 250 wins." in text
    assert "Round 3: different rules The first side to 300 wins." in text
    assert "In the last round: different rules The first side to 750 wins." in text


def test_standings_show_the_deciding_tiebreak_with_its_working():
    event = Event("round_robin", 3)
    event.beat("A", "B", (500, 100))
    event.beat("B", "C", (500, 400))
    event.beat("C", "A", (500, 450))
    text = text_of(event, "standings/")
    assert "1 A Tiebreak: Point difference 1 1–1 1 350 950" in text
    assert "Above C on a tiebreak: Point difference, 350 to -50." in text
    assert re.search(r"Point difference Decided it [^T]*B: 400 [^T]*Total: 350", text)


def test_the_cut_line_passes_over_a_withdrawn_entry_and_adjustments_give_their_reason():
    event = Event([{"format": "round_robin", "advance": 2}, {"format": "single_elimination"}], 5)
    event.play(9)
    adjust_points(entry=event.entry("E"), points=-0.5, reason="Late", by=event.organizer)
    withdraw(entry=event.entry("A"), by=event.organizer)
    work()
    above, below = text_of(event, "standings/?stage=1").split("The cut: 2 go on")
    assert "A Withdrawn" in above
    assert "C 1, C 2" in above
    assert "D 1, D 2" in below
    assert "-0.5: Late" in below


def test_standings_say_when_a_newer_result_is_being_counted():
    event = Event("round_robin")
    adjust_points(entry=event.entry("A"), points=1, reason="Hosts", by=event.organizer)
    assert "being counted" in text_of(event, "standings/")
    work()
    assert "being counted" not in text_of(event, "standings/")
