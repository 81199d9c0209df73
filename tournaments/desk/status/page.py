import shutil

from django.conf import settings
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe
from redis import RedisError

from gameplay.games.models import Game
from tournaments.desk.shell import refused, render_admin
from tournaments.desk.status import vitals

REFRESH_SECONDS = 10
EVENTS_SHOWN = 20
LITTLE_ROOM = 500 * 1024 * 1024

JOBS = {
    "default": _("Draws and standings"),
    "bots": _("Bots that people wait for, and turn clocks"),
    "bot_games": _("Games of bots alone, and reviews"),
    "mail": _("Mail and webhooks"),
    vitals.SWEEP: _("Finds the work that is owed"),
}


@require_safe
def site_status(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        return refused(request, _("Only the site's owner can do that."))
    try:
        parts, processes = vitals.parts(), vitals.web_processes()
    except RedisError:
        parts, processes = [], []
    tables = Game.objects.filter(status__in=Game.OPEN)
    counts = {str(each): Count("pk", filter=Q(status=each)) for each in Game.OPEN}
    event = "match_game__match__tournament"
    events = tables.filter(kind=Game.Kind.MATCH).values(event).annotate(**counts)
    own_games = tables.exclude(kind=Game.Kind.MATCH).values("kind").annotate(**counts)
    busiest = events.values_list(f"{event}__name", *counts).order_by("-playing", event)
    free = shutil.disk_usage(settings.DATA_FOLDER).free
    context = {
        "tab": "status",
        "parts": [(part, JOBS[part.name]) for part in parts],
        "stopped": [part.name for part in parts if not part.is_alive],
        "processes": processes,
        "sockets": sum(process.sockets for process in processes),
        "tables": tables.aggregate(**counts),
        "places": [
            *busiest[:EVENTS_SHOWN],
            *(
                (Game.Kind(kind).label, *figures)
                for kind, *figures in own_games.values_list("kind", *counts).order_by("kind")
            ),
        ],
        "free": free,
        "is_short_of_room": free < LITTLE_ROOM,
        "refresh": REFRESH_SECONDS,
    }
    response = render_admin(request, "desk/status/status.html", context, title=_("Site status"))
    response["Refresh"] = REFRESH_SECONDS
    return response
