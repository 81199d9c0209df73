"""Creating, changing, closing and deleting a ladder."""

from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Invalid
from tournaments.circuit import saving
from tournaments.circuit.ladders.counting import recount
from tournaments.circuit.ladders.endings import call_off_all
from tournaments.circuit.ladders.facts import terms_now
from tournaments.circuit.ladders.playing import plan_for
from tournaments.circuit.models import Ladder
from tournaments.circuit.saving import refuse
from tournaments.events.house_rules import checked_rules
from tournaments.events.models import Tournament
from tournaments.events.plans import check_stages, unsaved_stages
from tournaments.players.clubs import require_organizer
from tournaments.players.models import Club, Player

SETTINGS = (
    *saving.NAMING,
    *("league", "kind", "venue", "rules", "best_of", "movement", "reach"),
    *("answer_days", "play_days", "idle_days", "idle_rungs"),
)


@transaction.atomic
def create_ladder(*, club: Club, by: Player, **settings: Any) -> Ladder:
    """`settings` are any of SETTINGS."""
    require_organizer(by, club.pk)
    ladder = Ladder(club=club, time_zone=club.time_zone)
    _save(ladder, settings, by)
    recount(ladder)
    return ladder


@transaction.atomic
def update_ladder(
    *, ladder: Ladder, by: Player, closed: bool | None = None, **settings: Any
) -> Ladder:
    """New terms apply from now. Closing keeps the rungs as they are, and calls off challenges."""
    ladder = saving.lock_to_organize(ladder, by)
    was, took_partners, now = terms_now(ladder), ladder.takes_partners, timezone.now()
    if closed is not None and closed != ladder.closed:
        settings["closed_at"] = now if closed else None
    changed = _save(ladder, settings, by)
    if "kind" in changed and (ladder.climbers.exists() or ladder.events.exists()):
        refuse("kind", _("The ladder is in use, so it cannot change between pairs and players."))
    reseated = "venue" in changed or took_partners != ladder.takes_partners
    if reseated and any(challenge.is_waiting for challenge in ladder.challenges.open()):
        raise Conflict(_("A challenge was made on the old terms. Wait for it, or call it off."))
    if was != terms_now(ladder):
        ladder.earlier_terms.append({"until": now.isoformat(), **was})
        ladder.save(update_fields=["earlier_terms"])
    if ladder.closed:
        call_off_all(ladder.challenges.open(), by, _("The ladder was closed."))
    recount(ladder)
    return ladder


@transaction.atomic
def delete_ladder(*, ladder: Ladder, by: Player) -> None:
    ladder = saving.lock_to_organize(ladder, by)
    if ladder.challenges.exists() or ladder.climbers.exclude(played_at=None).exists():
        raise Conflict(_("It has been played on, so it cannot be deleted. Close it instead."))
    saving.delete_row(ladder, by)


def _save(ladder: Ladder, settings: dict[str, Any], by: Player) -> list[str]:
    if "rules" in settings:
        settings["rules"] = checked_rules(settings["rules"]).to_json()
    if settings.get("league") and settings["league"].club_id != ladder.club_id:
        refuse("league", _("Choose one of this club's own."))
    changed = saving.save_settings(ladder, settings, (*SETTINGS, "closed_at"), by)
    sides = ladder.rule_set.side_seats
    if len(sides) != 2 or len(sides[0]) > 2:
        refuse("rules", _("A ladder needs rules for two sides, of one or two players each."))
    if ladder.of_pairs and len(sides[0]) != 2:
        refuse("rules", _("A ladder of pairs needs rules for two sides of two."))
    trial = Tournament(rules=ladder.rules, venue=ladder.venue)
    try:
        check_stages(trial, unsaved_stages(trial, plan_for(ladder)), 2)
    except Invalid as error:
        refuse("best_of" if "stages.0.best_of" in error.fields else "rules", error.detail)
    return changed
