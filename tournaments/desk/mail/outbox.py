"""Where mail goes, and what has become of it."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from tournaments.desk.shell import organizer, refusals_shown, render_admin
from tournaments.notices.carriers import mail_folder
from tournaments.notices.composing import sender_at
from tournaments.notices.models import Mail
from tournaments.notices.outbox import outbox_for, tally_of, try_again
from tournaments.players.site_address import public_address, set_public_address, site_address

MAIL_A_PAGE = 50


class AddressForm(forms.Form):
    public_address = forms.CharField(
        label=_("The site's public address"),
        help_text=_("Links in mail begin with it. For example, https://spades.example.org."),
        max_length=200,
        required=False,
    )


@require_http_methods(["GET", "HEAD", "POST"])
def outbox(request: HttpRequest) -> HttpResponse:
    by = organizer(request)
    if "again" in request.POST:
        with refusals_shown(request):
            count = try_again(by=by, refused_too=request.POST["again"] == "refused")
            messages.success(request, _("Mails to be tried again now: %d.") % count)
        return redirect("admin:mail_outbox")
    given, origin = public_address(), site_address()
    data = request.POST if request.method == "POST" else None
    form = AddressForm(data, initial={"public_address": given})
    if form.is_valid():
        with refusals_shown(request, form):
            set_public_address(address=form.cleaned_data["public_address"], by=by)
            messages.success(request, _("Saved the site's address."))
            return redirect("admin:mail_outbox")
    mail, status = outbox_for(by), request.GET.get("status")
    shown = mail.filter(status=status) if status in Mail.Status.values else mail
    context = {
        "tab": "outbox",
        "server": settings.MAIL_SERVER and "{host}:{port}".format(**settings.MAIL_SERVER),
        "folder": mail_folder(),
        "sender": sender_at(origin),
        "origin": origin,
        "is_guessed": not given,
        "form": form,
        "tally": tally_of(mail),
        "status": status,
        "statuses": Mail.Status.choices,
        "page": Paginator(shown, MAIL_A_PAGE).get_page(request.GET.get("page")),
    }
    return render_admin(request, "desk/mail/outbox.html", context, title=_("Mail"))
