from datetime import date, time

from tests.api.clients import Caller
from tests.circuit import in_new_york
from tests.events import work
from tests.leagues import squad
from tournaments.circuit.series.events import series_counting
from tournaments.leagues.leagues import create_league
from tournaments.leagues.seasons import DivisionPlan, create_season
from tournaments.leagues.timetable import Terms
from tournaments.matches.claims import Claim
from tournaments.matches.progress import start_tournament
from tournaments.matches.results import enter_result


def hold(circuit, winner, loser, *, forfeit=False, **settings):
    event = circuit.saved_event(**settings)
    circuit.enter(event, winner, loser)
    start_tournament(tournament=event, by=circuit.organizer)
    if forfeit:
        enter_result(match=event.matches.get(), claim=Claim(forfeit=[1]), by=circuit.organizer)
        work()
    else:
        circuit.beat(event, winner, loser)
    return event


def test_each_month_has_its_table_by_the_clubs_clock_and_keeps_its_points(circuit):
    circuit.create("series", "series", points=[10, 4], counts_all=True)
    # It is already April in Greenwich.
    circuit.until(3, 31, 23)
    hold(circuit, "A", "B", starts_at=in_new_york(3, 31, 23))
    circuit.until(4, 1)
    assert circuit.points() == {}

    circuit.ok("patch", "series/series/", {"points": [3, 2]})
    hold(circuit, "B", "C", forfeit=True)
    assert circuit.points() == {"B1": 3, "B2": 3}
    assert circuit.points(month="2027-03") == {"A1": 10, "A2": 10, "B1": 4, "B2": 4}
    circuit.refused(404, "get", "series/series/standings/?month=2027-02")


def test_a_leagues_division_counts_only_when_it_is_chosen(circuit):
    circuit.create("series", "series", points=[10], counts_all=True)
    league = create_league(club=circuit.organizer.club, name="League", by=circuit.organizer)
    terms = Terms("Spring", date(2027, 4, 6), time(19))
    plan = DivisionPlan("Top", [squad("A"), squad("B")])
    season = create_season(league=league, terms=terms, divisions=[plan], by=circuit.organizer)
    division = season.divisions.get().tournament
    assert series_counting(division) == []
    circuit.ok("post", "series/series/tournaments/", {"tournament": division.slug})
    assert [series.slug for series, _day in series_counting(division)] == ["series"]
    circuit.ok("delete", f"series/series/tournaments/{division.slug}/")


def test_chosen_tournaments_count_and_an_unlisted_one_keeps_its_name_to_itself(circuit):
    circuit.create("series", "series", period="span", points=[10], points_for_playing=1)
    event = hold(circuit, "A", "B", visibility="unlisted")
    assert circuit.points() == {}
    circuit.ok("post", "series/series/tournaments/", {"tournament": event.slug})
    table = Caller().get("series/series/standings/")
    assert [(row["rank"], row["points"]) for row in table["rows"]] == [(1, 10)] * 2 + [(3, 1)] * 2
    assert event.slug not in str(table)
    circuit.ok("delete", f"series/series/tournaments/{event.slug}/")
    assert circuit.points() == {}

    private = {"tournament": circuit.saved_event(visibility="private").slug}
    refusal = circuit.refused(400, "post", "series/series/tournaments/", private)
    assert "private" in refusal["detail"]
    assert "points" in circuit.refused(400, "patch", "series/series/", {"points": [1, 5]})["fields"]
