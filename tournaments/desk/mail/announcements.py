"""Writing to a tournament's entrants, or to all of a club's members."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods

from tournaments.community import announcing
from tournaments.community.models import HEADLINE_LENGTH
from tournaments.desk.shell import (
    organizer,
    refusals_shown,
    render_admin,
    render_page,
    tournament_page,
)
from tournaments.events.models import Tournament
from tournaments.notices.outbox import is_sending
from tournaments.players.models import Club

ANNOUNCEMENTS_A_PAGE = 20

shown_or_posted = require_http_methods(["GET", "HEAD", "POST"])


class AnnouncementForm(forms.Form):
    subject = forms.CharField(label=_("Subject"), max_length=HEADLINE_LENGTH)
    body = forms.CharField(
        label=_("Message"),
        help_text=_("Plain text. It is optional."),
        required=False,
        widget=forms.Textarea({"rows": 6, "maxlength": announcing.TEXT_LENGTH}),
    )


class TakingDownForm(forms.Form):
    take_down = forms.IntegerField()


@tournament_page
@shown_or_posted
def to_entrants(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = _form(request)
    if _carried_out(request, form, tournament.club, tournament):
        return redirect(request.path)
    context = _context(request, form, tournament.club, tournament)
    template = "desk/mail/to_entrants.html"
    return render_page(request, tournament, template, context, tab="announce", title=_("Announce"))


@shown_or_posted
def to_club(request: HttpRequest) -> HttpResponse:
    clubs = {club.slug: club for club in Club.objects.organized_by(organizer(request))}
    club, form = clubs.get(request.GET.get("club") or next(iter(clubs), "")), _form(request)
    if club is None:
        raise Http404
    if _carried_out(request, form, club, None):
        return redirect(request.get_full_path())
    context = _context(request, form, club, None) | {"clubs": clubs.values(), "tab": "announce"}
    with timezone.override(club.time_zone):
        return render_admin(request, "desk/mail/to_club.html", context, title=_("Announcements"))


def _form(request: HttpRequest) -> AnnouncementForm:
    is_written = request.method == "POST" and "take_down" not in request.POST
    return AnnouncementForm(request.POST if is_written else None)


def _carried_out(
    request: HttpRequest, form: AnnouncementForm, club: Club, tournament: Tournament | None
) -> bool:
    by = organizer(request)
    if (chosen := TakingDownForm(request.POST)).is_valid():
        standing = announcing.announcements_of(club, tournament)
        found = get_object_or_404(standing, pk=chosen.cleaned_data["take_down"])
        announcing.take_down(announcement=found, by=by)
        messages.success(request, _("It is taken down. Mail that has gone cannot be recalled."))
        return True
    if form.is_valid():
        with refusals_shown(request, form):
            made = announcing.announce(club=club, tournament=tournament, by=by, **form.cleaned_data)
            said = ngettext("Announced to %d person.", "Announced to %d people.", made.reached)
            messages.success(request, said % made.reached)
            return True
    return False


def _context(
    request: HttpRequest, form: AnnouncementForm, club: Club, tournament: Tournament | None
) -> dict[str, Any]:
    earlier = announcing.announcements_of(club, tournament).select_related("author")
    return {
        "club": club,
        "form": form,
        "audience": announcing.audience_of(club, tournament).count(),
        "is_sending": is_sending(),
        "page": Paginator(earlier, ANNOUNCEMENTS_A_PAGE).get_page(request.GET.get("page")),
    }
