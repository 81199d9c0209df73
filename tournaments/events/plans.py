"""A tournament's stages: as the organizer gives them, and as the formats read them."""

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import ProtectedError
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Invalid
from gameplay.rules import RuleSet
from gameplay.rules.choices import Tie
from tournaments import formats
from tournaments.events.house_rules import overlaid, stage_rules
from tournaments.events.models import Stage, Tournament
from tournaments.formats.errors import PlanError
from tournaments.formats.model import CutTie, Plan, Points

MAX_STAGES = 8
MAX_ROUND = 999


@dataclasses.dataclass(frozen=True)
class StageSpec:
    """One stage, in the API's shape. `round_rules` items are `{"first", "last", "rules"}`."""

    format: str
    options: Mapping[str, Any] = dataclasses.field(default_factory=dict)
    best_of: int = 1
    play_all_games: bool = False
    tiebreaks: Sequence[str] = dataclasses.field(default_factory=list)
    points: Mapping[str, Any] = dataclasses.field(default_factory=dict)
    margin_cap: int | None = None
    advance: int | None = None
    cut_tie: str = CutTie.LOT.value
    rules: Mapping[str, Any] = dataclasses.field(default_factory=dict)
    round_rules: Sequence[Mapping[str, Any]] = dataclasses.field(default_factory=list)

    @classmethod
    def of(cls, stage: Stage) -> "StageSpec":
        return cls(**{f.name: getattr(stage, f.name) for f in dataclasses.fields(cls)})


# What may still change in the stage being played: how it is ranked, and who goes on from it.
RANKING = {"tiebreaks", "points", "margin_cap", "advance", "cut_tie"}


def plan_of(tournament: Tournament, stage: Stage, rules: RuleSet | None = None) -> Plan:
    rules = rules or stage_rules(tournament, stage)
    points = {**stage.points, "by_place": tuple(stage.points.get("by_place", ()))}
    return Plan(
        format=stage.format,
        options=stage.options,
        table_sides=rules.sides,
        side_seats=len(rules.side_seats[0]),
        online=tournament.is_online,
        best_of=stage.best_of,
        play_all_games=stage.play_all_games,
        draws_possible=rules.ending.tie is Tie.DRAW,
        tiebreaks=tuple(stage.tiebreaks),
        points=Points(**points),
        margin_cap=stage.margin_cap,
        advance=stage.advance,
        cut_tie=CutTie(stage.cut_tie),
        random_seed=stage.random_seed,
    )


def unsaved_stages(tournament: Tournament, specs: Sequence[StageSpec]) -> list[Stage]:
    return [
        Stage(tournament=tournament, number=number, **dataclasses.asdict(spec))
        for number, spec in enumerate(specs, start=1)
    ]


def check_stages(tournament: Tournament, stages: Sequence[Stage], field_size: int | None) -> None:
    """Refuse a plan that cannot work. With no field size, only what does not depend on it."""
    if not 1 <= len(stages) <= MAX_STAGES:
        sentence = _("A tournament has from 1 to %d stages.") % MAX_STAGES
        raise Invalid(sentence, fields={"stages": sentence})
    _check([plan_of(tournament, stage) for stage in stages], field_size)
    for index, stage in enumerate(stages):
        for override in stage.round_rules:
            field = f"stages.{index}.round_rules"
            rules = overlaid(stage_rules(tournament, stage), override["rules"], field=field)
            check_round_rules(tournament, stage, rules)


def check_round_rules(tournament: Tournament, stage: Stage, rules: RuleSet) -> None:
    """Refuse rules that this stage's format cannot use, such as draws in a knock-out."""
    try:
        formats.check_plans([plan_of(tournament, stage, rules)])
    except PlanError as error:
        raise Invalid(str(error), code="invalid_plan", fields={"rules": str(error)}) from error


def save_stages(tournament: Tournament, specs: Sequence[StageSpec]) -> None:
    """Replace a locked tournament's plan. What has been played under the old one stays."""
    saved = list(tournament.stages.all())
    started = [stage for stage in saved if stage.started_at]
    stages = unsaved_stages(tournament, specs)
    if len(stages) < len(started):
        raise Conflict(_("Stage %d has started, so it cannot be removed.") % len(started))
    for old, new in zip(started, stages, strict=False):
        may_change = RANKING if old is started[-1] else set()
        for field in dataclasses.fields(StageSpec):
            if (
                getattr(old, field.name) != getattr(new, field.name)
                and field.name not in may_change
            ):
                sentence = _("Stage %(number)d has started, so its %(field)s cannot change.")
                raise Conflict(sentence % {"number": old.number, "field": field.name})
            setattr(old, field.name, getattr(new, field.name))
    stages[: len(started)] = started
    check_stages(tournament, stages, started[0].starters.count() if started else None)
    # A stage keeps its row, which holds requested byes and the history of a draw taken back.
    for old, new in zip(saved, stages, strict=False):
        new.pk, new.round_times = old.pk, old.round_times
    try:
        tournament.stages.filter(number__gt=len(stages)).delete()
    except ProtectedError as error:
        sentence = _("A stage that holds voided results can be changed, but not removed.")
        raise Conflict(sentence, code="has_result") from error
    for stage in stages:
        stage.save()


def _check(plans: Sequence[Plan], field_size: int | None) -> None:
    try:
        formats.check_plans(plans, field_size)
    except PlanError as error:
        where = _("Stage %d: ") % error.stage if len(plans) > 1 else ""
        field = f"stages.{error.stage - 1}.{error.field}"
        raise Invalid(f"{where}{error}", code="invalid_plan", fields={field: str(error)}) from error
