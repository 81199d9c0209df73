"""Entries, standings and matches as spreadsheets."""

from collections.abc import Iterator
from typing import Any
from zoneinfo import ZoneInfo

from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.request import Request

from api.entry_shapes import entries_seen_by
from api.errors import ErrorSerializer
from api.lookups import find_tournament
from api.rounds import StageNumber
from api.routes import Route
from api.standings import asked_standings
from tournaments.events.models import Tournament
from tournaments.events.roster import Person, RosterEntry
from tournaments.events.roster.export import CONTENT_TYPES, Cell, Kind, roster_rows, write_table
from tournaments.formats import TIEBREAKS
from tournaments.matches.cards import MatchCard, match_cards

Rows = list[list[Cell]]
_BATCH = 500


class AcceptAnything(BaseContentNegotiation):
    """The address says what kind of file is wanted. The renderer is only for errors."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class Export(Route):
    content_negotiation_class = AcceptAnything
    subject: str
    query_shapes: tuple[Any, ...] = ()

    def rows(self, tournament: Tournament) -> Rows:
        raise NotImplementedError

    def get(self, request: Request, slug: str, kind: Kind) -> HttpResponse:
        tournament = find_tournament(request, slug)
        name = f"{tournament.slug}-{self.subject}.{kind}"
        return HttpResponse(
            write_table(self.rows(tournament), kind),
            content_type=CONTENT_TYPES[kind],
            headers={"Content-Disposition": f'attachment; filename="{name}"'},
        )


class EntriesExport(Export):
    """The importer reads it back. Emails are filled in only for the club's organizers."""

    subject = "entries"

    def rows(self, tournament: Tournament) -> Rows:
        entries = entries_seen_by(self.request.user, tournament, list(tournament.entries.all()))
        roster = [
            RosterEntry(
                entry["name"],
                tuple(
                    Person(p["name"], p.get("email", ""), bot=p["bot"]) for p in entry["players"]
                ),
                entry["seed"],
            )
            for entry in entries
        ]
        return roster_rows(roster, [entry["status"] for entry in entries])


class StandingsExport(Export):
    """Overall, or of one stage."""

    subject = "standings"
    query_shapes = (StageNumber,)

    def rows(self, tournament: Tournament) -> Rows:
        rows = asked_standings(self, tournament).rows
        figures = ["played", "wins", "draws", "losses", "points", "points_for", "points_against"]
        used = dict.fromkeys(name for row in rows for name in row["tiebreaks"])
        tiebreaks = [name for name in used if name not in figures]
        headings: list[Cell] = ["Rank", "Group", "Team", "Players", "Status", "Stage"]
        headings += [name.replace("_", " ").capitalize() for name in figures]
        headings += [TIEBREAKS[name].label for name in tiebreaks]
        return [headings] + [
            [
                *(row["rank"], row["group"], row["entry"]["name"]),
                *(" & ".join(row["entry"]["players"]), row["entry"]["status"], row["stage"]),
                *(_number(row[name]) for name in figures),
                *(_number(row["tiebreaks"].get(name)) for name in tiebreaks),
            ]
            for row in rows
        ]


class MatchesExport(Export):
    """A score is that of the only game, or else games won. Times are in the event's zone."""

    subject = "matches"

    def rows(self, tournament: Tournament) -> Rows:
        sides = range(1, tournament.rule_set.sides + 1)
        headings: list[Cell] = ["Stage", "Round", "Match", "Title", "Group", "Table", "Time"]
        headings += [f"{column} {side}" for side in sides for column in ("Side", "Score")]
        headings += ["Status", "Outcome", "Winner", "Games"]
        zone = ZoneInfo(tournament.time_zone)
        return [headings, *(_match_row(card, len(sides), zone) for card in _cards(tournament))]


def _cards(tournament: Tournament) -> Iterator[MatchCard]:
    matches = list(tournament.matches.exclude(key=""))
    for start in range(0, len(matches), _BATCH):
        yield from match_cards(matches[start : start + _BATCH])


def _match_row(card: MatchCard, sides: int, zone: ZoneInfo) -> list[Cell]:
    match, result = card.match, card.result
    row: list[Cell] = [match.round.stage.number, match.round.number, match.number, match.title]
    row += [match.group, match.table.number if match.table else None]
    row.append(match.starts_at.astimezone(zone).isoformat() if match.starts_at else None)
    for side in card.sides:
        row += [side.name, side.score]
    row += [None, None] * (sides - len(card.sides))
    if result is None:
        return [*row, match.status, None, None, None]
    winner = card.sides[result.winner].name if isinstance(result.winner, int) else result.winner
    return [*row, match.status, result.outcome, winner, result.score_line]


def _number(value: float | None) -> Cell:
    return int(value) if value is not None and value == int(value) else value


def _route(export: type[Export], kind: Kind) -> Any:
    described = extend_schema(
        operation_id=f"export_{export.subject}_{kind}",
        tags=["exports"],
        summary=f"The {export.subject} as {kind}",
        description=export.__doc__,
        parameters=list(export.query_shapes),
        responses={("200", CONTENT_TYPES[kind]): OpenApiTypes.BINARY, "4XX": ErrorSerializer},
    )
    # The description is kept on the class, so each kind of file needs a class of its own.
    view: Any = extend_schema_view(get=described)(type(export.__name__, (export,), {}))
    return path(
        f"tournaments/<slug:slug>/{export.subject}.{kind}",
        view.as_view(),
        {"kind": kind},
        name=f"{export.subject}-{kind}",
    )


urlpatterns = [
    _route(export, kind)
    for export in (EntriesExport, StandingsExport, MatchesExport)
    for kind in CONTENT_TYPES
]
