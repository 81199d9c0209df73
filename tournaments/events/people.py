"""From how an organizer names someone to the Player that they mean."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from gameplay.bots import LEVELS
from gameplay.refusals import Invalid
from tournaments.events.models import Place, WaitingPlayer
from tournaments.players.accounts import unsaved_player
from tournaments.players.models import Club, Membership, Player
from tournaments.players.name_keys import name_key
from tournaments.players.roles import STAFF_ROLES

_BOT_NAMES = ("Ace", "Deuce", "Trey", "Jack", "Queenie", "King", "Joker", "Boston")


@dataclass(frozen=True)
class Who:
    """An account by `username`, a club member by `id`, a `bot` by level, or else a `name`."""

    name: str = ""
    email: str = ""
    phone: str = ""
    username: str = ""
    bot: str = ""
    id: int | None = None


def known_to(club: Club) -> QuerySet[Player]:
    """Its members, and anyone who has left it but is still in one of its tournaments."""
    return Player.objects.filter(
        Q(pk__in=club.memberships.values("player"))
        | Q(pk__in=Place.objects.filter(tournament__club=club).values("player"))
        | Q(pk__in=WaitingPlayer.objects.filter(tournament__club=club).values("player"))
    ).filter(bot_level="")


class People:
    """Finds and makes one club's players. Nothing is written until `save`.

    With `recognise`, a name is taken to be the club's member of that name, unless the emails
    differ. Other clubs' players are never considered.
    """

    def __init__(self, club: Club, *, recognise: bool, bots_so_far: int = 0) -> None:
        self.club = club
        self.bots_so_far = bots_so_far
        self.new_players: list[Player] = []
        self.memberships: list[Membership] = []
        self.unmatched: dict[str, list[Membership]] = defaultdict(list)
        self.members: dict[int | None, Player] = {}
        if recognise:
            for member in club.memberships.select_related("player").order_by("id"):
                self.members[member.player_id] = member.player
                self.unmatched[name_key(member.player.name)].append(member)

    def prefer(self, player_ids: Iterable[int]) -> None:
        """Of members with the same name, recognise these first."""
        first = set(player_ids)
        for namesakes in self.unmatched.values():
            namesakes.sort(key=lambda member: member.player_id not in first)

    def find(self, who: Who) -> Player:
        if who.bot:
            return self._new_bot(who)
        if who.id is not None or who.username:
            return self.members.get(who.id) or self._existing(who)
        _check_contact(who)
        member = self._recognise(who)
        if member is None:
            member = Membership(club=self.club, player=self._new(who.name))
        member.email, member.phone = who.email or member.email, who.phone or member.phone
        self.memberships.append(member)
        return member.player

    def save(self) -> None:
        Player.objects.bulk_create(self.new_players)
        Membership.objects.bulk_create(
            [
                Membership(club=self.club, player=m.player, email=m.email, phone=m.phone)
                for m in self.memberships
            ],
            update_conflicts=True,
            unique_fields=["club", "player"],
            update_fields=["email", "phone"],
        )

    def _recognise(self, who: Who) -> Membership | None:
        namesakes = self.unmatched.get(name_key(who.name), [])
        email = who.email.casefold()
        same = [member for member in namesakes if email and member.email.casefold() == email]
        possible = same or [member for member in namesakes if not (email and member.email)]
        if not same and (who.email or who.phone):
            # Anyone can join under any name, and a member can download what the club holds on them.
            possible = [member for member in possible if self._is_known(member.player)]
        if not possible:
            return None
        namesakes.remove(possible[0])
        return possible[0]

    def _is_known(self, player: Player) -> bool:
        return player.created_by_id == self.club.pk or player.pk in self._staff_and_entrants

    @cached_property
    def _staff_and_entrants(self) -> set[int]:
        staff = self.club.memberships.filter(role__in=STAFF_ROLES)
        entered = Place.objects.filter(tournament__club=self.club)
        waiting = WaitingPlayer.objects.filter(tournament__club=self.club)
        return {
            pk
            for rows in (staff, entered, waiting)
            for pk in rows.order_by().values_list("player", flat=True).distinct()
        }

    def _existing(self, who: Who) -> Player:
        if who.username:
            player = Player.objects.named(who.username).first()
            missing = _("Nobody has the username “%s”.") % who.username
        else:
            player = known_to(self.club).filter(pk=who.id or 0).first()
            missing = _("The club has no member with the id %s.") % who.id
        if player is None:
            raise Invalid(missing, fields={"players": missing})
        Membership.objects.get_or_create(club=self.club, player=player)
        return player

    def _new_bot(self, who: Who) -> Player:
        if who.bot not in LEVELS:
            sentence = _("There is no bot “%(bot)s”. Choose from %(levels)s.")
            sentence %= {"bot": who.bot, "levels": ", ".join(LEVELS)}
            raise Invalid(sentence, fields={"players": sentence})
        lap, index = divmod(self.bots_so_far, len(_BOT_NAMES))
        self.bots_so_far += 1
        name = f"{_BOT_NAMES[index]} Bot {lap + 1 if lap else ''}"
        return self._new(who.name or name, who.bot)

    def _new(self, name: str, bot_level: str = "") -> Player:
        self.new_players.append(unsaved_player(name=name, club=self.club, bot_level=bot_level))
        return self.new_players[-1]


def _check_contact(who: Who) -> None:
    try:
        if who.email:
            validate_email(who.email)
        Membership(email=who.email, phone=who.phone).clean_fields(exclude=["club", "player"])
    except ValidationError as error:
        sentence = _("The contact details of %(name)s are not right: %(cause)s")
        raise Invalid(sentence % {"name": who.name, "cause": error.messages[0]}) from error
