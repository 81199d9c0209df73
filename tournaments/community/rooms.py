"""Finding a chat, and reading it. A room is for signed-in people who may see its club or game."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from gameplay.games.models import Game, Seat
from gameplay.refusals import Invalid, NotFound
from tournaments.community import presence
from tournaments.community.models import Answer, ChatRoom, ClubTable, Message, Wanted
from tournaments.matches.models import MatchGame
from tournaments.matches.watching import game_access
from tournaments.players.models import Club, Player

LINES_SHOWN = 100


class Person(NamedTuple):
    id: int
    name: str


@dataclass(frozen=True, slots=True)
class Line:
    id: int
    author: Person
    text: str
    at: datetime

    @classmethod
    def of(cls, message: Message) -> "Line":
        author = Person(message.author_id, message.author.name)
        return cls(message.pk, author, message.words, message.at)


@dataclass(frozen=True, slots=True)
class Scene:
    """What a room holds now, before anyone's mutes are applied."""

    version: int
    lines: list[Line]
    # Who has the club's page open, or who has a seat at the table.
    people: list[Person]

    def lines_without(self, muted: Iterable[Person]) -> list[Line]:
        unheard = {person.id for person in muted}
        return [line for line in self.lines if line.author.id not in unheard]


def find_room(viewer: Player, *, slug: str | None = None, game_id: UUID | None = None) -> ChatRoom:
    """A club's room by its `slug`, or a table's. It is made when it is first asked for."""
    rooms = ChatRoom.objects.select_related("club", "game")
    if game_id is None:
        if club := Club.objects.filter(slug=slug).first():
            return rooms.get_or_create(club=club, game=None)[0]
    elif game := _game_with_chat(game_id, viewer):
        return rooms.get_or_create(game=game, defaults={"club_id": lambda: _club_of(game)})[0]
    raise NotFound(_("There is no such chat."))


def read_room(room: ChatRoom) -> Scene:
    # The version is read first, so that a message arriving meanwhile is looked for again.
    version = versions_of([room.pk]).get(room.pk, 0)
    latest = room.messages.filter(removed_at=None).select_related("author").order_by("-id")
    lines = [Line.of(message) for message in latest[:LINES_SHOWN]]
    if room.game_id is None:
        people = presence.here_now(room)
    else:
        seats = Seat.objects.filter(game=room.game_id, player__isnull=False, bot_level="")
        people = list(seats.values_list("player_id", "name"))
    return Scene(version, lines[::-1], [Person(*person) for person in people])


def versions_of(room_ids: Iterable[int]) -> dict[int, int]:
    return dict(ChatRoom.objects.filter(pk__in=room_ids).values_list("pk", "version"))


def person_in(room: ChatRoom, player_id: int) -> Player:
    """Only someone who can be met in this room can be named, so ids give away no other names."""
    traces = [room.messages.filter(author=player_id).exists]
    if room.game_id:
        traces.append(Seat.objects.filter(game=room.game_id, player=player_id, bot_level="").exists)
    else:
        traces += [
            room.presences.filter(player=player_id).exists,
            Wanted.objects.filter(club=room.club_id, author=player_id).exists,
            Answer.objects.filter(wanted__club=room.club_id, player=player_id).exists,
        ]
    if not any(found() for found in traces):
        sentence = _("That player is not here, and has written nothing here.")
        raise Invalid(sentence, fields={"player": sentence})
    return Player.objects.get(pk=player_id)


def _game_with_chat(game_id: UUID, viewer: Player) -> Game | None:
    game = Game.objects.exclude(kind=Game.Kind.PRACTICE).filter(pk=game_id).first()
    return game if game and game_access(game, viewer).watch else None


def _club_of(game: Game) -> int | None:
    if game.kind == Game.Kind.MATCH:
        links = MatchGame.objects.filter(game=game)
        return links.values_list("match__tournament__club", flat=True).first()
    return ClubTable.objects.filter(game=game).values_list("club", flat=True).first()
