"""Matches as the pages, the desk and the API show them, in a fixed number of queries."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Prefetch, QuerySet, prefetch_related_objects
from django.utils.translation import gettext as _

from gameplay.games.models import Game
from tournaments.events.models import Place
from tournaments.formats.model import OutcomeKind
from tournaments.matches.appearances import expected_players
from tournaments.matches.models import Appearance, Match, MatchGame, Result, Round, Side, SideEntry
from tournaments.players.models import Player


def score_line(games: Iterable[Mapping[str, Any]]) -> str:
    """In the order of the sides. A dash before a minus sign would be hard to read."""
    lines = [game["scores"] for game in games if game.get("scores")]
    between = _(" to ") if any(score < 0 for scores in lines for score in scores) else "–"
    return ", ".join(between.join(map(str, scores)) for scores in lines)


@dataclass(frozen=True, slots=True)
class ResultCard:
    """A bye, or a forfeit by withdrawal, is entered by nobody and has version 0."""

    version: int
    outcome: str
    places: list[int]
    forfeits: list[int]
    # Each has `places`, and where they are known `scores`, `sets` and `bags`.
    games: list[dict[str, Any]]
    side_names: list[str]
    reporting_side: int | None = None

    def without_figures(self) -> "ResultCard":
        """As others see it while a duplicate round is in play. A forfeit tells nothing of cards."""
        return replace(self, places=[], games=[]) if self.outcome == OutcomeKind.PLAYED else self

    @property
    def winner(self) -> int | str | None:
        """A side's index, "draw", or None when every side forfeited or it is closed."""
        firsts = [side for side, place in enumerate(self.places) if place == 1]
        return "draw" if len(firsts) > 1 else next(iter(firsts), None)

    @property
    def score_line(self) -> str:
        return score_line(self.games)

    def __str__(self) -> str:
        signed = any(score < 0 for game in self.games for score in game.get("scores") or ())
        return self.worded(spoken=signed)

    def worded(self, *, spoken: bool) -> str:
        """The winner's score comes first. `spoken` has "to" between scores, for the dash."""
        if self.outcome == OutcomeKind.BYE:
            return _("bye")
        if self.outcome == OutcomeKind.FORFEIT:
            return _("%s forfeited") % " & ".join(self.side_names[side] for side in self.forfeits)
        if not self.places:
            return _("played, with scores closed until the round ends")
        winner = self.winner
        verdict = _("%s won") % self.side_names[winner] if isinstance(winner, int) else _("drawn")
        parts, between = [verdict], _(" to ") if spoken else "–"
        for scores in (list(game["scores"]) for game in self.games if game.get("scores")):
            if isinstance(winner, int):
                scores.insert(0, scores.pop(winner))
            parts.append(between.join(str(score).replace("-", "−") for score in scores))
        return ", ".join(parts)


@dataclass(frozen=True, slots=True)
class SideCard:
    index: int
    entries: list[int]
    # The entries' names, or where the side will come from while it is not `known`.
    name: str
    known: bool
    players: list[Player]
    seeds: list[int]
    # The key of the match that feeds this side, and the place taken there.
    from_match: str
    from_place: int | None
    place: int | None
    forfeited: bool
    # The score of a single game, or games won. Live while a game is in play.
    score: int | None


@dataclass(frozen=True, slots=True)
class GameCard:
    id: UUID
    status: str
    hand_number: int
    scores: list[int]


@dataclass(frozen=True, slots=True)
class MatchCard:
    """`match` has its `round`, that round's `stage`, and its `table` loaded."""

    match: Match
    sides: list[SideCard]
    result: ResultCard | None
    # A result that is waiting to be confirmed.
    report: ResultCard | None
    games: list[GameCard]
    # True while a duplicate round is in play, when its games are closed to other tables.
    sealed: bool
    # It is sealed and the viewer is not at this table, so it has no scores and no places.
    closed: bool

    @property
    def id(self) -> int:
        return self.match.pk

    @property
    def starts_at(self) -> datetime | None:
        return self.match.starts_at

    @property
    def open_game(self) -> GameCard | None:
        return next((game for game in self.games if game.status in Game.OPEN), None)

    @property
    def hand_number(self) -> int | None:
        """The hand being played, online or on a scorecard."""
        if game := self.open_game:
            return game.hand_number
        live = self.match.live if self.match.status == Match.Status.PLAYING else None
        return live["hand"] if live else None

    @property
    def is_bye(self) -> bool:
        return self.result is not None and self.result.outcome == OutcomeKind.BYE

    @property
    def versus(self) -> str:
        return _(" v ").join(side.name for side in self.sides)

    def __str__(self) -> str:
        return f"{self.match} ({self.versus})"


