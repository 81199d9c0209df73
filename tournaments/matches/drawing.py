"""Storing what the formats draw, and taking it back. The tournament is already locked."""

import dataclasses
import secrets
from collections.abc import Sequence
from datetime import timedelta

from django.db.models import F, Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments import formats
from tournaments.events.changes import record
from tournaments.events.house_rules import round_rules
from tournaments.events.models import Stage, Tournament
from tournaments.events.plans import plan_of
from tournaments.formats import model
from tournaments.matches.floor import read_floor
from tournaments.matches.models import Match, MatchGame, Result, Round, Side, Starter
from tournaments.matches.online import close_tables
from tournaments.matches.state import StageState, read_stage, source_columns
from tournaments.matches.tables import plan_tables, tables_numbered
from tournaments.players.models import Player


def next_stage(tournament: Tournament, state: StageState) -> Stage | None:
    return tournament.stages.filter(number=state.stage.number + 1).first()


def cut_of(tournament: Tournament, state: StageState, following: Stage) -> list[int] | None:
    """Who goes on, in seed order, or None while the stage is not over."""
    if not formats.is_complete(state.facts):
        return None
    return formats.qualifiers(state.facts, plan_of(tournament, following))


def save_field(stage: Stage, entry_ids: Sequence[int]) -> None:
    stage.starters.all().delete()
    Starter.objects.bulk_create(
        Starter(stage=stage, entry_id=entry_id, seed=seed)
        for seed, entry_id in enumerate(entry_ids, start=1)
    )


def start_stage(
    tournament: Tournament, stage: Stage, entry_ids: Sequence[int], by: Player | None
) -> None:
    save_field(stage, entry_ids)
    # A rest is from one queue, and only a queue has a way back from it.
    tournament.entries.filter(resting=True).update(resting=False)
    stage.started_at = timezone.now()
    if formats.FORMATS[stage.format].has_queue:
        opens_at = max(stage.started_at, tournament.starts_at or stage.started_at)
        minutes = formats.options_of(plan_of(tournament, stage)).model_dump()["minutes"]
        stage.closes_at = opens_at + timedelta(minutes=minutes)
    stage.save()
    facts = {"number": stage.number, "format": stage.label, "count": len(entry_ids)}
    record(tournament, by, _("Began stage %(number)d, %(format)s, with %(count)d entries.") % facts)
    state = read_stage(tournament, stage)
    save_fixtures(tournament, state, formats.draw(state.facts), by)


def save_fixtures(
    tournament: Tournament, state: StageState, fixtures: Sequence[model.Fixture], by: Player | None
) -> None:
    """Store new fixtures as matches. `settle` then says who is in them."""
    if not fixtures:
        return
    fixtures = sorted(fixtures, key=lambda fixture: (fixture.round, fixture.position))
    drawn = dataclasses.replace(state.facts, fixtures=(*state.facts.fixtures, *fixtures))
    rounds = _rounds(tournament, state, drawn, {fixture.round for fixture in fixtures})
    titles, labels = formats.fixture_titles(drawn), formats.source_labels(drawn)
    planned = plan_tables(state, fixtures, read_floor(tournament))
    tables = tables_numbered(tournament, set(planned.values()))
    so_far = Match.objects.filter(round__stage=state.stage).aggregate(last=Max("number"))["last"]
    starts_later = tournament.starts_at and tournament.starts_at > timezone.now()
    matches = Match.objects.bulk_create(
        Match(
            tournament=tournament,
            round=rounds[fixture.round],
            key=fixture.key,
            number=number,
            title=titles[fixture.key],
            position=fixture.position,
            group=fixture.group,
            bracket=fixture.bracket or "",
            playoff=fixture.playoff,
            note=fixture.note,
            bye=dataclasses.asdict(fixture.bye) if fixture.bye else None,
            table=tables[planned[fixture.key]] if fixture.key in planned else None,
            starts_at=state.stage.time_of(fixture.round)
            or (tournament.starts_at if starts_later and fixture.round == 1 else None),
        )
        for number, fixture in enumerate(fixtures, start=(so_far or 0) + 1)
    )
    Side.objects.bulk_create(
        Side(match=match, index=index, label=labels[source], **source_columns(source))
        for match, fixture in zip(matches, fixtures, strict=True)
        for index, source in enumerate(fixture.sources)
    )
    what = rounds[fixtures[0].round].name if len(rounds) == 1 else _("%d rounds") % len(rounds)
    notes = [fixture.note for fixture in fixtures if fixture.note]
    record(tournament, by, " ".join([_("Drew %s.") % what, *notes]))


