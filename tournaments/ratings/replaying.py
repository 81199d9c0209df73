"""Rating a club's performances in order, from the earliest that has changed.

Each performance keeps the rating that it left, so a backlog can begin anywhere. For a new result it
begins at that result, and ends there.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime
from itertools import groupby
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from tournaments.players.clubs import lock_club
from tournaments.players.models import Player
from tournaments.ratings.models import Backlog, Performance, Rating
from tournaments.ratings.performances import Position
from tournaments.ratings.scale import Skill, after_match, points_of
from tournaments.ratings.writing import rate_performances, set_ratings

# Few enough that a move at an online table never waits long for SQLite's one lock.
PERFORMANCES_A_STEP = 2000


class _Part(NamedTuple):
    at: datetime
    sequence: int
    side: int
    seat: int
    came_in: bool
    player: int
    place: int
    id: int


class _Form(NamedTuple):
    skill: Skill = Skill()
    matches: int = 0


def rewind(club_id: int, position: Position) -> None:
    """In a locked club: have it rated again from here."""
    backlog, made = Backlog.objects.get_or_create(club_id=club_id, defaults=position._asdict())
    if not made and position < (backlog.at, backlog.sequence):
        Backlog.objects.filter(club=club_id).update(**position._asdict())


@transaction.atomic
def replay_step(club_id: int) -> bool:
    """True if there is more to rate."""
    lock_club(club_id)
    backlog = Backlog.objects.filter(club=club_id).first()
    if backlog is None:
        return False
    start = Position(backlog.at, backlog.sequence)
    matches, following = _next_matches(club_id, start)
    players = {part.player for parts in matches for part in parts}
    forms = defaultdict(_Form, _last_forms(club_id, players, before=start))
    rated = []
    for parts in matches:
        for part, skill in list(_skills_after(parts, forms)):
            was = forms[part.player]
            forms[part.player] = _Form(skill, was.matches + 1)
            change = points_of(skill.mu) - points_of(was.skill.mu)
            rated.append((*skill, change, was.matches + 1, part.id))
    rate_performances(rated)
    if following is None:
        backlog.delete()
    else:
        Backlog.objects.filter(club=club_id).update(**following._asdict())
        # Until the replay reaches their last match they keep their rating, not one from years ago.
        later = _rated_from(club_id, following).filter(player=OuterRef("pk"))
        done = Player.objects.filter(~Exists(later), pk__in=players).order_by()
        players = set(done.values_list("pk", flat=True))
    _set_forms(club_id, {player: forms[player] for player in players})
    return following is not None


def publish(club_id: int, players: Collection[int]) -> None:
    """Copy each player's last rating, for those whom no replay may reach."""
    forms = _last_forms(club_id, players)
    Rating.objects.filter(club=club_id, player__in=set(players) - forms.keys()).delete()
    _set_forms(club_id, forms)


def _set_forms(club_id: int, forms: dict[int, _Form]) -> None:
    set_ratings([(club_id, player, *form.skill, form.matches) for player, form in forms.items()])


def _rated_from(club_id: int, start: Position) -> QuerySet[Performance]:
    rated = Performance.objects.filter(club=club_id, kind=Performance.Kind.RATED, at__gte=start.at)
    return rated.exclude(at=start.at, sequence__lt=start.sequence)


def _next_matches(club_id: int, start: Position) -> tuple[list[list[_Part]], Position | None]:
    """A step's worth of whole matches, and where the next step begins."""
    rows = _rated_from(club_id, start).order_by("at", "sequence").values_list(*_Part._fields)
    parts = [_Part(*row) for row in rows[:PERFORMANCES_A_STEP]]
    matches = [sorted(match) for _key, match in groupby(parts, lambda part: part.sequence)]
    if len(parts) < PERFORMANCES_A_STEP:
        return matches, None
    cut_short = matches.pop()[0]
    return matches, Position(cut_short.at, cut_short.sequence)


def _last_forms(
    club_id: int, players: Collection[int], before: Position | None = None
) -> dict[int, _Form]:
    theirs = Performance.objects.filter(player=OuterRef("pk"), club=club_id, mu__isnull=False)
    if before:
        earlier = Q(at__lt=before.at) | Q(sequence__lt=before.sequence)
        theirs = theirs.filter(earlier, at__lte=before.at)
    last = Subquery(theirs.order_by("-at", "-sequence").values("pk")[:1])
    found: QuerySet[Any] = Performance.objects.filter(
        pk__in=Player.objects.filter(pk__in=players).annotate(last=last).values("last")
    )
    return {
        player: _Form(Skill(mu, sigma), matches)
        for player, mu, sigma, matches in found.values_list("player", "mu", "sigma", "matches")
    }


def _skills_after(parts: list[_Part], forms: dict[int, _Form]) -> Iterator[tuple[_Part, Skill]]:
    """Those who began are rated together. One who came in is rated as if they had begun."""
    began = [part for part in parts if not part.came_in]
    yield from _rate_table(began, forms).items()
    for late in (part for part in parts if part.came_in):
        others = [part for part in began if (part.side, part.seat) != (late.side, late.seat)]
        yield late, _rate_table(sorted([*others, late]), forms)[late]


def _rate_table(parts: list[_Part], forms: dict[int, _Form]) -> dict[_Part, Skill]:
    sides = [list(side) for _index, side in groupby(parts, lambda part: part.side)]
    skills = [[forms[part.player].skill for part in side] for side in sides]
    if len(sides) > 1:
        skills = after_match(skills, [side[0].place for side in sides])
    return dict(zip(parts, (skill for side in skills for skill in side), strict=True))
