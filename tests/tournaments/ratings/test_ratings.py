from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from openskill.models import PlackettLuce

from tests.api.clients import Caller
from tests.circuit import browser_of
from tests.events import Event, make_organizer, work
from tests.hall import HAND, TO_150
from tournaments.events.entries import Team
from tournaments.events.people import Who
from tournaments.matches.claims import Claim, GameClaim
from tournaments.matches.corrections import Later
from tournaments.matches.field import enter_teams
from tournaments.matches.results import enter_result
from tournaments.matches.withdrawals import withdraw
from tournaments.ratings import replaying
from tournaments.ratings.models import Performance, Rating

pytestmark = pytest.mark.django_db

# Side 0 is set on 4 and its first player fails a nil. Side 1 makes 6 with 4 bags.
FAILED_NIL = [{"bids": ["nil", 4], "tricks": [1, 2]}, {"bids": [3, 3], "tricks": [5, 5]}]
FIRST_SIDE_WINS = [HAND, HAND]
SECOND_SIDE_WINS = [FAILED_NIL, HAND[::-1]]


def event_of(organizer, names, stage="round_robin", *, start=True, **settings):
    """The club's same people each time."""
    event = Event(stage, 0, start=False, organizer=organizer, rules=TO_150, **settings)
    teams = [Team([Who(name=f"{name} {n}") for n in (1, 2)], name) for name in names]
    enter_teams(tournament=event.tournament, teams=teams, by=organizer, recognise=True)
    if start:
        event.start()
    return event


def enter_sheet(event, hands):
    claim = Claim([GameClaim(sheet={"hands": hands})])
    enter_result(match=event.cards()[0].match, claim=claim, by=event.organizer)
    work()


def ratings(club):
    return {
        r.player.name: (r.mu, r.sigma, r.matches) for r in club.ratings.select_related("player")
    }


def records(club):
    """All that the API says of the first player of each team, but for ids and times."""
    api, found = Caller(), {}
    for row in api.all(f"clubs/{club.slug}/ratings/"):
        found[row["name"]] = [row["rank"], row["mu"], row["sigma"]]
        if row["name"].endswith("1"):
            figures = api.get(f"players/{row['player']}/figures/")
            partners = [(p["name"], p["played"], p["wins"]) for p in figures.pop("partners")]
            matches = api.all(f"players/{row['player']}/matches/")
            told = [(m["verdict"], m["scores"], m["rating"], m["change"]) for m in matches]
            found[row["name"]] += [figures, partners, told]
    return found


def test_a_corrected_result_changes_ratings_and_records_as_if_right_from_the_start(monkeypatch):
    # So that a replay takes several steps, which end in the middle of a match.
    monkeypatch.setattr(replaying, "PERFORMANCES_A_STEP", 6)

    def season(first_sheet):
        organizer = make_organizer()
        first = event_of(organizer, "AB")
        enter_sheet(first, first_sheet)
        later = event_of(organizer, "ABC")
        for winner, loser in ("BC", "CA", "AB"):
            later.beat(winner, loser)
        return first, organizer.club

    _first, right = season(SECOND_SIDE_WINS)
    first, mended = season(FIRST_SIDE_WINS)
    expected, before = records(right), ratings(mended)
    enter_sheet(first, SECOND_SIDE_WINS)
    assert records(mended) == expected
    # C was not in the corrected match, but met both of its sides afterwards.
    assert ratings(mended)["C 1"] != before["C 1"]

    said = StringIO()
    call_command("rerate", mended.slug, stdout=said)
    assert (ratings(mended), said.getvalue()) == (ratings(right), "Players rated: 6.\n")
    with pytest.raises(CommandError, match="No club"):
        call_command("rerate", "nowhere")


