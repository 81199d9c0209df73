"""A tournament's format and rules, in plain words."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from django.http import HttpResponse
from django.utils.translation import gettext as _

from gameplay import rules as engine
from gameplay.rules import RuleSet
from spades_site.pages.tournament.standings import tiebreaks_of
from spades_site.pages.tournament.visit import Visit, tournament_page
from tournaments import formats
from tournaments.events.house_rules import overlaid, stage_rules
from tournaments.events.models import Stage, Tournament
from tournaments.events.plans import plan_of
from tournaments.formats.ledger import place_points
from tournaments.formats.model import CutTie, Plan
from tournaments.formats.tiebreaks import Tiebreak


@dataclass(frozen=True, slots=True)
class Change:
    """How the rules differ somewhere: the sentences gained, and those that they replace."""

    where: str
    added: list[str]
    dropped: list[str]


@dataclass(frozen=True, slots=True)
class StageWords:
    stage: Stage
    sentences: list[str]
    options: list[tuple[str, str]]
    tiebreaks: list[Tiebreak]
    changes: list[Change]


@tournament_page
def rules(visit: Visit) -> HttpResponse:
    tournament = visit.tournament
    context: dict[str, object] = {
        "headline": engine.headline(tournament.rule_set),
        "sections": engine.describe(tournament.rule_set),
        "plan": plan_in_words(tournament),
    }
    return visit.render("rules", context)


def plan_in_words(tournament: Tournament) -> list[StageWords]:
    stages = list(tournament.stages.all())
    return [_words(tournament, stage, stage is stages[-1]) for stage in stages]


def _words(tournament: Tournament, stage: Stage, last: bool) -> StageWords:
    plan = plan_of(tournament, stage)
    sentences = [formats.FORMATS[plan.format].summary, _length(plan), *_ranking(plan)]
    return StageWords(
        stage,
        sentences if last else [*sentences, *_cut(plan)],
        list(_options(plan)),
        tiebreaks_of(stage),
        [change for change in _changes(tournament, stage) if change.added or change.dropped],
    )


def _length(plan: Plan) -> str:
    if formats.FORMATS[plan.format].same_deals:
        return _("A match is one set of deals, and each deal stands alone.")
    if plan.best_of == 1:
        return _("A match is one game.")
    if plan.play_all_games:
        return _("A match is %d games, and all of them are played.") % plan.best_of
    return _("A match is the best of %d games.") % plan.best_of


def _ranking(plan: Plan) -> Iterator[str]:
    chosen = formats.FORMATS[plan.format]
    if chosen.elimination:
        yield _("Entries rank by how far they get.")
    elif chosen.same_deals:
        yield _("Pairs rank by their percentage of the matchpoints on offer.")
    elif plan.table_sides > 2:
        worth = ", ".join(f"{points:g}" for points in place_points(plan))
        yield _("Standing points go by place at the table: %s.") % worth
    elif not chosen.ranks_by_wins:
        points = {name: getattr(plan.points, name) for name in ("win", "draw", "loss")}
        yield _("Standing points: %(win)g for a win, %(draw)g for a draw, %(loss)g for a loss.") % (
            points
        )
        if chosen.counts_absences:
            yield _("A bye is worth %g.") % plan.points.bye
    if plan.margin_cap:
        yield _("In tiebreaks, one game's margin counts for at most %d.") % plan.margin_cap


def _cut(plan: Plan) -> Iterator[str]:
    if plan.advance is None:
        yield _("Everyone goes on to the next stage.")
        return
    if formats.FORMATS[plan.format].group_count(plan) > 1:
        yield _("The top %d of each group go on to the next stage.") % plan.advance
    else:
        yield _("The top %d go on to the next stage.") % plan.advance
    if plan.cut_tie is CutTie.PLAYOFF:
        yield _("A tie for the last place is settled by a play-off.")
    else:
        yield _("A tie for the last place is settled by lot.")


def _options(plan: Plan) -> Iterator[tuple[str, str]]:
    options = formats.options_of(plan)
    for name, field in type(options).model_fields.items():
        value = getattr(options, name)
        if value is not None:
            words = (_("Yes") if value else _("No")) if isinstance(value, bool) else str(value)
            yield field.title or name, words.capitalize()


def _changes(tournament: Tournament, stage: Stage) -> Iterator[Change]:
    """A drawn round keeps its own rules, which the organizer may have changed from the plan's."""
    base = stage_rules(tournament, stage)
    yield _change(_("In this stage"), tournament.rule_set, base)
    all_drawn = stage.started_at and formats.FORMATS[stage.format].drawn_whole
    told = [base]
    for override in () if all_drawn else stage.round_rules:
        told.append(overlaid(base, override["rules"]))
        yield _change(_span(override["first"], override["last"]), base, told[-1])
    rounds: dict[RuleSet, list[str]] = defaultdict(list)
    for each in stage.rounds.all():
        rounds[each.rule_set].append(each.name)
    for own, names in rounds.items():
        if own not in told:
            yield _change(", ".join(names), base, own)


def _span(first: int, last: int) -> str:
    def name(number: int) -> str:
        if number > 0:
            return _("round %d") % number
        return _("the last round") if number == -1 else _("round %d from the end") % -number

    if first == last:
        return _("In %s") % name(first)
    return _("From %(first)s to %(last)s") % {"first": name(first), "last": name(last)}


def _change(where: str, before: RuleSet, after: RuleSet) -> Change:
    old, new = (
        [sentence for section in engine.describe(each) for sentence in section.sentences]
        for each in (before, after)
    )
    return Change(where, [s for s in new if s not in old], [s for s in old if s not in new])
