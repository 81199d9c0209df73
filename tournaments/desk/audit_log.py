"""Who changed what in a club, and when."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.desk.shell import organizer, render_admin, searched_for
from tournaments.events.audit import audit_lines
from tournaments.players.models import Club
from tournaments.players.roles import Power

LINES_A_PAGE = 100
# No club's short name can be this.
THE_SITE = "*"


def audit_log(request: HttpRequest) -> HttpResponse:
    by, search = organizer(request), searched_for(request)
    logs: dict[str, Club | None] = {
        club.slug: club for club in Club.objects.organized_by(by, Power.READ_LOG)
    }
    if by.is_superuser:
        logs[THE_SITE] = None
    chosen = request.GET.get("club") or next(iter(logs))
    if chosen not in logs:
        raise Http404
    club = logs[chosen]
    page = Paginator(audit_lines(club, search), LINES_A_PAGE).get_page(request.GET.get("page"))
    context = {"logs": logs, "chosen": chosen, "search": search, "page": page}
    with timezone.override(club.time_zone if club else None):
        return render_admin(request, "desk/admin/audit_log.html", context, title=_("Audit log"))
