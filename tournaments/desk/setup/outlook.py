"""What a plan comes to: rounds, matches, tables, and about how long."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from django.http import HttpRequest
from django.utils.translation import gettext as _

from gameplay.rules import RuleSet
from tournaments import formats
from tournaments.events.fitting import active_entries
from tournaments.events.house_rules import round_rules, stage_rules
from tournaments.events.models import Stage, Tournament
from tournaments.events.plans import plan_of
from tournaments.formats.model import Plan

USUAL_FIELD = 16
# Rules of thumb. The page states them beside the time that they give.
POINTS_A_HAND = 55
HANDS_WITH_NO_TARGET = 10
MINUTES_A_HAND_ONLINE = 3
MINUTES_A_HAND_IN_PERSON = 4
MINUTES_BETWEEN_ROUNDS = 5


@dataclass(frozen=True)
class StageOutlook:
    stage: Stage
    plan: Plan
    size: formats.Estimate
    minutes: int

    @property
    def duration(self) -> str:
        return duration(self.minutes)

    @property
    def groups(self) -> int:
        return formats.FORMATS[self.plan.format].group_count(self.plan)


@dataclass(frozen=True)
class Outlook:
    stages: list[StageOutlook]
    hands: int
    minutes_a_hand: int
    minutes_between_rounds = MINUTES_BETWEEN_ROUNDS

    @property
    def rounds(self) -> int:
        return sum(stage.size.rounds for stage in self.stages)

    @property
    def matches(self) -> int:
        return sum(stage.size.matches for stage in self.stages)

    @property
    def tables(self) -> int:
        return max(stage.size.tables for stage in self.stages)

    @property
    def duration(self) -> str:
        return duration(sum(stage.minutes for stage in self.stages))


def outlook_of(tournament: Tournament, stages: Sequence[Stage], field_size: int) -> Outlook:
    """For stages that `check_stages` accepts with this field."""
    plans = [plan_of(tournament, stage) for stage in stages]
    sizes = formats.estimate(plans, field_size)
    pace = MINUTES_A_HAND_ONLINE if tournament.is_online else MINUTES_A_HAND_IN_PERSON
    parts = [
        StageOutlook(stage, plan, size, _stage_minutes(tournament, stage, size, pace))
        for stage, plan, size in zip(stages, plans, sizes, strict=True)
    ]
    return Outlook(parts, sizes[0].deals or _hands(stage_rules(tournament, stages[0])), pace)


def duration(minutes: int) -> str:
    """To the nearest five minutes, which is already more than is known."""
    hours, rest = divmod(max(5, 5 * round(minutes / 5)), 60)
    parts = (_("%d h") % hours if hours else "", _("%d min") % rest if rest else "")
    return " ".join(filter(None, parts))


def expect(request: HttpRequest, tournament: Tournament, field_size: int) -> None:
    """The organizer's guess only sizes previews until entries come, so their session keeps it."""
    request.session["desk_expected"] = [tournament.pk, field_size]


def likely_field(request: HttpRequest, tournament: Tournament) -> int:
    if (entered := active_entries(tournament)) >= 2:
        return entered
    guessed_for, guess = request.session.get("desk_expected", (None, None))
    return guess if guessed_for == tournament.pk else USUAL_FIELD


def _stage_minutes(tournament: Tournament, stage: Stage, size: formats.Estimate, pace: int) -> int:
    if size.minutes:
        return size.minutes
    if size.deals:
        games = [size.deals * pace] * size.rounds
    elif stage.round_rules:
        rounds = range(1, size.rounds + 1)
        games = [_minutes(round_rules(tournament, stage, n, size.rounds), pace) for n in rounds]
    else:
        games = [_minutes(stage_rules(tournament, stage), pace)] * size.rounds
    return sum(game * stage.best_of + MINUTES_BETWEEN_ROUNDS for game in games)


def _hands(rules: RuleSet) -> int:
    ending = rules.ending
    if ending.target is None:
        return ending.max_hands or HANDS_WITH_NO_TARGET
    to_target = max(ceil(ending.target / POINTS_A_HAND), ending.min_hands)
    return min(to_target, ending.max_hands or to_target)


def _minutes(rules: RuleSet, pace: int) -> int:
    whole, limit = _hands(rules) * pace, rules.ending.max_minutes
    return min(whole, limit + pace) if limit else whole
