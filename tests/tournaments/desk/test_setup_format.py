import pytest

from tests.events import GROUPS_THEN_PLAYOFF, Event
from tests.tournaments.desk.setup_pages import error_by, filled, press, signed_in, text_of, url
from tournaments.events.fitting import ready_stages
from tournaments.events.plans import StageSpec
from tournaments.formats import FORMATS, READY_PLANS

pytestmark = pytest.mark.django_db


def page_of(event):
    return signed_in(event.organizer).get(url("desk_format", event.tournament))


def specs(event):
    return [StageSpec.of(stage) for stage in event.tournament.stages.all()]


def save(page, changes=None):
    return press(page, "Save the format", changes)


def preview(event, changes):
    page = page_of(event)
    _address, data = filled(page, "Save the format", changes)
    return page.client.post(url("desk_format_preview", event.tournament), data).json()


def test_the_preview_counts_the_plan_and_draws_it_without_saving():
    event = Event(GROUPS_THEN_PLAYOFF, 0, start=False)
    answer = preview(event, {"field_size": 16, "1-round_robin-groups": 4})
    # Six rounds, each of 10 hands at 4 minutes and a pause of 5.
    assert "Rounds6 Matches31 Tables8 Takes about4 h 30 min" in text_of(answer["html"])
    assert "10 hands a game at 4 minutes a hand" in answer["html"]
    assert "Group 1 1 8 9 16" in text_of(answer["picture"])
    assert "Semi-final" in answer["picture"]
    assert specs(event)[0].options == {"groups": 2}


def test_the_time_follows_time_limits_and_a_rounds_own_rules():
    final = {"first": -1, "last": -1, "rules": {"ending": {"max_minutes": None}}}
    stage = {"format": "single_elimination", "round_rules": [final]}
    event = Event(stage, 4, start=False, rules={"ending": {"max_minutes": 16}})
    assert "Takes about1 h 10 min" in text_of(page_of(event))


def test_every_choice_for_a_stage_is_saved():
    event = Event(GROUPS_THEN_PLAYOFF, 8, start=False)
    changes = {
        "1-format": "swiss",
        "1-swiss-rounds": 4,
        "1-best_of": 2,
        "1-play_all_games": True,
        "1-advance": 4,
        "1-cut_tie": "playoff",
        "1-win": 3,
        "1-draw": 1,
        "1-margin_cap": 200,
        "1-tiebreaks": ["fewest_bags", "", "buchholz"],
        "2-single_elimination-third_place": True,
    }
    save(page_of(event), changes)
    assert specs(event) == [
        StageSpec(
            "swiss",
            {"rounds": 4},
            best_of=2,
            play_all_games=True,
            tiebreaks=["fewest_bags", "buchholz"],
            points={"win": 3, "draw": 1},
            margin_cap=200,
            advance=4,
            cut_tie="playoff",
        ),
        StageSpec("single_elimination", {"third_place": True}),
    ]
    before = specs(event)
    save(page_of(event))
    assert specs(event) == before


@pytest.mark.parametrize("name", FORMATS)
def test_each_format_can_be_chosen_with_its_defaults(name):
    event = Event("swiss", 0, start=False, venue="online")
    assert "Saved the format" in text_of(save(page_of(event), {"1-format": name}))
    assert specs(event) == [StageSpec(name)]


@pytest.mark.parametrize("name", READY_PLANS)
def test_each_ready_plan_is_one_click_away(name):
    event = Event("manual", 0, start=False, venue="online")
    page = press(page_of(event), READY_PLANS[name].label, field_size=20)
    assert specs(event) == ready_stages(name, 20)
    assert page.context["outlook"].stages[0].size.entrants == 20


def test_stages_are_added_moved_and_removed_and_keep_their_rules():
    short = {"ending": {"target": 200}}
    event = Event({"format": "swiss", "rules": short}, 8, start=False)
    page = press(page_of(event), "Add a stage")
    assert len(specs(event)) == 1
    page = press(page, "Move up", {"new0-format": "round_robin"})
    page = save(page, {"new0-advance": 6})
    assert specs(event) == [StageSpec("round_robin", advance=6), StageSpec("swiss", rules=short)]
    save(press(page, "Remove", {"1-best_of": "many"}))
    assert specs(event) == [StageSpec("swiss", rules=short)]


@pytest.mark.parametrize(
    ("changes", "field", "words"),
    [
        ({"1-format": "swiss", "1-swiss-rounds": 9}, "1-swiss-rounds", "7"),
        ({"1-advance": 5}, "1-advance", "at most 4 can advance"),
        ({"2-best_of": 2}, "2-best_of", "play 1 or 3 games"),
        ({"1-win": 0}, "1-win", "worth more than a loss"),
        ({"1-win": "nan"}, "1-win", "Enter a number"),
        ({"1-tiebreaks": ["wins", "wins"]}, "1-tiebreaks", "only once"),
        ({"1-format": "bingo"}, "1-format", "valid choice"),
    ],
)
def test_a_plan_that_cannot_work_is_refused_by_its_field(changes, field, words):
    event = Event(GROUPS_THEN_PLAYOFF, 8, start=False)
    before = specs(event)
    assert words in error_by(save(page_of(event), changes), field)
    assert words in preview(event, changes)["errors"][field][0]
    assert specs(event) == before


def test_the_stage_in_play_can_change_only_its_ranking():
    stages = [{**GROUPS_THEN_PLAYOFF[0], "points": {"win": 1}}, GROUPS_THEN_PLAYOFF[1]]
    event = Event(stages, 8)
    save(page_of(event), {"1-tiebreaks": ["wins"], "1-advance": 1, "2-best_of": 3})
    first, second = specs(event)
    assert (first.options, first.tiebreaks, first.advance) == ({"groups": 2}, ["wins"], 1)
    assert second.best_of == 3
    assert "has started" in text_of(save(page_of(event), {"stage": ["2"]}))


def test_saving_can_lead_on_to_a_stages_rules():
    event = Event("swiss", 8, start=False)
    page = press(page_of(event), "set rules for some rounds", {"1-best_of": 3})
    assert page.request["PATH_INFO"] == url("desk_planned_round_rules", event.tournament, 1)
    assert specs(event)[0].best_of == 3
