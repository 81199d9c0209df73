from datetime import datetime

from django.test import Client
from django.urls import reverse

from gameplay.games import services
from tests.api.clients import Caller
from tests.circuit import EVERY_DAY, NEW_YORK, browser_of, in_new_york
from tests.events import work
from tests.match_day import Tables
from tests.registering import person
from tournaments.circuit.models import Schedule
from tournaments.events.check_in import check_in
from tournaments.events.models import Tournament
from tournaments.events.registration import Partner, accept_invitation, register
from tournaments.events.tournaments import delete_tournament, update_tournament

# Who comes each night, the winner first. On Monday that is too few.
WEEK = {11: "AB", 12: "CA", 13: "CB", 14: "BA", 15: "A", 16: "CB", 17: "AC"}


def nightly(circuit, **settings):
    usual = {"weekdays": EVERY_DAY, "times": ["19:00"], "opens_hours": 6}
    template = settings.pop("template", None) or circuit.saved_event().slug
    return circuit.create("schedules", "nightly", template=template, **usual | settings)


def events(circuit):
    return circuit.all("schedules/nightly/events/")[::-1]


def on_the_wall(moment):
    return f"{datetime.fromisoformat(moment).astimezone(NEW_YORK):%d %H:%M %Z}"


def come_as_a_pair(event, name):
    first, second = person(f"{name}1"), person(f"{name}2")
    own = {"tournament": event, "accept_rules": True}
    asked = register(who=first, partner=Partner.INVITE, team_name=name, **own)
    accept_invitation(token=asked.invitation, who=second, **own)


def test_a_week_of_nightly_events_runs_from_one_schedule_and_feeds_a_series_and_a_ladder(circuit):
    circuit.create("series", "series", points=[10, 4], best=3)
    circuit.create("ladders", "ladder", venue="in_person", movement="swap")
    days = {"first_day": "2027-03-11", "last_day": "2027-03-17"}
    nightly(circuit, series="series", ladder="ladder", min_entries=2, **days)
    stranger = Client()
    club_page = stranger.get(f"/c/{circuit.club.slug}/").text
    assert events(circuit) == []

    tops = []
    for day, teams in WEEK.items():
        circuit.until(3, day, 13, 1)
        event = Tournament.objects.get(status="open")
        for name in teams:
            come_as_a_pair(event, name)
        circuit.until(3, day, 19, 1)
        if len(teams) > 1:
            circuit.beat(event, *teams, reported=True)
        tops.append("".join(name[0] for name in circuit.rungs()))
    circuit.until(3, 19)

    held = events(circuit)
    assert [on_the_wall(each["starts_at"]) for each in held] == [
        f"{day} 19:00 {'EST' if day < 14 else 'EDT'}" for day in WEEK
    ]
    assert [each["status"] for each in held] == [*["finished"] * 4, "cancelled", *["finished"] * 2]
    nights = Tournament.objects.exclude(occurrence=None)
    assert not nights.filter(history__actor=circuit.organizer).exists()
    assert tops == ["AB", "CBA", "CBA", "CBA", "CBA", "CBA", "ABC"]
    # The best three of: A 10 4 4 10, B 4 4 10 4, and C 10 10 10 4.
    assert circuit.points() == {"C1": 30, "C2": 30, "A1": 24, "A2": 24, "B1": 18, "B2": 18}

    circuit.beat(nights.get(slug=held[-1]["slug"]), "C", "A")
    assert "".join(name[0] for name in circuit.rungs()) == "CBA"
    assert circuit.points() == {"C1": 30, "C2": 30, "A1": 18, "A2": 18, "B1": 18, "B2": 18}

    for text in (club_page, stranger.get(f"/t/{held[0]['slug']}/").text):
        for address in ("/schedules/nightly/", "/series/series/", "/ladders/ladder/"):
            assert f'href="{address}' in text
    assert "Won by C" in stranger.get("/schedules/nightly/").text
    assert "dropped" in stranger.get("/series/series/").text
    assert "C1 &amp; C2 beat A1 &amp; A2" in stranger.get("/ladders/ladder/").text


def test_an_online_night_drops_the_absent_fills_up_with_bots_and_counts(circuit):
    circuit.create("series", "series", points=[10, 4])
    circuit.create("ladders", "ladder", kind="players")
    saved = circuit.saved_event(venue="online", check_in_minutes=15, fill_to=2, fill_level="easy")
    nightly(circuit, template=saved.slug, series="series", ladder="ladder", opens_hours=8)
    tables = Tables()
    tables.tournament = event = Tournament.objects.get(status="open")
    for name in "AB":
        come_as_a_pair(event, name)
    circuit.until(3, 1, 18, 50)
    check_in(tournament=event, by=person("A1"))
    circuit.until(3, 1, 19, 1)
    tables.sit_everyone()
    game = tables.open_games().get()
    for name in ("A1", "A2"):
        services.concede(game=game, user=person(name))
    work()
    assert (circuit.points(), circuit.rungs()) == ({"A1": 4, "A2": 4}, ["A1", "A2"])


def test_tuesdays_at_seven_stay_at_seven_on_the_wall_when_the_clocks_go_forward(circuit):
    made = nightly(circuit, weekdays=["tue"], first_day="2027-03-02", last_day="2027-03-23")
    assert [on_the_wall(each["starts_at"]) for each in made["planned"]] == [
        "02 19:00 EST",
        "09 19:00 EST",
        "16 19:00 EDT",
        "23 19:00 EDT",
    ]
    assert made["clock_changes"] == []


