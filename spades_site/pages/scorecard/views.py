import re
import secrets

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from gameplay.refusals import NotFound
from tournaments.hall.access import PHONE_KEY, Scorer, open_scorecard
from tournaments.hall.presenting import scorecard_json
from tournaments.hall.table_cards import table_with_code
from tournaments.players.models import Player

PHONE_COOKIE = "phone"
PHONE_COOKIE_AGE = 365 * 24 * 60 * 60


@require_safe
@never_cache
def type_code(request: HttpRequest) -> HttpResponse:
    code = request.GET.get("code", "")
    return table(request, code) if code else _ask_for_code(request)


@require_safe
@never_cache
def table(request: HttpRequest, code: str) -> HttpResponse:
    """The address names the match from here on, so that a reload does not jump to the next."""
    try:
        found = table_with_code(code)
    except NotFound as refusal:
        return _ask_for_code(request, refusal, code)
    if match := found.matches.filter(called=True).first():
        return redirect("table-scorecard", found.card.code, match.pk)
    return render(request, "pages/scorecard/free.html", {"table": found})


@require_safe
@never_cache
def scorecard(request: HttpRequest, match_id: int, code: str = "") -> HttpResponse:
    player = request.user if isinstance(request.user, Player) else None
    key = request.COOKIES.get(PHONE_COOKIE, "")
    if not re.fullmatch(PHONE_KEY, key):
        key = secrets.token_urlsafe(24)
    try:
        access = open_scorecard(match_id, Scorer(player, code, key))
    except NotFound as refusal:
        if not player and not code:
            return redirect_to_login(request.path)
        return _ask_for_code(request, refusal)
    setup = {
        "url": reverse("api:scorecard", args=[match_id]),
        "headers": {
            "X-Phone-Key": key,
            "X-Table-Code": re.sub(r"[^0-9A-Za-z]", "", code),
            "X-CSRFToken": get_token(request),
        },
        "scorecard": scorecard_json(access),
    }
    context = {"setup": setup, "access": access, "match": access.match, "code": code}
    response = render(request, "pages/scorecard/scorecard.html", context)
    response.set_cookie(
        PHONE_COOKIE,
        key,
        max_age=PHONE_COOKIE_AGE,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
    return response


def _ask_for_code(
    request: HttpRequest, refusal: NotFound | None = None, typed: str = ""
) -> HttpResponse:
    context = {"error": refusal and refusal.detail, "typed": typed[:20]}
    return render(request, "pages/scorecard/code.html", context, status=404 if refusal else 200)
