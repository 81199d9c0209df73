from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from gameplay.refusals import Invalid
from tournaments.desk.admin.listing import Listing
from tournaments.desk.shell import organizer, refusals_shown, refused, render_admin
from tournaments.events.qr import qr_svg
from tournaments.hall.network import phone_url
from tournaments.players import staff
from tournaments.players.clubs import organizes
from tournaments.players.forms import ClubForm
from tournaments.players.managing import found_club, update_club
from tournaments.players.models import NAME_LENGTH, Club, Player
from tournaments.players.roles import DUTIES, STAFF_ROLES, Power, Role, why_refused


class NewClubForm(ClubForm):
    username = forms.CharField(label=_("Its owner's username"), max_length=NAME_LENGTH)


class InvitationForm(forms.Form):
    role = forms.ChoiceField(
        label=_("Role"), choices=[(role, role.label) for role in reversed(STAFF_ROLES)]
    )
    note = forms.CharField(
        label=_("Who it is for"),
        help_text=_("A reminder for the owners. It is optional."),
        max_length=NAME_LENGTH,
        required=False,
    )


class RoleForm(forms.Form):
    player = forms.IntegerField()
    role = forms.ChoiceField(choices=Role.choices)


class RevokingForm(forms.Form):
    invitation = forms.IntegerField()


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
                club = found_club(owner_username=given.pop("username"), by=by, **given)
                return redirect("admin:players_club_change", club.pk)
        return render_admin(request, "desk/admin/form.html", {"form": form}, title=_("New club"))

    def change_page(self, request: HttpRequest, found: Club) -> HttpResponse:
        by = organizer(request)
        is_owner = organizes(by, found.pk, Power.MANAGE_CLUB)
        if request.method == "POST" and not is_owner:
            return refused(request, why_refused(Power.MANAGE_CLUB))
        if "action" in request.POST:
            with refusals_shown(request):
                messages.success(request, _change_staff(request, found, by))
            if not organizes(by, found.pk):
                return redirect("home")
            return redirect("admin:players_club_change", found.pk)
        initial = {"name": found.name, "time_zone": found.time_zone}
        form = ClubForm(request.POST or None, initial=initial)
        if form.is_valid():
            with refusals_shown(request, form):
                update_club(club=found, by=by, **form.cleaned_data)
                messages.success(request, _("Saved the club."))
                return redirect("admin:players_club_change", found.pk)
        context = {
            "club": found,
            "form": form,
            "invitation_form": InvitationForm(),
            "invitations": _invitations(request, found) if is_owner else [],
            "days": staff.INVITATION_DAYS,
            "is_owner": is_owner,
            "staff": staff.staff_of(found),
            "roles": [(role, DUTIES[role]) for role in STAFF_ROLES],
            "member_count": found.memberships.count(),
        }
        with timezone.override(found.time_zone):
            return render_admin(request, "desk/admin/club.html", context, title=found.name)


def _change_staff(request: HttpRequest, club: Club, by: Player) -> str:
    action = request.POST["action"]
    if action == "invite" and (inviting := InvitationForm(request.POST)).is_valid():
        staff.invite(club=club, by=by, **inviting.cleaned_data)
        return str(_("The invitation is ready. Send its link to one person."))
    if action == "revoke" and (revoking := RevokingForm(request.POST)).is_valid():
        invitation = club.invitations.filter(pk=revoking.cleaned_data["invitation"]).first()
        if invitation is None:
            raise Invalid(str(_("That invitation has already been used or revoked.")))
        staff.revoke_invitation(invitation=invitation, by=by)
        return str(_("The invitation is revoked."))
    if action == "role" and (changing := RoleForm(request.POST)).is_valid():
        player = get_object_or_404(Player, pk=changing.cleaned_data["player"])
        staff.set_role(club=club, player=player, role=changing.cleaned_data["role"], by=by)
        return _("Changed the role of %s.") % player.name
    raise Invalid(str(_("That form was not complete. Try again.")))


def _invitations(request: HttpRequest, club: Club) -> list[dict[str, object]]:
    shown: list[dict[str, object]] = []
    for invitation in staff.open_invitations().filter(club=club):
        address = phone_url(request, reverse("staff-invitation", args=[invitation.token]))
        code = qr_svg(address, label=str(_("The invitation's link")))
        shown.append({"invitation": invitation, "address": address, "code": code})
    return shown