def test_the_organizer_is_told_of_a_start_that_the_clocks_skip_or_repeat(circuit):
    made = nightly(circuit, weekdays=["sun"], times=["01:30", "02:30"])
    assert made["clock_changes"] == [
        "02:30 on 14 March 2027 does not exist. That event starts at 03:30.",
        "01:30 on 7 November 2027 happens twice. That event starts at the first.",
    ]
    assert on_the_wall(made["planned"][3]["starts_at"]) == "14 03:30 EDT"


def test_skipping_pausing_an_outage_and_a_deleted_saved_event(circuit):
    def statuses():
        return [(on_the_wall(each["starts_at"])[:2], each["status"]) for each in events(circuit)]

    def change(**changes):
        return circuit.ok("patch", "schedules/nightly/", changes)

    nightly(circuit, opens_hours=8)
    change(skipped=["2027-03-01", "2027-03-02"])
    circuit.until(3, 2)
    assert (statuses(), Tournament.objects.filter(status="cancelled").count()) == ([], 1)
    change(skipped=[], paused=True)
    assert statuses() == []
    change(paused=False)
    assert statuses() == [("02", "open")]

    circuit.clock.passes_with_the_site_down(3 * 24 * 3600)
    assert statuses() == [("02", "cancelled"), ("05", "open")]

    delete_tournament(tournament=Schedule.objects.get().template, by=circuit.organizer)
    circuit.until(3, 6)
    assert "saved event has been deleted" in circuit.get("schedules/nightly/")["problem"]
    assert "problem" not in Caller().get("schedules/nightly/")
    assert change(template=circuit.saved_event().slug)["problem"] == ""
    assert statuses()[-1] == ("06", "open")


def test_a_schedule_that_could_not_run_is_refused_and_leaves_nothing(circuit):
    circuit.create("ladders", "ladder")
    private, plain = circuit.saved_event(visibility="private"), circuit.saved_event()
    rotating = circuit.saved_event("rotating_partners")
    good = {"club": circuit.club.slug, "name": "N", "weekdays": ["mon"], "times": ["19:00"]}
    for field, changes in [
        ("template", {"template": private.slug}),
        ("template", {"template": "nothing"}),
        ("ladder", {"template": rotating.slug, "ladder": "ladder"}),
        ("weekdays", {"weekdays": []}),
        ("times", {"times": []}),
        ("last_day", {"first_day": "2027-03-09", "last_day": "2027-03-02"}),
        ("time_zone", {"time_zone": "Mars/Olympus"}),
        ("opens_hours", {"opens_hours": 0}),
    ]:
        body = good | {"template": plain.slug} | changes
        assert list(circuit.refused(400, "post", "schedules/", body)["fields"]) == [field]
    assert (Schedule.objects.count(), Tournament.objects.count()) == (0, 3)


def test_an_organizer_sets_up_all_three_in_the_admin(circuit):
    desk, template = browser_of(circuit.organizer), circuit.saved_event()

    def save(address, **typed):
        form = desk.get(address).context["form"]
        shown = {field.name: field.value() for field in form if field.value() not in (None, False)}
        return desk.post(address, shown | typed)

    def add(kind, **typed):
        answer = save(reverse(f"admin:circuit_{kind}_add", args=[circuit.club.slug]), **typed)
        assert answer.status_code == 302, answer.context["form"].errors
        return answer.url, answer.url.split("/")[-2]

    series_page, series = add("series", name="Series", points="5, 3 1")
    ladder_page, ladder = add("ladder", name="Ladder")
    links = {"template": template.pk, "series": series, "ladder": ladder}
    page, _pk = add("schedule", name="Nightly", weekdays=[0, 6], times="19:00, 2:30", **links)
    assert circuit.get("series/series/")["points"] == [5, 3, 1]
    assert circuit.get("schedules/nightly/")["times"] == ["02:30", "19:00"]
    assert "02:30 on 14 March 2027 does not exist" in desk.get(page).text
    assert (
        "does not exist"
        not in desk.post(page, {"do": "skip", "day": "2027-03-14"}, follow=True).text
    )
    assert "“7pm”" in save(f"{page}settings/", times="7pm").text
    assert "changed since" in save(f"{page}settings/", seen="earlier").text
    assert Tournament.objects.get(status="open").starts_at == in_new_york(3, 1, 19)
    assert "Nightly, Mon 1 Mar 19:00" in desk.get(series_page).text

    for pair in ("Ann Bob", "Cy Di"):
        player, partner = pair.split()
        desk.post(ladder_page, {"do": "add", "player": player, "partner": partner})
    foot = circuit.get("ladders/ladder/standings/")["rows"][-1]["id"]
    desk.post(ladder_page, {"do": "move", "climber": foot, "rung": 1})
    assert circuit.rungs() == ["Cy & Di", "Ann & Bob"]
    assert save(f"{ladder_page}settings/", reach=5).status_code == 302
    assert "The ladder is closed" in desk.post(ladder_page, {"do": "close"}, follow=True).text
    home = desk.post(page, {"do": "delete"}, follow=True).text
    assert ("Deleted Nightly" in home, Schedule.objects.count()) == (True, 0)


def test_a_listed_schedule_does_not_list_an_event_that_was_made_unlisted(circuit):
    nightly(circuit, opens_hours=24)
    schedule = Schedule.objects.get()
    event, by = Tournament.objects.get(occurrence__schedule=schedule), circuit.organizer
    update_tournament(tournament=event, visibility="unlisted", by=by)
    assert event.slug not in Client().get(schedule.get_absolute_url()).text

    update_tournament(tournament=schedule.template, visibility="unlisted", by=by)
    assert event.slug in Client().get(schedule.get_absolute_url()).text
