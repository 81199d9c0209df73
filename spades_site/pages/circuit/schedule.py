from django.core.paginator import Paginator
from django.db.models import Count, OuterRef, Q, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from tournaments.circuit.models import Schedule
from tournaments.circuit.schedules.listing import events_of, planned
from tournaments.community.calendar import NOT_OVER
from tournaments.events.models import Entry, Tournament
from tournaments.players.clubs import organizes
from tournaments.standings.models import Standings

PAST_A_PAGE = 20


@require_safe
def schedule(request: HttpRequest, slug: str) -> HttpResponse:
    schedules = Schedule.objects.select_related("club", "series", "ladder")
    found = get_object_or_404(schedules, slug=slug)
    overall = Standings.objects.filter(tournament=OuterRef("pk"), stage=Standings.OVERALL)
    events = events_of(found, request.user).annotate(
        entry_count=Count("entries", filter=Q(entries__status=Entry.Status.ACTIVE)),
        champion=Subquery(overall.values("champion")[:1]),
    )
    past = Paginator(events.filter(status=Tournament.Status.FINISHED), PAST_A_PAGE)
    context = {
        "row": found,
        "organizes": organizes(request.user, found.club_id),
        "coming": events.filter(status__in=NOT_OVER).reverse(),
        "planned": planned(found),
        "page": past.get_page(request.GET.get("page")),
    }
    return render(request, "pages/circuit/schedule.html", context)