def test_a_sheet_gives_openskills_ratings_and_the_bidding_figures():
    event = event_of(make_organizer(), "AB", "single_elimination")
    enter_sheet(event, SECOND_SIDE_WINS)
    model = PlackettLuce()
    (winner, _), (loser, _) = model.rate([[model.rating(), model.rating()] for _ in "BA"])
    found = ratings(event.organizer.club)
    assert found["B 2"] == pytest.approx((winner.mu, winner.sigma, 1))
    assert found["A 1"] == pytest.approx((loser.mu, loser.sigma, 1))

    def figures(player):
        all_of_them = Caller().get(f"players/{player.pk}/figures/")
        names = "wins losses hands contracts contracts_made nils nils_made bags_a_hand"
        return [all_of_them[name] for name in names.split()]

    bidder, partner = event.entry("A").players
    assert figures(bidder)[:7] == [0, 1, 2, 2, 1, 1, 0]
    assert figures(partner)[5] == 0
    assert figures(event.entry("B").players[0]) == [1, 0, 2, 2, 2, 0, 0, 2.0]

    page = Client().get(reverse("player", args=[bidder.pk])).text
    points = round(1500 + 40 * (loser.mu - 25))
    for words in (f"From 1500 to {points} in one rated match", "Provisional", "0 of 1", "A 2"):
        assert words in page
    club = event.organizer.club
    for board in (f"/c/{club.slug}/?board=rating", f"/c/{club.slug}/ratings/"):
        text = Client().get(board).text
        assert text.index("B 1") < text.index("A 1")


def test_a_new_result_rates_only_its_own_players_at_a_cost_that_does_not_grow(monkeypatch):
    event, rated = event_of(make_organizer(), "ABCD"), []
    rate = replaying.after_match
    monkeypatch.setattr(replaying, "after_match", lambda *args: rated.append(1) or rate(*args))
    event.play(2)
    address = reverse("player", args=[event.entry("A").players[0].pk])
    with CaptureQueriesContext(connection) as early:
        Client().get(address)
    queries = len(early)
    event.play()
    assert len(rated) == 6
    with CaptureQueriesContext(connection) as late:
        assert "3 matches played" in Client().get(address).text
    assert len(late) <= queries + 1


def test_forfeits_before_play_and_annulled_matches_are_not_rated():
    event = event_of(make_organizer(), "ABC")
    enter_result(match=event.match("B", "C"), claim=Claim(forfeit=[1]), by=event.organizer)
    event.beat("A", "B")
    assert set(ratings(event.organizer.club)) == {"A 1", "A 2", "B 1", "B 2"}
    withdraw(entry=event.entry("A"), annul=True, by=event.organizer)
    work()
    assert not Rating.objects.exists()
    assert set(Performance.objects.values_list("kind", flat=True)) == {"unplayed"}


def test_a_final_that_a_correction_voids_leaves_nothing_in_the_ratings():
    event = event_of(make_organizer(), "ABC", "single_elimination")
    event.play()
    event.beat("C", "B", later=Later.VOID)
    played = dict(Rating.objects.values_list("player__name", "matches"))
    assert played == {"B 1": 1, "B 2": 1, "C 1": 1, "C 2": 1}


def test_a_private_event_shows_only_to_those_who_may_find_it():
    event = event_of(make_organizer(), "AB", visibility="private")
    event.play()
    player, club = event.entry("A").players[0], event.organizer.club
    Caller().refused(404, "get", f"players/{player.pk}/")
    assert Caller().all(f"clubs/{club.slug}/ratings/") == []
    assert len(Caller(player).all(f"players/{player.pk}/ratings/")) == 1

    event_of(event.organizer, "AB", start=False, status="open")
    assert Caller().get(f"players/{player.pk}/figures/")["played"] == 0
    assert event.tournament.name not in Client().get(reverse("player", args=[player.pk])).text


def test_seeding_by_rating_is_offered_once_an_entrant_is_rated():
    organizer = make_organizer()
    coming = event_of(organizer, "AB", start=False).tournament
    desk, address = browser_of(organizer), reverse("admin:desk_seeding", args=[coming.pk])
    assert "Seed by rating" not in desk.get(address).text
    event_of(organizer, "AB").beat("B", "A")
    assert "Seed by rating" in desk.get(address).text


def test_seeding_by_rating_puts_newcomers_between_winners_and_losers():
    organizer = make_organizer()
    event_of(organizer, "AB").beat("B", "A")

    def seeds(event):
        return "".join(event.tournament.entries.order_by("seed").values_list("name", flat=True))

    assert seeds(event_of(organizer, "ANB", seeding="rating")) == "BNA"
    by_api, at_desk = (event_of(organizer, "ANB", start=False) for _ in range(2))
    Caller(organizer).ok("post", f"tournaments/{by_api.tournament.slug}/reseed/", {"rating": True})
    address = reverse("admin:desk_seeding", args=[at_desk.tournament.pk])
    page = browser_of(organizer).post(address, {"rating": "yes"}, follow=True)
    assert seeds(by_api) == seeds(at_desk) == "BNA"
    assert str(organizer.club.ratings.get(player__name="B 1").points) in page.text
