from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from gameplay.refusals import Invalid
from tournaments.desk.shell import organizer, refusals_shown, render_page, tournament_page
from tournaments.events.models import Entry, Tournament
from tournaments.matches.field import reseed
from tournaments.ratings.seeding import entry_ratings

_BUTTONS = (Tournament.Seeding.RANDOM, Tournament.Seeding.RATING)


@tournament_page
def seeding(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        with refusals_shown(request):
            ways = [way for way in _BUTTONS if way in request.POST]
            order = ways[0] if ways else _order(request.POST.get("order", ""))
            reseed(tournament=tournament, order=order, by=organizer(request))
            messages.success(request, _("Saved the seeding."))
        return redirect("admin:desk_seeding", tournament.pk)
    active = tournament.entries.filter(status=Entry.Status.ACTIVE)
    ratings = entry_ratings(tournament)
    entries = [(pk, name, ratings.get(pk)) for pk, name in active.values_list("pk", "name")]
    context = {"entries": entries, "has_ratings": bool(ratings)}
    template = "desk/setup/seeding.html"
    return render_page(request, tournament, template, context, tab="entries", title=_("Seeding"))


def _order(text: str) -> list[int]:
    """All the ids come in one field, because Django refuses a form of over 1,000."""
    try:
        return [int(part) for part in text.split(",")]
    except ValueError:
        raise Invalid(_("That is not an order of entries. Arrange them again.")) from None