def match_card(match_id: int) -> MatchCard:
    return match_cards(Match.objects.filter(pk=match_id))[0]


def match_cards(
    matches: QuerySet[Match] | Iterable[Match], viewer: Player | None = None
) -> list[MatchCard]:
    """In a sealed round, only a `viewer` who played at a table is given its result."""
    rows = list(matches)
    standing = Result.objects.filter(status__in=(Result.Status.CONFIRMED, *Result.PENDING))
    games = MatchGame.objects.exclude(state=MatchGame.State.DROPPED).select_related("game")
    prefetch_related_objects(
        rows,
        Prefetch("round", Round.objects.select_related("stage").defer("rules")),
        "table",
        # Joined, because SQLite refuses to prefetch a foreign key for a thousand rows.
        Prefetch("sides__members", SideEntry.objects.select_related("entry")),
        Prefetch("sides__members__entry__places", Place.objects.select_related("player")),
        "substitutions__player",
        Prefetch("sides__appearances", Appearance.objects.select_related("player")),
        Prefetch("results", standing.defer("sheets"), "standing_results"),
        Prefetch("games", games.defer("game__rules", "game__seed"), "kept_games"),
    )
    sealed = sealed_rounds({match.round_id for match in rows if match.round.deal_seed})
    return [_card(match, match.round_id in sealed, viewer) for match in rows]


def sealed_rounds(round_ids: Iterable[int]) -> set[int]:
    """Of these rounds, the duplicate ones that some table has still to finish."""
    unfinished = Match.objects.filter(
        round__in=round_ids,
        round__deal_seed__isnull=False,
        status__in=(Match.Status.WAITING, *Match.OPEN),
    )
    return set(unfinished.order_by().values_list("round_id", flat=True))


def _card(match: Any, sealed: bool, viewer: Player | None) -> MatchCard:
    sides: list[Side] = list(match.sides.all())
    walkover = match.walkover
    if walkover and walkover["outcome"] == OutcomeKind.BYE:
        sides = [side for side in sides if side.members.all()]
        walkover = {**walkover, "places": [1] * len(sides)}
    names = [_side_name(side) for side in sides]
    result = ResultCard(version=0, side_names=names, **walkover) if walkover else None
    report = None
    for stored in match.standing_results:
        if stored.status == Result.Status.CONFIRMED:
            result = _result_card(stored, names)
        elif match.status in Match.OPEN:
            report = _result_card(stored, names)
    players = [
        [each.player for each in side.appearances.all()] or expected_players(match, side)
        for side in sides
    ]
    closed = sealed and not any(viewer in on_side for on_side in players)
    if closed and result:
        result = result.without_figures()
    games = [
        GameCard(game.pk, game.status, game.hand_number, [] if sealed else game.scores)
        for game in (link.game for link in match.kept_games)
    ]
    scores = _scores(result, games)
    if match.live and match.status == Match.Status.PLAYING:
        scores = match.live["scores"]
    cards = [
        SideCard(
            index=index,
            entries=[member.entry_id for member in side.members.all()],
            name=names[index],
            known=side.known,
            players=players[index],
            seeds=side.seeds,
            from_match=side.from_match,
            from_place=side.from_place,
            place=result.places[index] if result and result.places else None,
            forfeited=result is not None and index in result.forfeits,
            score=scores[index] if scores else None,
        )
        for index, side in enumerate(sides)
    ]
    return MatchCard(match, cards, result, report, games, sealed, closed)


def _side_name(side: Side) -> str:
    if not side.known:
        return side.label
    names = [member.entry.name for member in side.members.all()]
    if side.bots:
        names.append(_("Stand-in"))
    return " & ".join(names) or _("Bye")


def _result_card(result: Result, names: list[str]) -> ResultCard:
    return ResultCard(
        result.version,
        result.outcome,
        result.places,
        result.forfeits,
        [{name: game[name] for name in game if name != "deals"} for game in result.games],
        names,
        result.reporting_side,
    )


def _scores(result: ResultCard | None, games: list[GameCard]) -> list[int] | None:
    if result is None:
        return games[-1].scores if games and games[-1].status != Game.Status.WAITING else None
    if len(result.games) < 2:
        return result.games[0].get("scores") if result.games else None
    wins = [game["places"] for game in result.games if game["places"].count(1) == 1]
    return [sum(places[side] == 1 for places in wins) for side in range(len(result.places))]
