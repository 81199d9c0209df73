"""What the site's owner chooses for every club."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from tournaments.desk.shell import organizer, refused, render_admin
from tournaments.players.managing import anyone_may_found_clubs, update_site


class SiteForm(forms.Form):
    anyone_may_found_clubs = forms.BooleanField(
        label=_("Anyone with an account may found a club"),
        help_text=_("They do it from their account page. Otherwise only you can found one."),
        required=False,
    )


def site_settings(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        return refused(request, _("Only the site's owner can do that."))
    data = request.POST if request.method == "POST" else None
    form = SiteForm(data, initial={"anyone_may_found_clubs": anyone_may_found_clubs()})
    if form.is_valid():
        update_site(by=organizer(request), **form.cleaned_data)
        messages.success(request, _("Saved the site's settings."))
        return redirect("admin:site_settings")
    context = {"form": form, "tab": "settings"}
    return render_admin(request, "desk/status/settings.html", context, title=_("Site settings"))
