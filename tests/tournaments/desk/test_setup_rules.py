import pytest

from gameplay.rules import PRESETS, options, resolve_rules
from tests.events import GROUPS_THEN_PLAYOFF, Event
from tests.tournaments.desk.setup_pages import error_by, filled, press, signed_in, text_of, url
from tournaments.events.house_rules import round_rules, stage_rules
from tournaments.events.models import HouseRules, Tournament

pytestmark = pytest.mark.django_db

TEAM_BIDS = {
    "bidding.style": "partnership",
    "bidding.zero": "forbidden",
    "bidding.blind_nil": False,
    "bidding.min_contract": 4,
}
HOUSE_RULES = [
    {
        **TEAM_BIDS,
        "bidding.calls": ["moon"],
        "play.spades_lead": "any_time",
        "scoring.ten_bid": 150,
        "scoring.moon": 200,
        "scoring.renege": "set",
        "ending.target": 350,
        "ending.sets_in_total": 2,
    },
    {
        "deck.top_trumps": ["BJ", "LJ", "2S"],
        "deck.removed": ["2D", "2H"],
        "bidding.first_hand_bids_itself": True,
        "bidding.blind_nil": False,
        "ending.target": 350,
    },
    {
        "ending.target": 350,
        "ending.max_minutes": 40,
        "ending.tie": "another_hand",
        "ending.sets_in_a_row": 2,
        "ending.sets_in_total": 3,
        "ending.min_hands": 3,
    },
    {
        **TEAM_BIDS,
        "bidding.max_contract": 10,
        "scoring.set_at_double": True,
        "ending.target": 350,
        "ending.tie": "higher_last_bid",
    },
    {"ending.target": 300, "ending.floor": -250, "ending.max_hands": 7},
]


@pytest.fixture
def event():
    return Event(GROUPS_THEN_PLAYOFF, 0, start=False)


def page_of(event, name="desk_rules", *args):
    return signed_in(event.organizer).get(url(name, event.tournament, *args))


def fields(changes):
    return {f"rules.{key}": value for key, value in changes.items()}


def save(page, changes, **more):
    return press(page, "Save the rule", fields(changes), **more)


@pytest.mark.parametrize("house", HOUSE_RULES)
def test_each_house_rule_is_set_up_in_the_form(event, house):
    save(page_of(event), house)
    saved, standard = event.tournament.rule_set, resolve_rules()
    assert {o.key: o.value(saved) for o in options()} == {
        o.key: house.get(o.key, o.value(standard)) for o in options()
    }


def test_the_target_rises_from_the_semi_finals(event):
    save(page_of(event), HOUSE_RULES[1])
    page = save(page_of(event, "desk_planned_round_rules", 2), {"ending.target": 500}, first=-2)
    tournament = event.tournament
    playoff = tournament.stages.get(number=2)
    assert [round_rules(tournament, playoff, n, 3).ending.target for n in (1, 2, 3)] == [
        350,
        500,
        500,
    ]
    assert playoff.round_rules[0]["rules"] == {"ending": {"target": 500}}
    assert "500" in text_of(page).split("From the semi-finals:")[1]

    page = page_of(event, "desk_planned_round_rules", 2, 0)
    assert "cannot come before" in error_by(save(page, {}, first=3, last=2), "last")
    press(page, "Remove the differences")
    assert tournament.stages.get(number=2).round_rules == []


@pytest.mark.parametrize("preset", PRESETS)
def test_the_form_gives_back_every_preset_unchanged(preset):
    event = Event("swiss", 0, start=False, rules={"preset": preset})
    assert "Saved the rules" in text_of(save(page_of(event), {}))
    assert event.tournament.rule_set == PRESETS[preset].rules


def test_a_conflict_is_shown_by_both_fields_and_nothing_is_saved(event):
    page = save(page_of(event), {"bidding.min_contract": 8, "bidding.max_contract": 6})
    sentence = error_by(page, "rules.bidding.min_contract")
    assert "“Minimum contract (board)” conflicts with “Maximum contract”:" in sentence
    assert error_by(page, "rules.bidding.max_contract") == sentence
    assert event.tournament.rule_set == resolve_rules()


@pytest.mark.parametrize(
    ("key", "value"),
    [("ending.target", 0), ("deck.top_trumps", ["BJ", "BJ"]), ("scoring.moon", "7")],
)
def test_a_bad_value_is_refused_by_its_field(event, key, value):
    assert error_by(save(page_of(event), {key: value}), f"rules.{key}")


def test_rules_that_the_format_cannot_use_are_refused(event):
    page = save(page_of(event), {"seating": "solo", "bidding.blind_nil": False})
    assert "These formats would work" in text_of(page)
    assert event.tournament.rule_set.seating == "partners"


def test_the_preview_gives_plain_words_or_the_errors(event):
    page = page_of(event)

    def preview(changes):
        _address, data = filled(page, "Save the rules", fields(changes))
        return page.client.post(url("desk_rules_preview"), data).json()

    assert "Standard, to 250" in preview({"ending.target": 250})["html"]
    refused = preview({"deck.removed": ["2C"]})
    assert set(refused["errors"]) == {"rules.deck.removed", "rules.seating"}
    assert "the pack has 51 cards" in refused["html"]


def test_a_stage_keeps_only_its_differences_and_follows_the_rest(event):
    save(page_of(event, "desk_stage_rules", 2), {"ending.target": 300})
    save(page_of(event), {"scoring.bag_limit": 5})
    rules = stage_rules(event.tournament, event.tournament.stages.get(number=2))
    assert (rules.ending.target, rules.scoring.bag_limit) == (300, 5)
    page = save(page_of(event, "desk_stage_rules", 2), {"ending.tie": "draw"})
    assert "Saved" not in text_of(page)


def test_after_the_start_only_later_stages_can_change():
    event = Event(GROUPS_THEN_PLAYOFF, 8, start=False)
    stale = page_of(event)
    event.start()
    assert "can no longer be changed" in text_of(save(stale, {"ending.target": 100}))
    assert "has started" in text_of(save(page_of(event, "desk_stage_rules", 1), HOUSE_RULES[4]))
    save(page_of(event, "desk_stage_rules", 2), {"ending.target": 300})
    assert [stage.rules for stage in event.tournament.stages.all()] == [
        {},
        {"ending": {"target": 300}},
    ]


def test_rules_saved_for_the_club_start_a_new_tournament(event):
    page = save(page_of(event), {"ending.target": 250}, name="Friday")
    house = HouseRules.objects.get(club=event.organizer.club)
    again = save(page, {"ending.target": 100}, name="Friday")
    assert "already has a rule set" in error_by(again, "name")
    assert event.tournament.rule_set.ending.target == 250

    new = page.client.get(url("events_tournament_add"))
    press(new, "Create", name="Next", rules=f"saved:{house.pk}")
    assert Tournament.objects.get(name="Next").rule_set.ending.target == 250


def test_a_club_adds_changes_and_deletes_its_rule_sets(event):
    client = signed_in(event.organizer)
    listing = save(client.get(url("events_houserules_add")), HOUSE_RULES[4], name="Short")
    assert "Standard, to 300 or 7 hands" in text_of(listing)
    page = client.get(url("events_houserules_change", HouseRules.objects.get()))
    assert "to 200 or 7 hands" in text_of(save(page, {"ending.target": 200}))
    press(page, "Delete")
    assert not HouseRules.objects.exists()
