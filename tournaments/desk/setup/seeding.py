from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from gameplay.refusals import Invalid
from tournaments.desk.shell import organizer, refusals_shown, render_page, tournament_page
from tournaments.events.models import Entry, Tournament
from tournaments.matches.field import reseed


@tournament_page
def seeding(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        with refusals_shown(request):
            order = None if "random" in request.POST else _order(request.POST.get("order", ""))
            reseed(tournament=tournament, order=order, by=organizer(request))
            messages.success(request, _("Saved the seeding."))
        return redirect("admin:desk_seeding", tournament.pk)
    active = tournament.entries.filter(status=Entry.Status.ACTIVE)
    context = {"entries": list(active.values_list("pk", "name"))}
    template = "desk/setup/seeding.html"
    return render_page(request, tournament, template, context, tab="entries", title=_("Seeding"))


def _order(text: str) -> list[int]:
    """All the ids come in one field, because Django refuses a form of over 1,000."""
    try:
        return [int(part) for part in text.split(",")]
    except ValueError:
        raise Invalid(_("That is not an order of entries. Arrange them again.")) from None
