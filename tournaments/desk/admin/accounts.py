from django import forms
from django.contrib import admin, messages
from django.contrib.auth import update_session_auth_hash
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from tournaments.desk.admin.listing import Listing
from tournaments.desk.shell import organizer, refusals_shown, render_admin
from tournaments.players.managing import update_account
from tournaments.players.models import Player


class AccountForm(forms.Form):
    is_active = forms.BooleanField(
        label=_("Active"),
        help_text=_("An account that is not active cannot sign in. Its results stay."),
        required=False,
    )
    password = forms.CharField(
        label=_("New password"),
        help_text=_("Leave it empty to keep the present one. A new one signs them out everywhere."),
        required=False,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


@admin.register(Player)
class AccountAdmin(Listing):
    """For the site's owner alone."""

    list_display = ["name", "username", "is_active", "is_superuser", "joined_at"]
    list_filter = ["is_active", ("username", admin.EmptyFieldListFilter)]
    search_fields = ["name", "username"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        people = Player.objects.filter(bot_level="").order_by("name", "id")
        return people if request.user.is_superuser else people.none()

    def refusal(self) -> str:
        return str(_("Only the site's owner can do that."))

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def change_page(self, request: HttpRequest, found: Player) -> HttpResponse:
        data = request.POST if request.method == "POST" else None
        form, by = AccountForm(data, initial={"is_active": found.is_active}), organizer(request)
        if not found.username:
            form.fields["password"].widget = forms.HiddenInput()
        if form.is_valid():
            with refusals_shown(request, form):
                update_account(player=found, by=by, **form.cleaned_data)
                if found == by:
                    update_session_auth_hash(request, found)
                messages.success(request, _("Saved the account of %s.") % found.name)
                return redirect("admin:players_player_changelist")
        title = f"{found.name} ({found.username})" if found.username else found.name
        return render_admin(request, "desk/admin/form.html", {"form": form}, title=title)
