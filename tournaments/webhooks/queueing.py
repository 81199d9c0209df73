"""Making a delivery for each webhook when standings have been counted again."""

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from tournaments.events.changes import lock_tournament
from tournaments.events.models import Tournament
from tournaments.standings.models import Standings
from tournaments.webhooks.models import Delivery, Pushed, Webhook

LOG_LENGTH = 200


def unpushed() -> QuerySet[Standings]:
    """Only those of clubs that have a webhook are looked at."""
    pushed = Pushed.objects.filter(
        tournament=OuterRef("tournament"), version__gte=OuterRef("version")
    )
    return Standings.objects.filter(
        ~Exists(pushed),
        stage=Standings.OVERALL,
        tournament__club__in=Webhook.objects.filter(is_active=True).values("club"),
    )


@transaction.atomic
def push(tournament_id: int) -> list[Delivery]:
    if not Tournament.objects.filter(pk=tournament_id).exists():
        return []
    tournament = lock_tournament(tournament_id)
    counted = unpushed().filter(tournament=tournament).values_list("version", "status").first()
    if counted is None:
        return []
    version, status = counted
    Pushed.objects.update_or_create(tournament=tournament, defaults={"version": version})
    if status in (Tournament.Status.DRAFT, Tournament.Status.OPEN):
        return []
    webhooks = Webhook.objects.filter(club=tournament.club_id, is_active=True)
    return [enqueue(each, tournament, version) for each in webhooks.select_for_update(no_key=True)]


def start_from_now(club_id: int) -> None:
    """So that a club's first webhook is not sent every tournament that it ever held."""
    counted = Standings.objects.filter(stage=Standings.OVERALL, tournament__club=club_id)
    Pushed.objects.bulk_create(
        [
            Pushed(tournament_id=pk, version=n)
            for pk, n in counted.values_list("tournament", "version")
        ],
        update_conflicts=True,
        update_fields=["version"],
        unique_fields=["tournament"],
    )


def enqueue(webhook: Webhook, tournament: Tournament | None, version: int | None) -> Delivery:
    """It replaces any that still waits with older news, so a dead receiver gathers no backlog."""
    waiting = webhook.deliveries.filter(tournament=tournament, status=Delivery.Status.WAITING)
    waiting.update(status=Delivery.Status.REPLACED, due_at=None)
    made = webhook.deliveries.create(tournament=tournament, version=version, due_at=timezone.now())
    old = list(webhook.deliveries.values_list("pk", flat=True)[LOG_LENGTH:])
    webhook.deliveries.filter(pk__in=old, due_at=None).delete()
    return made
