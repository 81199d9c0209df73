"""What is to be done about the people missing from open tables, and when.

Nothing is scheduled. The steps follow from who is away at this moment, so the sweep, the waiting
room and the desk agree on them, and a player who sits down cancels them by doing so.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from uuid import UUID

from django.db.models import F, QuerySet
from django.utils import timezone

from gameplay.games.absence import AbsentSeat, absent_seats
from gameplay.games.models import Game, Seat
from tournaments.formats import FORMATS
from tournaments.matches.models import MatchGame, OnlineSettings, SeatOffer

NoShow = OnlineSettings.NoShow


class Measure(StrEnum):
    OFFER = "offer"
    BOT = "bot"
    FORFEIT = "forfeit"


@dataclass(frozen=True, slots=True)
class Step:
    at: datetime
    measure: Measure
    side: int
    # None for a forfeit, which is the whole side's.
    seat: Seat | None = None


@dataclass(frozen=True, slots=True)
class ShortTable:
    """An open game that someone is away from."""

    link: MatchGame
    terms: OnlineSettings
    # Whether the draw, and not the players, chose the partners.
    drawn_partners: bool
    people: dict[int, Seat]
    absent: list[AbsentSeat]
    # For each seat that has been offered, the player who had it then.
    offered: dict[int, int]

    @property
    def someone_has_sat(self) -> bool:
        return any(seat.has_sat for seat in self.people.values())

    def steps(self, *, if_someone_sits: bool = False) -> list[Step]:
        """Soonest first. Those that a side's forfeit would overtake are left out."""
        steps = []
        for side in sorted({seat.side for seat in self.absent}):
            own = self._steps_of(side, if_someone_sits or self.someone_has_sat)
            for step in sorted(own, key=lambda step: step.at):
                steps.append(step)
                if step.measure is Measure.FORFEIT:
                    break
        return sorted(steps, key=lambda step: step.at)

    def steps_due(self) -> list[Step]:
        now = timezone.now()
        return [step for step in self.steps() if step.at <= now]

    def _steps_of(self, side: int, attended: bool) -> Iterator[Step]:
        away = [seat for seat in self.absent if seat.side == side]
        all_away = len(away) == sum(seat.side == side for seat in self.people.values())
        excused = any(seat.player_id in self.link.excused for seat in away)
        if all_away and not excused:
            yield Step(self._out_of_time_at(away), Measure.FORFEIT, side)
        if self.link.game.status != Game.Status.WAITING:
            return
        strict = self.terms.no_show == NoShow.FORFEIT and not excused
        # With nobody at the table, bots would finish in seconds and leave latecomers no game.
        worth_starting = excused or attended
        for seat in (seat for seat in away if not seat.has_stand_in):
            due, row = seat.since + self._grace, self.people[seat.seat]
            if strict and (all_away or not self.drawn_partners):
                yield Step(due, Measure.FORFEIT, side)
            elif self.terms.no_show == NoShow.SUBSTITUTE and seat.seat not in self.offered:
                yield Step(due, Measure.OFFER, side, row)
            elif worth_starting:
                on_offer = self.offered.get(seat.seat) == seat.player_id
                yield Step(due + self._grace if on_offer else due, Measure.BOT, side, row)

    def _out_of_time_at(self, away: list[AbsentSeat]) -> datetime:
        """For a side that has not come, the allowance starts when a bot could take over."""
        graces = 2 if self.terms.no_show == NoShow.SUBSTITUTE else 1
        waited = self._grace * (0 if any(seat.has_sat for seat in away) else graces)
        allowed = timedelta(minutes=self.terms.absence_minutes)
        return max(seat.since for seat in away) + waited + allowed

    @property
    def _grace(self) -> timedelta:
        return timedelta(minutes=self.terms.grace_minutes)


def short_tables(links: QuerySet[MatchGame]) -> list[ShortTable]:
    """Those of these games that someone is away from, unless paused. A fixed number of queries."""
    links = links.filter(state=MatchGame.State.OPEN)
    absent: dict[UUID, list[AbsentSeat]] = defaultdict(list)
    for away in absent_seats(Game.objects.filter(match_game__in=links)):
        absent[away.game_id].append(away)
    if not absent:
        return []
    people: dict[UUID, dict[int, Seat]] = defaultdict(dict)
    for seat in Seat.objects.filter(game__in=absent, bot_level=""):
        people[seat.game_id][seat.index] = seat
    offered: dict[int, dict[int, int]] = defaultdict(dict)
    for offer in SeatOffer.objects.filter(match_game__game__in=absent):
        offered[offer.match_game_id][offer.seat] = offer.absent_id
    rows = list(
        links.filter(game__in=absent)
        .select_related("game", "match")
        .defer("game__rules", "game__seed")
        .annotate(stage_format=F("match__round__stage__format"))
    )
    events = {link.match.tournament_id for link in rows}
    terms = {pk: OnlineSettings(tournament_id=pk) for pk in events}
    terms |= {
        each.tournament_id: each for each in OnlineSettings.objects.filter(tournament__in=events)
    }
    return [
        ShortTable(
            link,
            terms[link.match.tournament_id],
            FORMATS[link.stage_format].individuals,
            people[link.game_id],
            # A seat can pass to a bot between two of these queries.
            [away for away in absent[link.game_id] if away.seat in people[link.game_id]],
            offered[link.pk],
        )
        for link in rows
    ]
