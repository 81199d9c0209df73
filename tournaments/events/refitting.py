"""Finding some plan for whoever came, when there is no organizer to choose one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil

from django.utils.translation import gettext as _

from gameplay.refusals import Conflict
from tournaments.events.changes import record
from tournaments.events.fitting import fit_of, problem_with
from tournaments.events.models import Tournament
from tournaments.events.plans import StageSpec, save_stages
from tournaments.formats import FORMATS
from tournaments.formats.round_robin import MAX_GROUP

# For a format whose full length has become too long for the field.
_USUAL_ROUNDS = 7
_LARGEST_ROUND_ROBIN = 6


def fit_plan(tournament: Tournament, field_size: int) -> None:
    """Change a locked tournament's plan as little as lets this field play it."""
    fit = fit_of(tournament, field_size)
    resized = [fit.refit.stages] if fit.refit and fit.refit.resized else []
    if not fit.problem and not resized:
        return
    specs = [StageSpec.of(stage) for stage in tournament.stages.all()]
    for stages in (*resized, _trimmed(tournament, specs, field_size), *_plain(specs, field_size)):
        if not problem_with(tournament, stages, field_size):
            save_stages(tournament, stages)
            facts = {"count": field_size, "plan": "; ".join(map(_in_brief, stages))}
            sentence = _("Fitted the plan to %(count)d entries: %(plan)s.") % facts
            record(tournament, None, f"{sentence} {fit.problem}".strip())
            return
    raise Conflict(fit.problem, code="too_few_entries")


def _trimmed(tournament: Tournament, specs: Sequence[StageSpec], size: int) -> list[StageSpec]:
    """The same formats with other numbers, for as many stages as have a field."""
    stages = []
    for spec in specs:
        able = (
            each
            for each in _variations(spec, size)
            if not problem_with(tournament, [replace(each, advance=None)], size)
        )
        stage = next(able, None)
        if stage is None:
            break
        if stage.advance is not None:
            groups = stage.options.get("groups", 1)
            stage = replace(stage, advance=min(max(stage.advance, 3 - groups), size // groups))
            size = (stage.advance or 0) * groups
        stages.append(stage)
    return [*stages[:-1], replace(stages[-1], advance=None)] if stages else []


def _variations(spec: StageSpec, size: int) -> Iterator[StageSpec]:
    yield spec
    known = FORMATS[spec.format].Options.model_fields
    if "groups" in known:
        groups = max(min(spec.options.get("groups", 1), size // 3), ceil(size / MAX_GROUP))
        yield replace(spec, options={**spec.options, "groups": groups})
    if "rounds" in known:
        for rounds in range(min(spec.options.get("rounds") or _USUAL_ROUNDS, size), 0, -1):
            yield replace(spec, options={**spec.options, "rounds": rounds})


def _plain(specs: Sequence[StageSpec], size: int) -> Iterator[list[StageSpec]]:
    """Formats that suit any field, under the first stage's rules."""
    if not FORMATS[specs[0].format].individuals:
        small = ["round_robin"] if size <= _LARGEST_ROUND_ROBIN else []
        for name in (*small, "swiss", "single_elimination"):
            yield [StageSpec(name, rules=specs[0].rules)]


def _in_brief(stage: StageSpec) -> str:
    numbers = {**stage.options, "advance": stage.advance}
    words = {"groups": _("groups: %d"), "rounds": _("rounds: %d"), "advance": _("going on: %d")}
    details = [text % numbers[name] for name, text in words.items() if numbers.get(name)]
    return ", ".join([FORMATS[stage.format].label, *details])
