from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from tournaments.circuit.models import Schedule
from tournaments.circuit.schedules.listing import events_of, planned
from tournaments.community.calendar import NOT_OVER, with_sizes
from tournaments.events.models import Tournament
from tournaments.players.clubs import organizes

PAST_A_PAGE = 20


@require_safe
def schedule(request: HttpRequest, slug: str) -> HttpResponse:
    schedules = Schedule.objects.select_related("club", "series", "ladder")
    found = get_object_or_404(schedules, slug=slug)
    events = with_sizes(events_of(found, request.user))
    past = Paginator(events.filter(status=Tournament.Status.FINISHED), PAST_A_PAGE)
    context = {
        "row": found,
        "organizes": organizes(request.user, found.club_id),
        "coming": events.filter(status__in=NOT_OVER).reverse(),
        "planned": planned(found),
        "page": past.get_page(request.GET.get("page")),
    }
    return render(request, "pages/circuit/schedule.html", context)