def void_matches(match_ids: Sequence[int]) -> None:
    """Strike out what was played in these matches, so that they can be played afresh."""
    Match.objects.filter(pk__in=match_ids).update(
        pinned=False, onward_places=None, live=None, sitting=F("sitting") + 1
    )
    # A bracket's tables are handed out as its matches are called.
    Match.objects.filter(pk__in=match_ids).exclude(bracket="").update(table=None)
    close_tables(match_ids)
    MatchGame.objects.filter(match__in=match_ids).update(state=MatchGame.State.DROPPED)
    standing = (Result.Status.CONFIRMED, *Result.PENDING)
    results = Result.objects.filter(match__in=match_ids, status__in=standing)
    results.update(status=Result.Status.VOIDED)


def take_back(matches: QuerySet[Match]) -> None:
    """Remove matches from the draw. One that ever had a result stays, void, as its history."""
    ids = list(matches.values_list("pk", flat=True))
    stages = list(Stage.objects.filter(rounds__matches__in=ids).distinct())
    void_matches(ids)
    Match.objects.filter(pk__in=ids, results=None).delete()
    Match.objects.filter(pk__in=ids).update(
        key="",
        number=None,
        status=Match.Status.VOID,
        called=False,
        table=None,
        walkover=None,
        place_in_line=None,
    )
    Round.objects.filter(stage__in=stages, matches=None).delete()


def take_back_stage(stage: Stage) -> None:
    take_back(Match.objects.filter(round__stage=stage))
    stage.starters.all().delete()
    stage.started_at, stage.closes_at, stage.closed = None, None, False
    stage.save()


def carry_withdrawals_back(tournament: Tournament) -> None:
    """Whoever left in a stage that has been taken back has left the one now being played."""
    current = tournament.stages.exclude(started_at=None).count() or 1
    tournament.entries.filter(withdrawn_in__gt=current).update(withdrawn_in=current, annulled=False)


def _rounds(
    tournament: Tournament, state: StageState, drawn: model.Stage, numbers: set[int]
) -> dict[int, Round]:
    stage, names = state.stage, formats.round_names(drawn)
    in_use = {fixture.round for fixture in state.facts.fixtures}
    last = _planned_rounds(state, drawn) if stage.round_rules else 0
    Round.objects.bulk_create(
        [
            Round(
                stage=stage,
                number=number,
                name=names[number],
                rules=round_rules(tournament, stage, number, last).to_json(),
                deal_seed=secrets.token_bytes(32) if state.format.same_deals else None,
            )
            for number in sorted(numbers - in_use)
        ],
        update_conflicts=True,
        unique_fields=["stage", "number"],
        update_fields=["name", "rules", "deal_seed"],
    )
    return {each.number: each for each in stage.rounds.filter(number__in=numbers)}


def _planned_rounds(state: StageState, drawn: model.Stage) -> int:
    """The number of the stage's last round. A replayed grand final counts with the first."""
    if state.format.drawn_whole:
        finals = [f.round for f in drawn.fixtures if f.bracket is model.Bracket.FINAL]
        return min(finals, default=max(f.round for f in drawn.fixtures if not f.playoff))
    try:
        return formats.estimate([drawn.plan], len(drawn.entrants))[0].rounds
    except formats.PlanError:
        # Withdrawals before a cut can leave a field too small for the plan.
        return max(fixture.round for fixture in drawn.fixtures)
