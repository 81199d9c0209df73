"""Muting, suspending and banning, and what each keeps a player from.

A mute stops talk. A suspension or a ban also stops the player from taking part in anything new.
"""

from datetime import timedelta
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Forbidden, Invalid
from tournaments.players.club_log import log_change
from tournaments.players.clubs import organizes, require_organizer, require_site_owner
from tournaments.players.models import REASON_LENGTH, Club, Player, Sanction
from tournaments.players.remarks import clean_remark
from tournaments.players.roles import Power

Kind = Sanction.Kind
MAX_HOURS = 366 * 24

# Sent after commit, with `player_id`.
sanctions_changed = Signal()


def gravest_sanction(player: Player, club: Club | None) -> Sanction | None:
    """Of those in force in this club, or with no club of those for the whole site."""

    def gravity(sanction: Sanction) -> tuple[int, float]:
        ends = sanction.until.timestamp() if sanction.until else float("inf")
        return Kind.values.index(sanction.kind), ends

    here = Sanction.objects.in_force().filter(Q(club=club) | Q(club=None), player=player)
    return max(here.select_related("club"), key=gravity, default=None)


def barred_from(club_id: int) -> QuerySet[Sanction, Any]:
    """The ids of the players who are suspended or banned there."""
    here = Sanction.objects.in_force().filter(Q(club=club_id) | Q(club=None))
    return here.exclude(kind=Kind.MUTE).values_list("player", flat=True)


def require_good_standing(player: Player, club: Club | None) -> None:
    """Refuses a suspended or banned player, with a sentence that is addressed to them."""
    sanction = gravest_sanction(player, club)
    if sanction and sanction.kind != Kind.MUTE:
        raise refusal_for(sanction)


def refusal_for(sanction: Sanction) -> Forbidden:
    code = {"mute": "muted", "suspend": "suspended", "ban": "banned"}[sanction.kind]
    return Forbidden(explain(sanction), code=code)


def explain(sanction: Sanction) -> str:
    """What the player is told: where, until when and why."""
    club = sanction.club
    facts = {"place": club.name if club else _("this site"), "reason": sanction.reason}
    if sanction.until:
        ends = sanction.until.astimezone(ZoneInfo(club.time_zone if club else "UTC"))
        facts["until"] = date_format(ends, "j M Y, H:i T")
    else:
        facts["until"] = _("further notice")
    sentences = {
        "mute": _("You may not talk at %(place)s until %(until)s. The reason: %(reason)s"),
        "suspend": _("You are suspended from %(place)s until %(until)s. The reason: %(reason)s"),
        "ban": _("You are banned from %(place)s until %(until)s. The reason: %(reason)s"),
    }
    return sentences[sanction.kind] % facts


def require_moderator(by: Player, club_id: int | None) -> None:
    if club_id is not None:
        require_organizer(by, club_id, Power.MODERATE)
    else:
        require_site_owner(by)


@transaction.atomic
def impose_sanction(
    *, club: Club | None, player: Player, kind: str, reason: str, hours: int | None, by: Player
) -> Sanction:
    """A suspension needs `hours`, a ban has none, and a mute may have them."""
    _require_power_over(player, club.pk if club else None, by)
    if player.is_bot:
        raise Invalid(_("%s is a bot.") % player.name)
    _check_length(Kind(kind), hours)
    sanction = Sanction.objects.create(
        club=club,
        player=player,
        kind=kind,
        reason=clean_remark(reason, most=REASON_LENGTH, field="reason"),
        until=timezone.now() + timedelta(hours=hours) if hours else None,
        issued_by=by,
    )
    log_change(sanction.club_id, by, _("Imposed a sanction. %s.") % sanction)
    _announce(sanction)
    return sanction


@transaction.atomic
def lift_sanction(*, sanction: Sanction, by: Player) -> None:
    _require_power_over(sanction.player, sanction.club_id, by)
    standing = Sanction.objects.in_force().filter(pk=sanction.pk)
    if not standing.update(lifted_at=timezone.now(), lifted_by=by):
        raise Conflict(_("That sanction has already ended."))
    sanction.refresh_from_db()
    log_change(sanction.club_id, by, _("Lifted a sanction. %s.") % sanction)
    _announce(sanction)


def _require_power_over(player: Player, club_id: int | None, by: Player) -> None:
    require_moderator(by, club_id)
    if player.is_superuser:
        raise Forbidden(_("The site's owner cannot be sanctioned."))
    if club_id is not None and organizes(player, club_id, Power.MODERATE) and not by.is_superuser:
        raise Forbidden(_("Only the site's owner can rule on one of the club's organizers."))


def _check_length(kind: Kind, hours: int | None) -> None:
    if kind is Kind.SUSPEND and hours is None:
        sentence = _("Say how long the suspension lasts.")
    elif kind is Kind.BAN and hours is not None:
        sentence = _("A ban lasts until it is lifted. For a set time, suspend the player.")
    elif hours is not None and not 1 <= hours <= MAX_HOURS:
        sentence = _("A sanction lasts from an hour to a year.")
    else:
        return
    raise Invalid(sentence, fields={"hours": sentence})


def _announce(sanction: Sanction) -> None:
    send = partial(sanctions_changed.send_robust, Sanction, player_id=sanction.player_id)
    transaction.on_commit(send)
