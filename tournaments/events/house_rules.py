"""Which rules apply where: the tournament's, then a stage's differences, then a round's."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from gameplay.refusals import Invalid
from gameplay.rules import RulesError, RuleSet, resolve_rules
from tournaments.events.models import Stage, Tournament


def checked_rules(spec: object, *, field: str = "rules") -> RuleSet:
    try:
        return resolve_rules(spec)
    except RulesError as error:
        fields = {f"{field}.{option}": sentence for option, sentence in error.fields.items()}
        raise Invalid(str(error), code="invalid_rules", fields=fields) from error


def overlaid(base: RuleSet, changes: Mapping[str, Any], *, field: str = "rules") -> RuleSet:
    """`base` with some options changed. Changes that name a preset start from that instead."""
    if not changes:
        return base
    spec = {} if "preset" in changes else base.to_json()
    for section, given in changes.items():
        both_sections = isinstance(given, Mapping) and isinstance(spec.get(section), dict)
        spec[section] = {**spec[section], **given} if both_sections else given
    rules = checked_rules(spec, field=field)
    if rules.side_seats != base.side_seats:
        sentence = _("Every stage and round must seat the same players as the tournament's rules.")
        raise Invalid(sentence, fields={f"{field}.seating": sentence})
    return rules


def differences(base: RuleSet, wanted: RuleSet) -> dict[str, Any]:
    """The least that `overlaid` needs to turn `base` into `wanted`."""
    old, changes = base.to_json(), {}
    for section, new in wanted.to_json().items():
        if new != old[section]:
            is_section = isinstance(new, dict)
            changes[section] = (
                {name: v for name, v in new.items() if v != old[section][name]}
                if is_section
                else new
            )
    return changes


def stage_rules(tournament: Tournament, stage: Stage) -> RuleSet:
    return overlaid(tournament.rule_set, stage.rules, field=f"stages.{stage.number - 1}.rules")


def round_rules(tournament: Tournament, stage: Stage, number: int, rounds: int) -> RuleSet:
    """The rules planned for one of a stage's `rounds` rounds. The last override to name it wins."""
    rules = stage_rules(tournament, stage)
    for override in reversed(stage.round_rules):
        # Negative numbers count back from the end: -1 is the final.
        first, last = (
            n if n > 0 else rounds + 1 + n for n in (override["first"], override["last"])
        )
        # What comes after the last planned round, such as a replayed final, goes with it.
        if first <= min(number, rounds) <= last:
            return overlaid(rules, override["rules"])
    return rules
