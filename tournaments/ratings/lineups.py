"""Who really played in some matches, and how each match began."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import QuerySet

from gameplay.games.models import Game
from gameplay.games.records import history
from tournaments.matches.models import Appearance, Handover, Match, MatchGame, Side, Substitution

SeatKey = tuple[int, int]


@dataclass(slots=True)
class Lineup:
    # By side and seat within it: who began, then whoever took over. A bot is None.
    seats: dict[SeatKey, list[int | None]] = field(default_factory=dict)
    # Cards were dealt online, or a scorecard was kept.
    begun: bool = False
    # Seats whose people had not come, so that a bot had them at the first deal.
    no_shows: set[SeatKey] = field(default_factory=set)
    has_stand_ins: bool = False

    @property
    def began_with_people(self) -> bool:
        people = all(holders[0] is not None for holders in self.seats.values())
        return people and not self.no_shows and not self.has_stand_ins


def kept_handovers() -> QuerySet[Handover]:
    return Handover.objects.exclude(match_game__state=MatchGame.State.DROPPED)


def read_lineups(match_ids: Collection[int], voided: Mapping[int, datetime]) -> dict[int, Lineup]:
    """`voided` has the time of a match's last voided result. Older games are not this match's."""
    lineups: dict[int, Lineup] = defaultdict(Lineup)
    bots = set()
    appearances = Appearance.objects.filter(side__match__in=match_ids).order_by()
    for match, side, seat, player, bot in appearances.values_list(
        "side__match", "side__index", "position", "player", "player__bot_level"
    ):
        lineups[match].seats[side, seat] = [player]
        if bot:
            bots.add(player)
    bots |= _add_those_who_left(lineups, match_ids)
    for lineup in lineups.values():
        for holders in lineup.seats.values():
            holders[:] = [None if player in bots else player for player in holders]

    short = Side.objects.filter(match__in=match_ids, bots__gt=0).order_by()
    for match in short.values_list("match", flat=True):
        lineups[match].has_stand_ins = True
    scored = Match.objects.filter(pk__in=match_ids, live__isnull=False).order_by()
    for match in scored.values_list("pk", flat=True):
        lineups[match].begun = True
    for match, game in _first_games(match_ids, voided).items():
        # With a bot entered, nothing in the log could make it a rated match.
        if lineups[match].began_with_people:
            _note_first_deal(lineups[match], game)
        else:
            lineups[match].begun = game.hand_number > 0
    return lineups


def _add_those_who_left(lineups: dict[int, Lineup], match_ids: Collection[int]) -> set[int]:
    """Gives the bots among them."""
    bots = set()
    handovers = kept_handovers().filter(side__match__in=match_ids)
    for each in handovers.select_related("side", "player").order_by("-id"):
        match = each.side.match_id
        seats = [h for key, h in lineups[match].seats.items() if key[0] == each.side.index]
        theirs = [holders for holders in seats if holders[0] == each.successor_id]
        if not theirs:
            # The successor never sat and was replaced in turn, which leaves no handover.
            last = Substitution.objects.filter(match=match).values_list("player", flat=True)
            theirs = [holders for holders in seats if holders[-1] in set(last)] or seats
        for holders in theirs[:1]:
            holders.insert(0, each.player_id)
        if each.player.is_bot:
            bots.add(each.player_id)
    return bots


def _first_games(match_ids: Collection[int], voided: Mapping[int, datetime]) -> dict[int, Game]:
    """The first game that counted, or else the last, which a director's result cut short."""
    games: dict[int, Game] = {}
    counted = set()
    for link in MatchGame.objects.filter(match__in=match_ids).select_related("game"):
        match = link.match_id
        if match in counted or (match in voided and link.game.created_at < voided[match]):
            continue
        games[match] = link.game
        if link.state == MatchGame.State.COUNTED:
            counted.add(match)
    return games


def _note_first_deal(lineup: Lineup, game: Game) -> None:
    dealt = next((after for _before, _entry, after in history(game) if after.state), None)
    if dealt is None:
        return
    lineup.begun = True
    for side, seats in enumerate(dealt.setup.rules.side_seats):
        lineup.no_shows |= {(side, n) for n, seat in enumerate(seats) if dealt.seats[seat].bot}
