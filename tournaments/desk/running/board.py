"""The tables in play, and the matches that need an organizer."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When
from django.utils import timezone

from gameplay.games import store
from gameplay.games.models import Game, LogEntry, Seat
from gameplay.games.selectors import last_seqs
from tournaments.desk.running.result_form import sides_seen
from tournaments.desk.unseated import sitting_out
from tournaments.events.models import Entry, Tournament
from tournaments.hall.clock import Reading, late_matches
from tournaments.matches.cards import MatchCard, match_cards
from tournaments.matches.models import Match, MatchGame, SideEntry
from tournaments.matches.online.tables import open_games
from tournaments.players.name_keys import sort_key

_REPORTS = (Match.Status.REPORTED, Match.Status.DISPUTED)


@dataclass(frozen=True)
class TableRow:
    card: MatchCard
    # At an online table: who has not sat, and whose seat a bot is keeping.
    absent: list[str]
    stood_in_for: list[str]
    paused: bool
    clock: Reading | None
    takes_scores: bool
    late: bool

    @property
    def sides_seen(self) -> str:
        return sides_seen(self.card)


def searched(tournament: Tournament, matches: QuerySet[Match], text: str) -> QuerySet[Match]:
    """A number means a table. Anything else is part of a team's or a player's name."""
    if not text:
        return matches
    named = Q(entry__name__icontains=text) | Q(entry__places__player__name__icontains=text)
    if text.isdecimal():
        named = Q(side__match__table__number=int(text)) | Q(entry__name=text)
    found = SideEntry.objects.filter(named, entry__tournament=tournament)
    return matches.filter(pk__in=found.values("side__match"))


def called_matches(tournament: Tournament, search: str) -> QuerySet[Match]:
    return searched(tournament, tournament.matches.filter(called=True), search).order_by(
        "table__number"
    )


def table_rows(tournament: Tournament, matches: list[Match]) -> list[TableRow]:
    cards = match_cards(matches)
    late = set() if tournament.is_online else late_matches(tournament)
    absent: dict[UUID | None, list[str]] = defaultdict(list)
    stood_in_for: dict[UUID | None, list[str]] = defaultdict(list)
    games: list[Game] = []
    if tournament.is_online:
        for seats, names in ((empty_seats, absent), (_seats_kept_by_bots, stood_in_for)):
            here = seats(tournament).filter(game__match_game__match__in=matches)
            for game_id, name in here.values_list("game_id", "name"):
                names[game_id].append(name)
        games = [link.game for link in open_games(tournament).filter(match__in=matches)]
    paused, clocks = {game.pk for game in games if game.paused}, _time_limits(games)
    game_ids = [card.open_game.id if card.open_game else None for card in cards]
    return [
        TableRow(
            card,
            absent[game_id],
            stood_in_for[game_id],
            paused=game_id in paused,
            clock=clocks.get(game_id),
            takes_scores=not tournament.is_online and card.match.round.stage.best_of == 1,
            late=card.id in late,
        )
        for card, game_id in zip(cards, game_ids, strict=True)
    ]


def _time_limits(games: list[Game]) -> dict[UUID | None, Reading]:
    timed = [game.pk for game in games if game.rules["ending"].get("max_minutes")]
    readings: dict[UUID | None, Reading] = {}
    for pk, seq in last_seqs(timed).items():
        snapshot = store.load(pk, reaching=seq)
        if snapshot.state is None:
            continue
        now = snapshot.pause.since if snapshot.pause else timezone.now()
        # A game forgets its limit once that has passed.
        ends_at = snapshot.time_limit or now
        left = max(0.0, (ends_at - now).total_seconds())
        readings[pk] = Reading(left, bool(snapshot.pause), None if snapshot.pause else ends_at)
    return readings


def _seats_kept_by_bots(tournament: Tournament) -> QuerySet[Seat]:
    return Seat.objects.filter(has_stand_in=True, game__match_game__in=open_games(tournament))


def resting(tournament: Tournament) -> list[str]:
    """Those who have a bye, a win by forfeit or a turn to sit out in a round being played."""
    due = tournament.matches.filter(Q(called=True) | Q(place_in_line__isnull=False))
    passed = SideEntry.objects.filter(
        side__match__round__in=due.values("round"),
        side__match__walkover__isnull=False,
        entry__status=Entry.Status.ACTIVE,
    ).exclude(side__match__key="")
    busy = SideEntry.objects.filter(side__match__in=due).values("entry")
    names = passed.exclude(entry__in=busy).values_list("entry__name", flat=True)
    return sorted({*names, *(entry.name for entry in sitting_out(list(due)))}, key=sort_key)


def empty_seats(tournament: Tournament) -> QuerySet[Seat]:
    """The seats at open tables whose players have not sat, and for which no bot stands in."""
    taken = LogEntry.objects.filter(
        game=OuterRef("game"),
        seat=OuterRef("index"),
        kind__in=(LogEntry.Kind.SAT, LogEntry.Kind.STAND_IN),
    )
    return Seat.objects.filter(
        ~Exists(taken),
        bot_level="",
        game__status=Game.Status.WAITING,
        game__match_game__state=MatchGame.State.OPEN,
        game__match_game__match__tournament=tournament,
    )


def needing_attention(tournament: Tournament) -> QuerySet[Match]:
    """Disputes, then reports, then pairings with a remark that can still be changed."""
    remarked = Q(status=Match.Status.READY) & ~Q(note="")
    urgency = Case(When(status=_REPORTS[1], then=0), When(status=_REPORTS[0], then=1), default=2)
    return tournament.matches.filter(Q(status__in=_REPORTS) | remarked).order_by(urgency, "id")


def fingerprint(tournament: Tournament) -> str:
    """Changes whenever the desk would. Online games move without the tournament's revision."""
    facts: list[object] = [tournament.revision]
    if tournament.is_online:
        games = MatchGame.objects.filter(match__tournament=tournament, state=MatchGame.State.OPEN)
        facts += games.values_list("game__status", "game__hand_number", "game__scores")
        facts.append(empty_seats(tournament).count())
        facts.append(sorted(_seats_kept_by_bots(tournament).values_list("pk", flat=True)))
    else:
        facts.append(sorted(late_matches(tournament)))
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
