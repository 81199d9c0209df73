"""The queue, and one report with its evidence."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from tournaments.community import moderating
from tournaments.community.models import Report
from tournaments.community.sharing import sharing_in
from tournaments.desk.moderation.forms import RulingForm
from tournaments.desk.shell import organizer, refusals_shown, render_admin
from tournaments.matches.models import Match

REPORTS_A_PAGE = 50


def report_badge(request: HttpRequest) -> dict[str, object]:
    """For the sidebar's item: how many reports are waiting."""
    if not request.user.is_authenticated:
        return {}
    waiting = moderating.reports_for(organizer(request)).filter(status=Report.Status.OPEN)
    return {"badge": waiting.count()}


@require_safe
def queue(request: HttpRequest) -> HttpResponse:
    closed = "closed" in request.GET
    mine = moderating.reports_for(organizer(request))
    reports = mine.filter(status=Report.Status.OPEN)
    if closed:
        reports = mine.exclude(status=Report.Status.OPEN).order_by("-closed_at", "-id")
    page = Paginator(reports, REPORTS_A_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "closed": closed, "tab": "closed" if closed else "open"}
    return render_admin(request, "desk/moderation/queue.html", context, title=_("Reports"))


@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, pk: int) -> HttpResponse:
    found, by = _find(request, pk), organizer(request)
    room = found.room
    form = RulingForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_shown(request, form):
            sanction = moderating.sanction_for_report(report=found, by=by, **form.cleaned_data)
            messages.success(request, f"{sanction}.")
            return redirect("admin:moderation_reports")
    matches = Match.objects.select_related("tournament").filter(games__game=room.game_id)
    match = matches.first() if room.game_id else None
    earlier = moderating.reports_for(by).filter(player=found.player, room__club=room.club)
    context = {
        "report": found,
        "form": form,
        "chat": moderating.chat_around(found),
        "notes": moderating.notes_of_accused(found),
        "match": match,
        "sharing": sharing_in(match) if match else [],
        "sanctions": moderating.sanctions_for(by).filter(player=found.player, club=room.club),
        "other_reports": earlier.exclude(pk=pk).count(),
    }
    with timezone.override(room.club.time_zone if room.club else None):
        return render_admin(request, "desk/moderation/report.html", context, title=_("Report"))


@require_POST
def dismiss(request: HttpRequest, pk: int) -> HttpResponse:
    with refusals_shown(request):
        moderating.dismiss_report(report=_find(request, pk), by=organizer(request))
        messages.success(request, _("The report is dismissed."))
    return redirect("admin:moderation_reports")


@require_POST
def remove(request: HttpRequest, pk: int, message_id: int) -> HttpResponse:
    message = get_object_or_404(_find(request, pk).room.messages, pk=message_id)
    with refusals_shown(request):
        moderating.remove_message(message=message, by=organizer(request))
        messages.success(request, _("The message is removed from the chat."))
    return redirect("admin:moderation_report", pk)


def _find(request: HttpRequest, pk: int) -> Report:
    return get_object_or_404(moderating.reports_for(organizer(request)), pk=pk)
