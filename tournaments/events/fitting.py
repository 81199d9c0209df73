"""Ready plans, and keeping one the right size for the field that really entered."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Invalid
from tournaments.events.changes import lock_as_organizer, require_set_up
from tournaments.events.closing import expected_field
from tournaments.events.models import Entry, Tournament
from tournaments.events.plans import StageSpec, check_stages, unsaved_stages
from tournaments.events.tournaments import update_tournament
from tournaments.formats import FORMATS, READY_PLANS
from tournaments.players.models import Player


@dataclass(frozen=True)
class Refit:
    """Stages that suit the field better. With `resized` they are the same plan, only refitted."""

    label: str
    stages: list[StageSpec]
    resized: bool


@dataclass(frozen=True)
class Fit:
    """How the present plan sits with a field."""

    # Why it cannot be played, if it cannot.
    problem: str
    # Its label, if it is a ready plan that is meant for more entries or for fewer.
    meant_for_others: str
    refit: Refit | None


def ready_stages(name: str, field_size: int) -> list[StageSpec]:
    stages: Sequence[dict[str, Any]] = READY_PLANS[name].stages(field_size)
    return [StageSpec(**stage) for stage in stages]


def active_entries(tournament: Tournament) -> int:
    """The size of the field; before the start, the size that it would have."""
    if tournament.is_being_set_up:
        return expected_field(tournament)
    return tournament.entries.filter(status=Entry.Status.ACTIVE).count()


def problem_with(tournament: Tournament, specs: Sequence[StageSpec], field_size: int) -> str:
    try:
        check_stages(tournament, unsaved_stages(tournament, specs), field_size)
    except Invalid as refusal:
        return refusal.detail
    return ""


def fit_of(tournament: Tournament, field_size: int) -> Fit:
    specs = [StageSpec.of(stage) for stage in tournament.stages.all()]
    problem = problem_with(tournament, specs, field_size)
    meant_for_others = next(_meant_for_others(specs, field_size), "")
    workable = (
        refit
        for refit in _refits(specs, field_size)
        if (problem or meant_for_others or refit.resized)
        and not problem_with(tournament, refit.stages, field_size)
    )
    return Fit(problem, meant_for_others, next(workable, None))


@transaction.atomic
def refit_plan(*, tournament: Tournament, by: Player) -> Refit:
    tournament = lock_as_organizer(tournament.pk, by)
    require_set_up(tournament, _("The plan can no longer be refitted."))
    refit = fit_of(tournament, active_entries(tournament)).refit
    if refit is None:
        raise Conflict(_("No ready plan suits these entries better."))
    update_tournament(tournament=tournament, stages=refit.stages, by=by)
    return refit


def _meant_for_others(specs: list[StageSpec], field_size: int) -> Iterator[str]:
    for name, plan in READY_PLANS.items():
        if not plan.smallest <= field_size <= plan.largest and specs in _shapes(name):
            yield plan.label


def _refits(specs: list[StageSpec], field_size: int) -> Iterator[Refit]:
    """The same ready plan at this size, then the others that take the same kind of entry."""
    for name, plan in READY_PLANS.items():
        ready = ready_stages(name, field_size)
        if not _follows(specs, ready) and any(_follows(specs, shape) for shape in _shapes(name)):
            stages = [
                replace(spec, options={**spec.options, **stage.options}, advance=stage.advance)
                for spec, stage in zip(specs, ready, strict=True)
            ]
            if stages != specs:
                yield Refit(plan.label, stages, resized=True)
    individuals = FORMATS[specs[0].format].individuals
    for name, plan in READY_PLANS.items():
        stages = ready_stages(name, field_size)
        in_range = plan.smallest <= field_size <= plan.largest
        if in_range and FORMATS[stages[0].format].individuals == individuals:
            yield Refit(plan.label, stages, resized=False)


@cache
def _shapes(name: str) -> list[list[StageSpec]]:
    """Each different list of stages that a ready plan gives, over the fields that it is for."""
    plan = READY_PLANS[name]
    sizes = {repr(plan.stages(size)): size for size in range(plan.smallest, plan.largest + 1)}
    return [ready_stages(name, size) for size in sizes.values()]


def _follows(specs: list[StageSpec], ready: list[StageSpec]) -> bool:
    """Whether `specs` have a ready plan's numbers, whatever else the organizer chose."""
    return len(specs) == len(ready) and all(
        (spec.format, spec.advance) == (stage.format, stage.advance)
        and all(_option(spec, name) == value for name, value in stage.options.items())
        for spec, stage in zip(specs, ready, strict=True)
    )


def _option(spec: StageSpec, name: str) -> object:
    return spec.options.get(name, FORMATS[spec.format].Options.model_fields[name].default)
