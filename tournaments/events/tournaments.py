"""Creating a tournament, and changing its settings."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from django.db import transaction
from django.db.models import ProtectedError
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Invalid
from tournaments.events.admission import ADMISSION, check_admission, clean_prizes
from tournaments.events.changes import lock_as_organizer, record, require_set_up
from tournaments.events.house_rules import checked_rules
from tournaments.events.models import Tournament
from tournaments.events.plans import StageSpec, check_stages, save_stages
from tournaments.events.saving import changes_to, free_slug, save_changes
from tournaments.events.waitlist import move_up
from tournaments.players.club_log import log_change
from tournaments.players.clubs import require_organizer
from tournaments.players.models import Club, Player
from tournaments.players.names import clean_name
from tournaments.players.remarks import clean_remark

SETTINGS = (
    "name",
    "slug",
    "description",
    "status",
    "visibility",
    "venue",
    "time_zone",
    "starts_at",
    "rules",
    "auto_advance",
    "approve_cuts",
    "seeding",
    *ADMISSION,
)
_FIXED_AT_THE_START = ("venue", "rules", "status")
_SET_BY_HAND = (Tournament.Status.DRAFT, Tournament.Status.OPEN)


class Parent(Protocol):
    """Something whose own pages show a tournament, as a league's show its divisions."""

    name: str
    visibility: str


# Each gives the tournament's parent, if it has one. The apps above this one add theirs.
PARENTS: list[Callable[[Tournament], Parent | None]] = []


@transaction.atomic
def create_tournament(
    *, club: Club, stages: Sequence[StageSpec], by: Player, **settings: Any
) -> Tournament:
    """`settings` are any of SETTINGS. With no slug, one is made from the name."""
    require_organizer(by, club.pk)
    return save_new_tournament(Tournament(club=club), stages, by, **settings)


def save_new_tournament(
    tournament: Tournament, stages: Sequence[StageSpec], by: Player | None, **settings: Any
) -> Tournament:
    """For a caller that has checked who is asking, in its transaction."""
    settings.setdefault("time_zone", tournament.club.time_zone)
    settings["slug"] = settings.get("slug") or free_slug(Tournament, settings["name"])
    _save_settings(tournament, settings)
    save_stages(tournament, stages)
    check_admission(tournament, settings)
    record(tournament, by, _("Created the tournament."))
    return tournament


@transaction.atomic
def update_tournament(
    *,
    tournament: Tournament,
    by: Player,
    stages: Sequence[StageSpec] | None = None,
    **settings: Any,
) -> Tournament:
    tournament = lock_as_organizer(tournament.pk, by)
    changed = _save_settings(tournament, settings)
    parent = _parent_of(tournament) if "visibility" in changed else None
    if parent and parent.visibility != tournament.visibility:
        sentence = _("It is seen by whoever sees its league. Change that in the settings of %s.")
        raise Conflict(sentence % parent.name, code="in_a_league")
    if stages is None or list(stages) == [StageSpec.of(s) for s in tournament.stages.all()]:
        check_stages(tournament, list(tournament.stages.all()), None)
    elif tournament.status in (Tournament.Status.FINISHED, Tournament.Status.CANCELLED):
        raise Conflict(_("The tournament is over, so its stages cannot change."))
    else:
        save_stages(tournament, stages)
        changed.append("stages")
    _require_entries_to_fit(tournament)
    check_admission(tournament, changed)
    if changed:
        record(tournament, by, _("Changed: %s.") % ", ".join(changed).replace("_", " "))
        move_up(tournament)
    return tournament


@transaction.atomic
def delete_tournament(*, tournament: Tournament, by: Player) -> None:
    tournament = lock_as_organizer(tournament.pk, by)
    if parent := _parent_of(tournament):
        sentence = _("It is part of %s, so it can be deleted only with its season.")
        raise Conflict(sentence % parent.name, code="in_a_league")
    require_set_up(tournament, _("Only a tournament that never started can be deleted."))
    try:
        tournament.delete()
    except ProtectedError as error:
        sentence = _("It once had a result, so it cannot be deleted. Cancel it instead.")
        raise Conflict(sentence, code="has_result") from error
    log_change(tournament.club_id, by, _("Deleted the tournament %s.") % tournament.name)


def _parent_of(tournament: Tournament) -> Parent | None:
    return next(filter(None, (find(tournament) for find in PARENTS)), None)


def _save_settings(tournament: Tournament, settings: dict[str, Any]) -> list[str]:
    if unknown := settings.keys() - set(SETTINGS):
        raise TypeError(f"Not settings of a tournament: {sorted(unknown)}")
    if "rules" in settings:
        settings["rules"] = checked_rules(settings["rules"]).to_json()
    if "name" in settings:
        settings["name"] = clean_name(settings["name"])
    if "prizes" in settings:
        settings["prizes"] = clean_prizes(settings["prizes"])
    if "entry_fee" in settings:
        fee = settings["entry_fee"]
        settings["entry_fee"] = clean_remark(fee, most=200, field="entry_fee", required=False)
    changes = changes_to(tournament, settings)
    for name in changes.keys() & _FIXED_AT_THE_START:
        require_set_up(tournament, _("The %s can no longer be changed.") % name)
    if "status" in changes and changes["status"] not in _SET_BY_HAND:
        sentence = _("The status can be set to draft or open. Start or cancel it for the others.")
        raise Invalid(sentence, fields={"status": sentence})
    save_changes(tournament, changes)
    return list(changes)


def _require_entries_to_fit(tournament: Tournament) -> None:
    entry = tournament.entries.first()
    if entry and (size := entry.places.count()) != tournament.team_size:
        sentence = _(
            "These rules and stages need entries of %(needed)d, and the tournament has entries of "
            "%(size)d. Remove its entries first."
        )
        raise Invalid(sentence % {"needed": tournament.team_size, "size": size})
    if tournament.team_size == 1 and tournament.waiting.exists():
        raise Invalid(
            _("Entries would be single players, so first remove those who wait for a partner.")
        )
