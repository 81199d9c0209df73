from typing import cast

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.notices.inbox import inbox_of, mark_read
from tournaments.notices.outbox import is_sending
from tournaments.players.models import Player

NOTICES_A_PAGE = 30


@never_cache
@login_required
@require_safe
def inbox(request: HttpRequest) -> HttpResponse:
    """Each notice is shown whole, so to be shown is to be read. It is marked as new this once."""
    player = cast(Player, request.user)
    page = Paginator(inbox_of(player), NOTICES_A_PAGE).get_page(request.GET.get("page"))
    notices = list(page)
    if new := [notice.pk for notice in notices if not notice.read_at]:
        mark_read(player=player, ids=new)
    could_have_mail = is_sending() and player.username and not player.email
    context = {"page": page, "notices": notices, "could_have_mail": could_have_mail}
    return render(request, "pages/notices/inbox.html", context)
