"""What a result would change, found by making the change and taking it back."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import transaction

from tournaments import formats
from tournaments.events.models import Tournament
from tournaments.matches import drawing
from tournaments.matches.cards import MatchCard, match_cards
from tournaments.matches.models import Match
from tournaments.matches.state import read_stages


@dataclass(frozen=True)
class RankChange:
    entry: int
    name: str
    before: int | None
    after: int | None


@dataclass(frozen=True)
class SideChange:
    """A later match as it is, and as it would be. With no `after` it leaves the draw."""

    before: MatchCard
    after: MatchCard | None


@dataclass
class Preview:
    match: MatchCard | None = None
    # Ranks in the match's own stage.
    ranks: list[RankChange] = field(default_factory=list)
    now_advancing: list[str] = field(default_factory=list)
    no_longer_advancing: list[str] = field(default_factory=list)
    champion_before: str | None = None
    champion_after: str | None = None
    later_matches: list[SideChange] = field(default_factory=list)
    # The ids of those later matches that have begun, for which the organizer must choose.
    affected: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class _Picture:
    ranks: dict[int, int]
    advancing: set[int]
    champion: int | None
    sides: dict[int, tuple[tuple[int, ...] | None, ...]]


@contextmanager
def previewing(tournament: Tournament, match: Match) -> Iterator[Preview]:
    """Whatever the block does to the locked tournament is described, and then undone."""
    preview, number = Preview(), match.round.stage.number
    before = _picture(tournament, number)
    with transaction.atomic():
        yield preview
        tournament.refresh_from_db()
        after = _picture(tournament, number)
        moved = [pk for pk, sides in before.sides.items() if after.sides.get(pk) != sides]
        moved += preview.affected
        shown = Match.objects.filter(pk__in=[*moved, match.pk]).exclude(key="")
        would_be = {card.id: card for card in match_cards(shown)}
        transaction.set_rollback(True)

    names = dict(tournament.entries.values_list("pk", "name"))
    preview.match = would_be[match.pk]
    preview.ranks = [
        RankChange(entry, names[entry], before.ranks.get(entry), rank)
        for entry, rank in after.ranks.items()
        if before.ranks.get(entry) != rank
    ]
    preview.now_advancing = sorted(names[e] for e in after.advancing - before.advancing)
    preview.no_longer_advancing = sorted(names[e] for e in before.advancing - after.advancing)
    preview.champion_before = names.get(before.champion or 0)
    preview.champion_after = names.get(after.champion or 0)
    preview.later_matches = [
        SideChange(card, would_be.get(card.id))
        for card in match_cards(Match.objects.filter(pk__in=moved))
    ]


def _picture(tournament: Tournament, stage_number: int) -> _Picture:
    states = read_stages(tournament, stage_number)
    if not states:
        return _Picture({}, set(), None, {})
    own, following = states[0], drawing.next_stage(tournament, states[0])
    if len(states) > 1:
        advancing = states[1].field_ids
    else:
        advancing = (following and drawing.cut_of(tournament, own, following)) or []
    finished = tournament.status == Tournament.Status.FINISHED
    return _Picture(
        ranks={row.entry: row.rank for row in formats.rank(own.facts, explain=False)},
        advancing=set(advancing),
        champion=formats.champion([state.facts for state in states]) if finished else None,
        sides={
            state.matches[key].id: lineup.sides
            for state in states
            for key, lineup in state.lineups.items()
        },
    )
