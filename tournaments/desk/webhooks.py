"""A club's webhooks, and each one's log."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from tournaments.desk.shell import club_page, organizer, refusals_shown, render_admin
from tournaments.players.models import Club, Player
from tournaments.players.roles import Power
from tournaments.webhooks import managing
from tournaments.webhooks.models import URL_LENGTH, Delivery, Webhook

DELIVERIES_A_PAGE = 25
shown_or_posted = require_http_methods(["GET", "HEAD", "POST"])


class AddressForm(forms.Form):
    url = forms.CharField(
        label=_("Address"),
        max_length=URL_LENGTH,
        widget=forms.URLInput({"placeholder": "https://example.org/spades"}),
    )


class NewWebhookForm(AddressForm):
    def __init__(self, data: Any, clubs: QuerySet[Club]) -> None:
        super().__init__(data)
        self.fields["club"] = forms.ModelChoiceField(clubs, label=_("Club"), empty_label=None)


def _own(by: Player) -> QuerySet[Webhook]:
    return Webhook.objects.filter(club__in=Club.objects.organized_by(by)).select_related("club")


@shown_or_posted
def webhooks(request: HttpRequest) -> HttpResponse:
    by = organizer(request)
    form = NewWebhookForm(request.POST or None, Club.objects.organized_by(by))
    if form.is_valid():
        with refusals_shown(request, form):
            made = managing.add_webhook(by=by, **form.cleaned_data)
            messages.success(request, _("Added the webhook. Give its receiver the secret."))
            return redirect("admin:webhook", made.pk)
    last = Delivery.objects.filter(webhook=OuterRef("pk")).values("status")[:1]
    context = {"form": form, "webhooks": _own(by).annotate(last=Subquery(last))}
    return render_admin(request, "desk/webhooks/list.html", context, title=_("Webhooks"))


@shown_or_posted
def webhook(request: HttpRequest, pk: int) -> HttpResponse:
    by, action = organizer(request), request.POST.get("action")
    hook = get_object_or_404(_own(by), pk=pk)
    form = AddressForm(request.POST if action == "move" else None, initial={"url": hook.url})
    if form.is_valid():
        with refusals_shown(request, form):
            managing.change_webhook(webhook=hook, by=by, **form.cleaned_data)
            messages.success(request, _("Saved the address."))
            return redirect("admin:webhook", pk)
    if request.method == "POST" and action != "move":
        with refusals_shown(request):
            _act(request, hook, action)
        return redirect("admin:webhooks") if action == "delete" else redirect("admin:webhook", pk)
    log = Paginator(hook.deliveries.select_related("tournament"), DELIVERIES_A_PAGE)
    context = {"webhook": hook, "form": form, "page": log.get_page(request.GET.get("page"))}
    return render_admin(request, "desk/webhooks/webhook.html", context, title=_("Webhook"))


def _act(request: HttpRequest, hook: Webhook, action: str | None) -> None:
    by = organizer(request)
    match action:
        case "pause" | "resume":
            managing.change_webhook(webhook=hook, is_active=action == "resume", by=by)
        case "secret":
            managing.replace_secret(webhook=hook, by=by)
            messages.success(request, _("Replaced the secret. Give its receiver the new one."))
        case "delete":
            managing.delete_webhook(webhook=hook, by=by)
            messages.success(request, _("Deleted the webhook."))
        case "ping":
            managing.ping(webhook=hook, by=by)
            messages.success(request, _("A test message is on its way."))
        case "again":
            chosen = forms.ModelChoiceField(hook.deliveries.all())
            try:
                delivery = chosen.clean(request.POST.get("delivery"))
            except forms.ValidationError:
                messages.error(request, _("That delivery is no longer in the log."))
            else:
                managing.send_again(delivery=delivery, by=by)
                messages.success(request, _("It is on its way again."))


urlpatterns = [
    path("", club_page(Power.RUN_EVENTS, webhooks), name="webhooks"),
    path("<int:pk>/", club_page(Power.RUN_EVENTS, webhook), name="webhook"),
]
