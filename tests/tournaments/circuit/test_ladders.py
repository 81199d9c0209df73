from django.test import Client
from django.urls import reverse

from gameplay.games.models import Game
from tests.api.clients import Caller
from tests.circuit import browser_of, in_new_york
from tests.events import work
from tests.match_day import Tables
from tests.registering import person
from tournaments.circuit.models import Challenge, Climber
from tournaments.community.joining import join_club
from tournaments.events.models import Tournament

CHALLENGES = "ladders/ladder/challenges/"


def pairs_ladder(circuit, names, **settings):
    """Each pair's id, and its first player as a caller."""
    circuit.create("ladders", "ladder", **{"venue": "in_person"} | settings)
    ids, callers = {}, {}
    for name in names:
        players = [{"username": person(f"{name}{n}").username} for n in (1, 2)]
        added = circuit.ok("post", "ladders/ladder/climbers/", {"name": name, "players": players})
        ids[name], callers[name] = added["id"], Caller(person(f"{name}1"))
    return ids, callers


def test_a_challenge_is_countered_played_and_corrected_and_wins_no_title(circuit):
    ids, by = pairs_ladder(circuit, "ABCD", reach=2, movement="swap")
    for challenger, defender in ("DA", "AB"):
        refusal = by[challenger].refused(409, "post", CHALLENGES, {"defender": ids[defender]})
        assert refusal["code"] == "out_of_reach"
    path = f"challenges/{by['C'].ok('post', CHALLENGES, {'defender': ids['A']})['id']}/"
    assert person("A2").notices.get(kind="challenge").subject == "C challenged you on Ladder"
    assert by["B"].refused(409, "post", CHALLENGES, {"defender": ids["A"]})["code"] == "busy"
    assert by["C"].refused(409, "post", f"{path}accept/")["code"] == "not_your_turn"
    by["A"].ok("post", f"{path}offer/", {"starts_at": in_new_york(3, 2).isoformat()})
    assert by["C"].refused(409, "post", f"{path}accept/", {"offer": 1})["code"] == "stale"
    event = Tournament.objects.get(slug=by["C"].ok("post", f"{path}accept/")["tournament"])
    by["C"].refused(409, "delete", f"climbers/{ids['C']}/")

    circuit.until(3, 2, 13)
    circuit.beat(event, "C", "A", reported=True)
    assert (circuit.rungs(), circuit.get(path)["winner"]) == (list("CBAD"), ids["C"])
    assert circuit.all("tournaments/") == []
    assert "No title has been won" in Client().get(f"/c/{circuit.club.slug}/?board=titles").text
    assert circuit.get(f"players/{person('C1').pk}/")["ratings"][0]["rating"] > 1500

    # D's later win over A stands, and is now one over the top rung.
    second = by["D"].ok("post", CHALLENGES, {"defender": ids["A"]})["id"]
    by["A"].ok("post", f"challenges/{second}/decline/")
    assert circuit.rungs() == list("CBDA")
    circuit.beat(event, "A", "C")
    assert circuit.rungs() == list("DBCA")
    circuit.ok("post", f"challenges/{second}/call-off/")
    assert circuit.rungs() == list("ABCD")
    circuit.refused(409, "delete", "ladders/ladder/")


def test_deadlines_pass_and_the_idle_sink_with_nobody_in_charge(circuit):
    ids, by = pairs_ladder(circuit, "ABCDE", answer_days=2, play_days=3, idle_days=7)
    ignored = by["C"].ok("post", CHALLENGES, {"defender": ids["B"]})["id"]
    unplayed = by["E"].ok("post", CHALLENGES, {"defender": ids["D"]})["id"]
    by["D"].ok("post", f"challenges/{unplayed}/accept/")
    circuit.until(3, 3, 11)
    assert circuit.rungs() == list("ABCDE")
    circuit.until(3, 4, 13)
    assert circuit.get(f"challenges/{ignored}/")["status"] == "unanswered"
    assert circuit.get(f"challenges/{unplayed}/")["status"] == "called_off"
    assert circuit.rungs() == list("ACBDE")
    circuit.until(3, 8, 13)
    assert circuit.rungs() == list("CABDE")

    circuit.ok("patch", "ladders/ladder/", {"closed": True})
    assert by["B"].refused(409, "post", CHALLENGES, {"defender": ids["A"]})["code"] == "closed"


