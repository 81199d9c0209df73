import pytest

from tournaments import formats
from tournaments.formats import Estimate
from tournaments.formats.model import CutTie, Plan, Points

KNOCK_OUT = Plan("single_elimination")


@pytest.mark.parametrize(
    ("plans", "size", "stage", "field", "advice"),
    [
        ([Plan("ladder")], None, 1, "format", "round_robin"),
        ([Plan("swiss", {"round": 3})], None, 1, "options.round", "Its options are: rounds"),
        ([Plan("swiss", {"rounds": 0})], None, 1, "options.rounds", "equal to 1"),
        ([Plan("swiss", {"rounds": 6})], 6, 1, "options.rounds", "at most 5 Swiss rounds"),
        ([Plan("swiss", advance=8), KNOCK_OUT], 6, 1, "advance", "at most 6 can advance"),
        ([Plan("swiss", advance=1), KNOCK_OUT], None, 1, "advance", "At least 2"),
        ([Plan("swiss", advance=4), Plan("swiss", {"rounds": 4})], None, 2, "options.rounds", "3"),
        ([Plan("round_robin")], 65, 1, "options.groups", "at least 2"),
        ([Plan("round_robin", table_sides=4)], None, 1, "format", "Single elimination, Swiss"),
        ([Plan("duplicate", online=False)], None, 1, "format", "online only"),
        ([Plan("duplicate")], 3, 1, "entries", "4 to 64"),
        ([Plan("rotating_partners")], 65, 1, "options.rounds", "set the number of rounds"),
        ([Plan("rotating_partners"), KNOCK_OUT], None, 2, "format", "same kind of entry"),
        ([Plan("duplicate", cut_tie=CutTie.PLAYOFF)], None, 1, "cut_tie", "by lot"),
        ([Plan("single_elimination", best_of=2)], None, 1, "best_of", "1 or 3"),
        ([Plan("single_elimination", {"k": 2})], None, 1, "options.k", "at most 1"),
        ([Plan("swiss", tiebreaks=("luck",))], None, 1, "tiebreaks", "buchholz"),
        ([Plan("swiss", points=Points(win=0))], None, 1, "points", "more than a loss"),
        ([KNOCK_OUT], 4097, 1, "entries", "2 to 4,096"),
    ],
)
def test_a_plan_that_cannot_work_is_refused_with_what_would(plans, size, stage, field, advice):
    with pytest.raises(formats.PlanError, match=advice) as refusal:
        formats.check_plans(plans, size)
    assert (refusal.value.stage, refusal.value.field) == (stage, field)


def test_the_estimate_follows_the_field_through_the_cut():
    plans = [Plan("round_robin", {"groups": 4}, advance=2), Plan("single_elimination", best_of=3)]
    assert formats.estimate(plans, 16) == [Estimate(16, 3, 24, 24, 8), Estimate(8, 3, 7, 21, 4)]


@pytest.mark.parametrize("ready", formats.READY_PLANS.values(), ids=formats.READY_PLANS)
def test_a_ready_plan_works_for_every_field_in_its_range(ready):
    for size in [*range(ready.smallest, min(ready.largest, 70)), ready.largest]:
        plans = [Plan(**spec) for spec in ready.stages(size)]
        assert formats.estimate(plans, size)[0].entrants == size


def test_every_option_has_a_title_help_and_a_default():
    for format in formats.FORMATS.values():
        for option in format.Options.model_fields.values():
            assert all([option.title, option.description, not option.is_required()])
