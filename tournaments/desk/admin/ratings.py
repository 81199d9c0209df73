from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.desk.admin.listing import Listing
from tournaments.desk.shell import organizer
from tournaments.players.models import Club
from tournaments.players.roles import Power
from tournaments.ratings.models import Rating


@admin.register(Rating)
class RatingAdmin(Listing):
    """Ratings follow from results, so there is nothing to edit: a row opens its player's page."""

    list_display = ["player", "rating", "matches", "standing", "club"]
    list_filter = [("club", admin.RelatedOnlyFieldListFilter)]
    list_select_related = ["player", "club"]
    search_fields = ["player__name"]
    ordering = ["-mu", "id"]
    needs = Power.SEE_EVENTS
    when_empty = _("A player is rated after their first match against people in your club.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Rating]:
        clubs = Club.objects.organized_by(organizer(request), self.needs)
        return Rating.objects.filter(club__in=clubs, player__is_active=True)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def change_page(self, request: HttpRequest, found: Rating) -> HttpResponse:
        return redirect(reverse("player", args=[found.player_id], query={"club": found.club.slug}))

    @admin.display(description=_("rating"), ordering="mu")
    def rating(self, found: Rating) -> str:
        return str(found.points)

    @admin.display(description=_("standing"))
    def standing(self, found: Rating) -> str:
        return gettext("Provisional") if found.provisional else gettext("Settled")
