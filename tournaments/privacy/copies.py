"""Replacing a player's name in the text that it was copied into."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from gameplay.games import store
from gameplay.games.models import Game, LogEntry, Seat
from tournaments.events.entries import free_name, names_taken, with_players
from tournaments.events.models import ENTRY_NAME_LENGTH, Entry, HistoryLine, Tournament
from tournaments.hall.models import Note
from tournaments.matches.models import Adjustment, MatchGame
from tournaments.players.models import Club, ClubLine, Player


@dataclass(frozen=True)
class Redaction:
    """One of a player's names, and what stands in its place."""

    player: Player
    name: str
    alias: str
    # Older lines cannot hold it. Or taking a name and then erasing it would rewrite the log.
    since: datetime | None

    def of(self, text: str, spared: Iterable[str] = ()) -> str:
        """Whole words only, and not inside the `spared` names: "Ann" leaves "Ann Lee" alone."""
        longer = {each for each in spared if self.name in each} - {self.name}
        choices = "|".join(map(re.escape, [*sorted(longer, key=len, reverse=True), self.name]))
        return re.sub(
            rf"(?<!\w)(?:{choices})(?!\w)",
            lambda found: self.alias if found[0] == self.name else found[0],
            text,
        )

    def in_rows(self, rows: QuerySet[Any], column: str, spared: Iterable[str]) -> None:
        most = rows.model._meta.get_field(column).max_length
        holding = rows.filter(**{f"{column}__contains": self.name}).order_by()
        # Many rows can say the same, as an announcement does in each inbox.
        for text in list(holding.values_list(column, flat=True).distinct()):
            rows.filter(**{column: text}).update(**{column: self.of(text, spared)[:most]})

    def in_lines(self, lines: QuerySet[Any], spared: Iterable[str]) -> None:
        self.in_rows(lines.filter(at__gte=self.since) if self.since else lines, "summary", spared)


def redact_tournament(redaction: Redaction, tournament: Tournament) -> None:
    """In a locked tournament. Its standings are then to be counted again."""
    spared = other_names(redaction, tournament.club_id)
    holding = tournament.entries.filter(name__contains=redaction.name)
    for entry in holding.prefetch_related(with_players()):
        name = redaction.of(entry.name, spared)
        if name == entry.name or not _is_named_for(entry, redaction):
            spared.add(entry.name)
            continue
        entry.name = free_name(name[:ENTRY_NAME_LENGTH], names_taken(tournament, but=entry))
        entry.save(update_fields=["name"])
    redaction.in_lines(tournament.history.all(), spared)
    for rows, column in (
        (tournament.waiting.all(), "team_name"),
        (tournament.matches.all(), "note"),
        (Adjustment.objects.filter(stage__tournament=tournament), "reason"),
        (Note.objects.filter(scorecard__match__tournament=tournament), "text"),
    ):
        redaction.in_rows(rows, column, spared)
    played = MatchGame.objects.filter(match__tournament=tournament).values("game")
    for pk, names in Game.objects.filter(pk__in=played).values_list("pk", "side_names"):
        if (shown := [redaction.of(name, spared) for name in names]) != names:
            Game.objects.filter(pk=pk).update(side_names=shown)
            transaction.on_commit(partial(store.forget, pk))


def redact_club(redaction: Redaction, club: Club | None) -> None:
    """Its own log, or with no club the site's."""
    spared = other_names(redaction, club.pk if club else None)
    redaction.in_lines(ClubLine.objects.filter(club=club), spared)


def tournaments_naming(redaction: Redaction, club: Club) -> set[int]:
    """Where the history names the player, who may since have left or been taken out."""
    lines = HistoryLine.objects.filter(tournament__club=club, summary__contains=redaction.name)
    if redaction.since:
        lines = lines.filter(at__gte=redaction.since)
    namesakes = Player.objects.filter(name=redaction.name).exclude(pk=redaction.player.pk)
    lines = lines.exclude(tournament__places__player__in=namesakes)
    return set(lines.values_list("tournament", flat=True))


def redact_games(redaction: Redaction) -> None:
    """Only names and reasons change, so every game folds to the same cards and scores."""
    player = redaction.player
    Seat.objects.filter(player=player).update(name=redaction.alias)
    games = Game.objects.filter(
        Q(pk__in=player.game_seats.values("game"))
        | Q(pk__in=player.handovers.values("match_game__game"))
        | Q(pk__in=MatchGame.objects.filter(match__substitutions__replaced=player).values("game"))
    )
    for pk in games.values_list("pk", flat=True):
        spared = list(Seat.objects.filter(game=pk).values_list("name", flat=True))
        for entry in LogEntry.objects.filter(game=pk).exclude(kind=LogEntry.Kind.MOVE):
            for who in entry.data.get("seats", [entry.data]):
                if _is_theirs(who, redaction):
                    who["name"] = redaction.alias
                    entry.save(update_fields=["data"])
            if redaction.name in entry.data.get("reason", ""):
                entry.data["reason"] = redaction.of(entry.data["reason"], spared)
                entry.save(update_fields=["data"])
        transaction.on_commit(partial(store.forget, pk))


def _is_theirs(who: dict[str, Any], redaction: Redaction) -> bool:
    """A log keeps the id of a player who has since been merged into another."""
    pk = who.get("player_id")
    if pk is None:
        return False
    if pk == redaction.player.pk:
        return True
    return who.get("name") == redaction.name and not Player.objects.filter(pk=pk).exists()


def _is_named_for(entry: Entry, redaction: Redaction) -> bool:
    """An entry can keep the name of a player who has been substituted out of it."""
    if redaction.player in entry.players:
        return True
    has_namesake = any(player.name == redaction.name for player in entry.players)
    return redaction.name in entry.name.split(" & ") and not has_namesake


def other_names(redaction: Redaction, club_id: int | None) -> set[str]:
    people = Player.objects.filter(name__contains=redaction.name).exclude(pk=redaction.player.pk)
    if club_id:
        people = people.filter(memberships__club=club_id)
    events = Tournament.objects.filter(club__pk=club_id or 0, name__contains=redaction.name)
    names = {*people.values_list("name", flat=True), *events.values_list("name", flat=True)}
    return names | {redaction.alias}
