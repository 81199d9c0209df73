"""Creating a league and changing its settings, and the lock that every write to one takes."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Invalid, NotFound
from tournaments.events.house_rules import checked_rules
from tournaments.events.models import Tournament
from tournaments.events.saving import changes_to, free_slug, save_changes
from tournaments.events.tournaments import update_tournament
from tournaments.leagues.models import League
from tournaments.players.club_log import log_change
from tournaments.players.clubs import require_organizer
from tournaments.players.models import Club, Player, new_link_token
from tournaments.players.names import clean_name

SETTINGS = ("name", "slug", "description", "visibility", "venue", "time_zone", "rules")


def lock_league(league_id: int) -> League:
    """Take this before the lock of any of its tournaments."""
    found = League.objects.select_for_update(no_key=True).filter(pk=league_id).first()
    if found is None:
        raise NotFound(_("That league has been deleted."))
    return found


def lock_to_organize(league_id: int, by: Player) -> League:
    league = lock_league(league_id)
    require_organizer(by, league.club_id)
    return league


def league_of(tournament: Tournament) -> League | None:
    return League.objects.filter(seasons__divisions__tournament=tournament).first()


def log(league: League, by: Player, summary: str) -> None:
    log_change(league.club_id, by, f"{league.name}: {summary}")


@transaction.atomic
def create_league(*, club: Club, by: Player, **settings: Any) -> League:
    """`settings` are any of SETTINGS. With no slug, one is made from the name."""
    require_organizer(by, club.pk)
    league = League(club=club, time_zone=club.time_zone)
    settings["slug"] = settings.get("slug") or free_slug(League, settings["name"])
    _save_settings(league, settings)
    log(league, by, _("Created the league."))
    return league


@transaction.atomic
def update_league(*, league: League, by: Player, **settings: Any) -> League:
    """Visibility changes for every season. Venue, zone and rules are for those not yet made."""
    league = lock_to_organize(league.pk, by)
    size = league.team_size
    changed = _save_settings(league, settings)
    if league.team_size != size and league.teams.exists():
        sentence = _("The league has teams, so its rules must go on seating %d for each.") % size
        raise Invalid(sentence, fields={"rules": sentence})
    if "visibility" in changed:
        for tournament in Tournament.objects.filter(division__season__league=league).order_by("pk"):
            update_tournament(tournament=tournament, visibility=league.visibility, by=by)
    if changed:
        log(league, by, _("Changed: %s.") % ", ".join(changed).replace("_", " "))
    return league


@transaction.atomic
def replace_calendar_key(*, league: League, by: Player) -> League:
    """A private league's calendar addresses, and its teams', stop working and get new ones."""
    league = lock_to_organize(league.pk, by)
    league.token = new_link_token()
    league.save(update_fields=["token"])
    log(league, by, _("Replaced the calendar addresses."))
    return league


@transaction.atomic
def delete_league(*, league: League, by: Player) -> None:
    league = lock_to_organize(league.pk, by)
    if league.seasons.exists():
        raise Conflict(_("Only a league with no seasons can be deleted."), code="has_seasons")
    log(league, by, _("Deleted the league."))
    league.delete()


def _save_settings(league: League, settings: dict[str, Any]) -> list[str]:
    if unknown := settings.keys() - set(SETTINGS):
        raise TypeError(f"Not settings of a league: {sorted(unknown)}")
    if "name" in settings:
        settings["name"] = clean_name(settings["name"])
    if "rules" in settings:
        rules = checked_rules(settings["rules"])
        if rules.sides != 2:
            sentence = _("A fixture has two sides, and these rules seat %d.") % rules.sides
            raise Invalid(sentence, code="invalid_rules", fields={"rules": sentence})
        settings["rules"] = rules.to_json()
    changes = changes_to(league, settings)
    save_changes(league, changes)
    return list(changes)
