"""What a player may say, where and when."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from uuid import UUID

from django.utils.translation import gettext as _

from gameplay.games.models import Game, Seat
from gameplay.refusals import Forbidden
from tournaments.community.joining import belongs_to
from tournaments.community.models import ChatRoom
from tournaments.players.clubs import organizes
from tournaments.players.models import Club, Player
from tournaments.players.sanctions import gravest_sanction, refusal_for


class MaySay(StrEnum):
    ANYTHING = "anything"
    PHRASES = "phrases"
    NOTHING = "nothing"


@dataclass(frozen=True, slots=True)
class Voice:
    may_say: MaySay = MaySay.ANYTHING
    # Why it is less than anything: a code, and a sentence for the player.
    code: str = ""
    why: str = ""
    until: datetime | None = None

    def require(self, *, free_text: bool) -> None:
        if self.may_say is MaySay.NOTHING or (free_text and self.may_say is MaySay.PHRASES):
            raise Forbidden(self.why, code=self.code)


def voice_in(room: ChatRoom, player: Player) -> Voice:
    if room.game_id is None:
        assert room.club is not None
        return voice_in_club(room.club, player)
    if not Seat.objects.filter(game=room.game_id, player=player).exists():
        if _directs(player, room):
            return Voice()
        return Voice(MaySay.NOTHING, "spectator", _("Only the players can talk at a table."))
    if sanctioned := _under_sanction(player, room.club):
        return sanctioned
    match_game = _match_in_play(player)
    if match_game is None:
        return Voice()
    if match_game == room.game_id:
        return _phrases_only()
    # Partners could open a table of their own, and signal there unseen.
    return Voice(MaySay.NOTHING, "in_a_match", _("You can talk here once your match is over."))


def voice_in_club(club: Club, player: Player) -> Voice:
    if sanctioned := _under_sanction(player, club):
        return sanctioned
    if not belongs_to(player, club):
        return Voice(MaySay.NOTHING, "not_a_member", _("Join the club to write here."))
    return _phrases_only() if _match_in_play(player) else Voice()


def _directs(player: Player, room: ChatRoom) -> bool:
    """A director answers a call at a match's table, unless they are in a match themselves."""
    if room.club_id is None or room.game is None or room.game.kind != Game.Kind.MATCH:
        return False
    return organizes(player, room.club_id) and _match_in_play(player) is None


def _under_sanction(player: Player, club: Club | None) -> Voice | None:
    sanction = gravest_sanction(player, club)
    if sanction is None:
        return None
    refusal = refusal_for(sanction)
    return Voice(MaySay.NOTHING, refusal.code, refusal.detail, sanction.until)


def _phrases_only() -> Voice:
    return Voice(
        MaySay.PHRASES, "phrases_only", _("Only stock phrases while your match is in play.")
    )


def _match_in_play(player: Player) -> UUID | None:
    in_play = (Game.Status.PLAYING, Game.Status.PAUSED)
    seats = player.game_seats.filter(game__kind=Game.Kind.MATCH, game__status__in=in_play)
    return seats.values_list("game_id", flat=True).first()
