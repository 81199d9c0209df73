from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from tournaments.desk.admin.listing import Listing
from tournaments.desk.shell import organizer, refusals_shown, render_admin
from tournaments.desk.widgets import time_zone_choices
from tournaments.players.managing import found_club, owns, set_role, update_club
from tournaments.players.models import NAME_LENGTH, ORGANIZER_ROLES, Club, Role


class ClubForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        help_text=_("New tournaments start with this."),
        choices=time_zone_choices,
        initial="UTC",
    )


class NewClubForm(ClubForm):
    username = forms.CharField(label=_("Its owner's username"), max_length=NAME_LENGTH)


class RoleForm(forms.Form):
    username = forms.CharField(label=_("Username"), max_length=NAME_LENGTH)
    role = forms.TypedChoiceField(
        label=_("Role"),
        choices=[
            (Role.DIRECTOR, _("Director: runs tournaments")),
            (Role.OWNER, _("Owner: also chooses the organizers")),
            (Role.MEMBER, _("Member: not an organizer")),
        ],
        coerce=Role,
    )


@admin.register(Club)
class ClubAdmin(Listing):
    list_display = ["name", "time_zone"]
    search_fields = ["name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        return Club.objects.organized_by(organizer(request))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def add_page(self, request: HttpRequest) -> HttpResponse:
        by = organizer(request)
        form = NewClubForm(request.POST or None, initial={"username": by.username})
        if form.is_valid():
            with refusals_shown(request, form):
                given = form.cleaned_data
                club = found_club(
                    name=given["name"],
                    time_zone=given["time_zone"],
                    owner_username=given["username"],
                    by=by,
                )
                return redirect("admin:players_club_change", club.pk)
        return render_admin(request, "desk/admin/form.html", {"form": form}, title=_("New club"))

    def change_page(self, request: HttpRequest, found: Club) -> HttpResponse:
        by, about_a_role = organizer(request), "role" in request.POST
        initial = {"name": found.name, "time_zone": found.time_zone}
        form = ClubForm(None if about_a_role else request.POST or None, initial=initial)
        role_form = RoleForm(request.POST if about_a_role else None)
        if form.is_valid():
            with refusals_shown(request, form):
                update_club(club=found, by=by, **form.cleaned_data)
                messages.success(request, _("Saved the club."))
                return redirect("admin:players_club_change", found.pk)
        if role_form.is_valid():
            with refusals_shown(request, role_form):
                player = set_role(club=found, by=by, **role_form.cleaned_data)
                messages.success(request, _("Changed the role of %s.") % player.name)
                if player == by and role_form.cleaned_data["role"] == Role.MEMBER:
                    return redirect("home")
                return redirect("admin:players_club_change", found.pk)
        context = {
            "club": found,
            "form": form,
            "role_form": role_form,
            "is_owner": owns(by, found),
            "organizers": found.memberships.filter(role__in=ORGANIZER_ROLES)
            .select_related("player")
            .order_by("-role", "id"),
            "member_count": found.memberships.count(),
        }
        return render_admin(request, "desk/admin/club.html", context, title=found.name)