def test_a_match_annulled_in_a_feeding_event_no_longer_moves_the_ladder(circuit):
    pairs_ladder(circuit, "ABC", movement="swap")
    days = {"weekdays": ["mon"], "times": ["19:00"], "ladder": "ladder"}
    circuit.create("schedules", "weekly", template=circuit.saved_event("round_robin").slug, **days)
    event = Tournament.objects.get(status="open")
    circuit.enter(event, *"ABC")
    circuit.until(3, 1, 19, 1)
    circuit.beat(event, "C", "B")
    assert circuit.rungs() == list("ACB")
    circuit.ok("post", f"entries/{event.entries.get(name='C').pk}/withdraw/", {"annul": True})
    assert circuit.rungs() == list("ABC")


def test_a_pair_joins_on_the_page_once_the_partner_agrees(circuit):
    circuit.create("ladders", "ladder")
    ada, ben = browser_of(person("ada")), browser_of(person("ben"))
    asking = {"partner": "ben", "name": "<b>Us</b>"}
    assert "must join it first" in ada.post("/ladders/ladder/join/", asking).text
    join_club(club=circuit.club, player=person("ben"))
    assert "Waiting for Ben" in ada.post("/ladders/ladder/join/", asking, follow=True).text
    assert circuit.rungs() == []

    where = ["ladder", Climber.objects.get().pk]
    page = ben.post(reverse("ladder-accept-partner", args=where), follow=True).text
    assert ("at rung 1" in page, "<b>Us" in page, circuit.rungs()) == (True, False, ["<b>Us</b>"])
    assert "Rung 1" in ben.get(reverse("player", args=[person("ben").pk])).text
    ada.post(reverse("ladder-leave", args=where))
    assert circuit.rungs() == []


def test_a_time_that_does_not_exist_is_refused_and_one_that_happens_twice_asks_which(circuit):
    ids, _callers = pairs_ladder(circuit, "AB", play_days=90, idle_days=None)
    form, challenger = reverse("ladder-challenge", args=["ladder", ids["A"]]), person("B1")
    page = browser_of(challenger).post(form, {"starts_at": "2027-03-14T02:30"})
    assert "02:30 on 14 March 2027 does not exist in America/New_York" in page.text

    circuit.until(11, 1)
    browser, twice = browser_of(challenger), {"starts_at": "2027-11-07T01:30"}
    assert 'name="starts_at_which"' in browser.post(form, twice).text
    assert not Challenge.objects.exists()
    browser.post(form, twice | {"starts_at_which": "second"})
    assert Challenge.objects.get().starts_at.isoformat() == "2027-11-07T06:30:00+00:00"


def test_online_the_table_opens_at_the_agreed_time_and_partners_keep_their_rungs(circuit):
    rules = {"ending": {"max_hands": 1}}
    circuit.create("ladders", "ladder", kind="players", movement="swap", rules=rules)
    names = ["Ada", "Ben", "Cy", "Di"]
    browsers = {name: browser_of(person(name)) for name in names}
    for browser in browsers.values():
        browser.post("/ladders/ladder/join/")
    form = reverse("ladder-challenge", args=["ladder", Climber.objects.get(rung=1).pk])
    assert form in browsers["Cy"].get("/ladders/ladder/").text
    browsers["Cy"].post(form, {"starts_at": "2027-03-01T20:00", "partner": person("Di").pk})
    assert "Cy challenged you" in browsers["Ada"].get("/ladders/ladder/").text
    answer = reverse("ladder-answer", args=["ladder", Challenge.objects.get().pk])
    browsers["Ada"].post(answer, {"do": "accept", "offer": 1, "partner": person("Ben").pk})
    work()
    assert not Game.objects.exists()

    circuit.until(3, 1, 20, 1)
    assert "Go to the table" in browsers["Ada"].get("/ladders/ladder/").text
    tables = Tables()
    tables.tournament = Challenge.objects.get().tournament
    tables.sit_everyone()
    for name in ("Ada", "Ben"):
        Caller(person(name)).ok("post", f"games/{Game.objects.get().pk}/concession/", {})
    assert circuit.rungs() == ["Cy", "Ben", "Ada", "Di"]
