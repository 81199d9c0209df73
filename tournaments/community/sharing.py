"""Which seats of a match came from one device or one address.

Families and halls share both, so this only informs the staff and never blocks anyone.
"""

import ipaddress
from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from tournaments.community.models import Sighting
from tournaments.matches.models import Match, MatchGame
from tournaments.players.models import Club, Player

KEPT_FOR = timedelta(days=30)
MOST_FOR_A_SEAT = 40


@dataclass(frozen=True, slots=True)
class Sharing:
    match: Match
    kind: Sighting.Kind
    players: tuple[Player, ...]

    def __str__(self) -> str:
        names = get_text_list([player.name for player in self.players], _("and"))
        if self.kind is Sighting.Kind.DEVICE:
            return _("%s used the same device.") % names
        return _("%s came from the same network address.") % names


def note_visit(*, game_id: UUID, player: Player, device: str, address: str) -> bool:
    """Notes nothing, and gives False, unless the game is a match's and the player has a seat."""
    links = MatchGame.objects.filter(game=game_id, game__seats__player=player)
    match_id = links.filter(state=MatchGame.State.OPEN).values_list("match", flat=True).first()
    if match_id is None:
        return False
    marks = {Sighting.Kind.DEVICE: device, Sighting.Kind.ADDRESS: network_of(address)}
    # The match is in the hash, so that nobody can be followed from one match to the next.
    digests = {_digest(f"{match_id}:{kind}:{mark}"): kind for kind, mark in marks.items() if mark}
    noted = Sighting.objects.filter(match=match_id, player=player)
    known = set(noted.values_list("digest", flat=True))
    if len(known) < MOST_FOR_A_SEAT:
        Sighting.objects.bulk_create(
            [
                Sighting(match_id=match_id, player=player, kind=kind, digest=digest)
                for digest, kind in digests.items()
                if digest not in known
            ],
            ignore_conflicts=True,
        )
    return True


def sharing_in(match: Match) -> list[Sharing]:
    return _sharing(Sighting.objects.filter(match=match))


def sharing_in_clubs(clubs: QuerySet[Club]) -> list[Sharing]:
    """The newest match first."""
    return _sharing(Sighting.objects.filter(match__tournament__club__in=clubs))


def expired() -> QuerySet[Sighting]:
    return Sighting.objects.filter(at__lt=timezone.now() - KEPT_FOR)


def _sharing(sightings: QuerySet[Sighting]) -> list[Sharing]:
    alike = Sighting.objects.filter(match=OuterRef("match"), digest=OuterRef("digest"))
    shared = sightings.filter(Exists(alike.exclude(player=OuterRef("player"))))
    groups: dict[tuple[Match, str, str], list[Player]] = defaultdict(list)
    in_order = shared.order_by("-match_id", "-kind", "player__name", "player_id")
    for each in in_order.select_related("player", "match__tournament"):
        groups[each.match, each.kind, each.digest].append(each.player)
    found = (Sharing(key[0], Sighting.Kind(key[1]), tuple(group)) for key, group in groups.items())
    return list(dict.fromkeys(found))


def _digest(mark: str) -> str:
    return salted_hmac("spadework.sighting", mark, algorithm="sha256").hexdigest()[:32]


def network_of(address: str) -> str:
    """In IPv6 a household has a whole /64, and each of its devices an address within it."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return ""
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
    return str(parsed)
