"""How many have registered alone, which a count of entries leaves out."""

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from tournaments.events.models import Entry, Tournament, WaitingPlayer

OVER = (Tournament.Status.FINISHED, Tournament.Status.CANCELLED)


def lone_players() -> QuerySet[WaitingPlayer]:
    """Those who hold a place, and may yet be given a partner."""
    return WaitingPlayer.objects.filter(status=Entry.Status.ACTIVE).exclude(
        tournament__status__in=OVER
    )


def lone_count() -> Coalesce:
    """To annotate tournaments with."""
    own = lone_players().filter(tournament=OuterRef("pk")).order_by().values("tournament")
    return Coalesce(Subquery(own.annotate(size=Count("pk")).values("size")), 0)
