"""The fixtures that need an organizer."""

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.events.models import Tournament
from tournaments.leagues.fixtures import Fixture, fixtures
from tournaments.leagues.models import Season
from tournaments.leagues.no_shows import pending_claims
from tournaments.matches.dated import OVERDUE
from tournaments.matches.models import Match

TROUBLES_SHOWN = 20


def troubled() -> QuerySet[Match]:
    """Those with a claim of a no-show, a disputed result, or no confirmed one long after time."""
    return Match.objects.filter(
        Q(pk__in=pending_claims().values("match"))
        | Q(status=Match.Status.DISPUTED)
        | Q(status__in=Match.OPEN, starts_at__lt=timezone.now() - OVERDUE),
        tournament__status=Tournament.Status.RUNNING,
    )


def troubles_of(season: Season) -> list[tuple[Fixture, str]]:
    """The oldest first, each with what is wrong."""
    found = troubled().filter(tournament__division__season=season).order_by("starts_at", "id")
    claims = pending_claims().filter(team__league=season.league_id)
    claimed = set(claims.values_list("match", flat=True))
    words = {
        Match.Status.DISPUTED.value: _("Its result is disputed"),
        Match.Status.REPORTED.value: _("Its result is not confirmed"),
    }
    return [
        (each, _("A no-show is claimed"))
        if each.id in claimed
        else (each, words.get(each.match.status, _("It has no result")))
        for each in fixtures(found[:TROUBLES_SHOWN])
    ]
