from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.formats import date_format
from django.utils.timezone import localtime, override
from django.utils.translation import gettext_lazy as _

from tournaments.desk.admin.listing import Listing
from tournaments.desk.home import with_entry_counts
from tournaments.desk.setup.creating import new_tournament
from tournaments.desk.shell import organizer
from tournaments.events.models import Tournament
from tournaments.players.clubs import organizes
from tournaments.players.roles import Power


@admin.register(Tournament)
class TournamentAdmin(Listing):
    list_display = ["name", "status", "entered", "venue", "start", "club"]
    list_filter = ["status", "venue", ("club", admin.RelatedOnlyFieldListFilter)]
    list_select_related = ["club"]
    search_fields = ["name"]
    when_empty = _("A name is all that a tournament needs to begin with.")
    needs = Power.SEE_EVENTS

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return with_entry_counts(Tournament.objects.organized_by(organizer(request), self.needs))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_module_permission(request) and Power.RUN_EVENTS in organizer(request).powers

    def add_page(self, request: HttpRequest) -> HttpResponse:
        return new_tournament(request)

    def change_page(self, request: HttpRequest, found: Tournament) -> HttpResponse:
        if not found.is_being_set_up:
            return redirect("admin:desk_run", found.pk)
        sets_up = organizes(request.user, found.club_id)
        return redirect("admin:desk_entries" if sets_up else "admin:desk_door", found.pk)

    @admin.display(description=_("entries"), ordering="entry_count")
    def entered(self, tournament: Tournament) -> int:
        return vars(tournament)["entry_count"]

    @admin.display(description=_("starts"), ordering="starts_at")
    def start(self, tournament: Tournament) -> str | None:
        if tournament.starts_at is None:
            return None
        with override(tournament.time_zone):
            return date_format(localtime(tournament.starts_at), "j M Y, H:i T")
