"""Each club's schedules, ladders and series."""

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from tournaments.circuit.models import Ladder, Schedule, Series
from tournaments.desk.circuit.editing import own
from tournaments.desk.shell import organizer, render_admin
from tournaments.players.models import Club


def home(request: HttpRequest) -> HttpResponse:
    on_it = Count("climbers", filter=Q(climbers__rung__isnull=False))
    context = {
        "clubs": list(Club.objects.organized_by(organizer(request))),
        "schedules": own(Schedule, request),
        "ladders": own(Ladder, request).annotate(size=on_it).order_by("name"),
        "all_series": own(Series, request),
    }
    title = _("Schedules, ladders and series")
    return render_admin(request, "desk/circuit/home.html", context, title=title)
