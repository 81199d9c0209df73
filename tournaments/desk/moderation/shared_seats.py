from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tournaments.community.sharing import sharing_in_clubs
from tournaments.desk.shell import organizer, render_admin
from tournaments.players.models import Club

LINES_A_PAGE = 50


@require_safe
def shared_seats(request: HttpRequest) -> HttpResponse:
    found = sharing_in_clubs(Club.objects.organized_by(organizer(request)))
    page = Paginator(found, LINES_A_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "tab": "shared"}
    return render_admin(request, "desk/moderation/shared.html", context, title=_("Shared devices"))
