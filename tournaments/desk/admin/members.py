from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from tournaments.desk.admin.listing import Listing
from tournaments.desk.shell import organizer, render_admin
from tournaments.players.managing import update_contact
from tournaments.players.models import Club, Membership
from tournaments.players.roles import Power


class ContactForm(forms.ModelForm[Membership]):
    class Meta:
        model = Membership
        fields = ["email", "phone"]
        help_texts = {"phone": _("Only this club's owners and directors see these details.")}


@admin.register(Membership)
class MembershipAdmin(Listing):
    list_display = ["player", "email", "phone", "role", "club"]
    list_filter = ["role", ("club", admin.RelatedOnlyFieldListFilter)]
    list_select_related = ["player", "club"]
    search_fields = ["player__name", "email", "phone"]
    when_empty = _("People become members when they enter one of your events.")
    needs = Power.SEE_CONTACTS

    def get_queryset(self, request: HttpRequest) -> QuerySet[Membership]:
        clubs = Club.objects.organized_by(organizer(request), self.needs)
        return Membership.objects.filter(club__in=clubs).order_by("player__name", "id")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def change_page(self, request: HttpRequest, found: Membership) -> HttpResponse:
        form = ContactForm(request.POST or None, instance=found)
        if form.is_valid():
            update_contact(member=found, by=organizer(request), **form.cleaned_data)
            messages.success(request, _("Saved the contact details of %s.") % found)
            return redirect("admin:players_membership_changelist")
        return render_admin(request, "desk/admin/form.html", {"form": form}, title=str(found))
