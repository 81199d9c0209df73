"""What the pages that a link in a mail opens have in common."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from gameplay.refusals import NotFound
from spades_site.pages.own_account import shown_or_posted


def opened_from_mail(
    view: Callable[[HttpRequest, str], HttpResponse],
) -> Callable[..., HttpResponse]:
    """Only a POST may change anything, because mail filters open links to check them."""

    @never_cache
    @shown_or_posted
    @wraps(view)
    def page(request: HttpRequest, token: str) -> HttpResponse:
        try:
            return view(request, token)
        except NotFound as refusal:
            context = {"cause": refusal.detail}
            return render(request, "pages/notices/dead_link.html", context, status=404)

    return page
