"""A league run from the admin."""

import pytest
from django.urls import reverse

from tests.events import make_organizer, make_player
from tests.leagues import NEW_YORK, Weekly, new_york, person
from tournaments.leagues.models import League, Team
from tournaments.leagues.no_shows import claim_no_show

pytestmark = pytest.mark.django_db

TERMS = {"name": "Spring", "first_night": "2027-03-02", "time": "19:00", "window_days": 0}
TERMS |= {"cycles": 1, "best_of": 1, "playoff_teams": 0, "promoted": 1}


@pytest.fixture(autouse=True)
def _february(time_machine):
    time_machine.move_to(new_york("2027-02-20 12:00"), tick=False)


def test_one_form_makes_a_season(client):
    owner = make_organizer()
    make_player("ben")
    client.force_login(owner)
    assert "Run a league" in client.get(reverse("admin:leagues")).text
    settings = {"name": "Tuesdays", "venue": "online", "time_zone": NEW_YORK}
    settings |= {"rules": "standard", "visibility": "public"}
    path = client.post(reverse("admin:league_add", args=[owner.club.slug]), settings).url
    typed = TERMS | {
        "division_1": "Premier",
        "teams_1": "Deuces, Wild: Ada Obi <ada@example.org> & @ben, Cy\r\n\r\nDi and Ed",
        "teams_2": "Pasted\tFay\tGil\nMachines: bot, bot",
        "teams_3": "",
    }

    def said(**changes):
        return client.post(path, typed | changes, follow=True).text

    more = said(more="")
    assert ("teams_4" in more, "Di and Ed" in more, "Not saved" in more) == (True, True, False)
    assert "1 night is missing" in said(cycles=2, last_date="2027-03-08")
    assert "does not exist" in said(first_night="2027-03-14", time="02:30")
    assert "That night has passed" in said(first_night="2027-01-05")
    assert "The league has no team “Aces”" in said(teams_3="Aces")
    assert "Nobody has the username" in said(teams_3="X: @who, Hal\nY: Ida, Jo")
    twice = {"first_night": "2027-11-07", "time": "01:30"}
    assert 'type="radio" name="repeated_hour"' in said(**twice)
    assert not Team.objects.exists()
    assert "Spring is made" in said(**twice, repeated_hour="second")
    season = League.objects.get().seasons.get()
    assert season.nights.get().starts_at.hour == 6
    assert [each.name for each in season.divisions.all()] == ["Premier", "Division 2"]
    squads = {team.name: [each.name for each in team.players] for team in Team.objects.all()}
    assert (squads["Deuces, Wild"], squads["Pasted"]) == (["Ada Obi", "ben", "Cy"], ["Fay", "Gil"])
    assert Team.objects.get(name="Deuces, Wild").captain.username == "ben"

    page = client.post(reverse("admin:league", args=["tuesdays"]), {"do": "delete"}, follow=True)
    assert ("Deleted Spring" in page.text, "Machines" in page.text) == (True, True)
    path = reverse("admin:league_settings", args=["tuesdays"])
    client.post(path, settings | {"slug": "tue", "visibility": "unlisted"})
    assert League.objects.get(slug="tue").visibility == "unlisted"
    client.post(reverse("admin:league_settings", args=["tue"]), {"do": "delete"})
    assert not League.objects.exists()


def test_an_organizer_moves_fixtures_rules_on_a_claim_and_overrules_a_promotion(
    client, time_machine
):
    weekly = Weekly("AB", "CD")
    slug, first = weekly.league.slug, weekly.fixture("A", 1)
    home, teams = (reverse(f"admin:{name}", args=[slug]) for name in ("league", "league_teams"))
    fixture = reverse("admin:league_fixture", args=[slug, first.id])
    close = reverse("admin:league_close", args=[slug, 1])
    client.force_login(weekly.organizer)

    def said(path, **data):
        return client.post(path, data, follow=True).text

    assert "does not exist" in said(fixture, do="postpone", starts_at="2027-03-14T02:30")
    assert "Postponed" in said(fixture, do="postpone", starts_at="2027-03-03T20:00")
    assert "That time has passed" in said(home, do="move", starts_at="2027-01-01T20:00")
    assert "Round 1 is moved" in said(home, do="move", starts_at="2027-03-01T18:00")
    assert [each.match.starts_at for each in weekly.round(1)] == [
        new_york("2027-03-01 18:00"),
        new_york("2027-03-03 20:00"),
    ]
    result = reverse("admin:desk_match", args=[first.match.tournament_id, first.id])
    assert f'href="{home}?season=1">Back to the league' in client.get(result).text
    assert "Play is not over" in client.get(close).text

    time_machine.move_to(new_york("2027-03-03 20:30"), tick=False)
    claim = claim_no_show(fixture=first, by=person("B 1"))
    page = client.get(home).text
    assert ("A no-show is claimed" in page, "It has no result" in page) == (True, True)
    assert "A fixture needs you" in client.get(reverse("admin:index")).text
    assert "A forfeited" in said(fixture, do="uphold", claim=claim.pk)
    weekly.play(weekly.fixture("C", 1))

    assert "“E” has 1 player" in said(teams, do="add", name="E", players="Eve")
    said(teams, do="add", name="E", players="Eve, Eli")
    assert "Spare" in said(teams, do="pool", people="Spare")
    links = reverse("admin:league_links", args=[slug])
    page = client.get(links).text
    tokens = [person(name).link.token for name in ("A 3", "Spare")]
    assert all(token in page for token in tokens)
    page = said(links, player=person("Spare").pk)
    assert [token in page for token in tokens] == [True, False]
    said(teams, do="leave-pool", member=weekly.league.pool.get().pk)
    said(teams, do="quit", team=weekly.team("D").pk)
    form = client.get(close).context["form"]
    assert (form["teams_1"].value(), form["teams_2"].value()) == ("B\nC", "A\nE")
    assert "Spring is closed" in said(close, only_close="")
    summer = TERMS | {"name": "Summer", "first_night": "2027-06-01"}
    assert "Summer is made" in said(close, **summer, teams_1="A\nB", teams_2="C\nE")
    assert "has been made already" in said(close, **summer, teams_1="A\nB")
    weekly.season = weekly.league.seasons.last()
    assert (weekly.tables(), weekly.league.pool.count()) == (["AB", "CE"], 0)
