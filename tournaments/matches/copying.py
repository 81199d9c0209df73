"""A new tournament made like an earlier one."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Model
from django.utils.translation import gettext as _

from tournaments.events.changes import record
from tournaments.events.entries import save_lineups
from tournaments.events.models import Entry, Logo, Tournament
from tournaments.events.plans import StageSpec
from tournaments.events.tournaments import SETTINGS, save_new_tournament
from tournaments.matches.models import OnlineSettings, Room, Table
from tournaments.players.accounts import unsaved_player
from tournaments.players.clubs import require_organizer
from tournaments.players.models import Player

_ITS_OWN = ("name", "slug", "status", "starts_at")


@transaction.atomic
def copy_tournament(
    *,
    source: Tournament,
    name: str,
    by: Player,
    starts_at: datetime | None = None,
    with_entries: bool = False,
) -> Tournament:
    """A draft with the source's settings, plan, rules, logo, prizes, clocks and tables."""
    require_organizer(by, source.club_id)
    copy = save_copy(source, by, name=name, starts_at=starts_at)
    if with_entries:
        _copy_entries(source, copy)
    record(copy, by, _("Copied it from %s.") % source.name)
    return copy


def save_copy(source: Tournament, by: Player | None, **changes: Any) -> Tournament:
    """For a caller that has checked who is asking, in its transaction. It has no entries."""
    settings = {name: getattr(source, name) for name in SETTINGS if name not in _ITS_OWN}
    stages = [StageSpec.of(stage) for stage in source.stages.all()]
    copy = save_new_tournament(Tournament(club=source.club), stages, by, **settings | changes)
    _copy_rows(Logo, source, copy)
    _copy_rows(OnlineSettings, source, copy, paused=False)
    _copy_rows(Room, source, copy)
    _copy_rows(Table, source, copy, fixed_for_id=None)
    return copy


def _copy_rows(model: type[Model], source: Tournament, copy: Tournament, **afresh: object) -> None:
    afresh |= {"id": None, "tournament_id": copy.pk}
    rows = model._default_manager.filter(tournament=source).values()
    model._default_manager.bulk_create(model(**row | afresh) for row in rows)


def _copy_entries(source: Tournament, copy: Tournament) -> None:
    """Those who were in the field to the end, unseeded, unpaid and not checked in."""

    def again(player: Player) -> Player:
        if not player.is_bot:
            return player
        # A bot is one place in one tournament.
        return unsaved_player(name=player.name, club=copy.club, bot_level=player.bot_level)

    field = source.entries.filter(status=Entry.Status.ACTIVE).prefetch_related("places__player")
    lineups = [
        (Entry(tournament=copy, name=entry.name), [again(player) for player in entry.players])
        for entry in field
    ]
    Player.objects.bulk_create(p for _entry, players in lineups for p in players if p.is_bot)
    save_lineups(copy, lineups)
