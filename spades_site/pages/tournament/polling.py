"""Pages that keep themselves up to date.

A page carries a stamp of what it was made from, and asks for itself again every few seconds with
that stamp in a header. While the stamp still holds, the answer is empty.
"""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from gameplay.games.models import Game


def stamp_of(request: HttpRequest, games: QuerySet[Game], *facts: object) -> str:
    """Keyed, because a plain hash of a sealed table's scores could be guessed."""
    scores = list(games.order_by("pk").values_list("pk", "status", "hand_number", "scores"))
    return salted_hmac("page-stamp", repr((request.user.pk, scores, facts))).hexdigest()


def unchanged(request: HttpRequest, stamp: str) -> HttpResponse | None:
    return HttpResponse(status=204) if request.headers.get("X-Seen") == stamp else None
