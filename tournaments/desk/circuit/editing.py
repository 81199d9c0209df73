"""What the pages of a schedule, a ladder and a series share: finding one, and its settings form."""

from collections.abc import Callable, Mapping
from hashlib import sha256
from typing import Any, ClassVar, Generic

from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from gameplay.refusals import Conflict, Invalid
from tournaments.circuit.saving import Row, lock
from tournaments.desk.shell import organizer, refusals_shown, render_admin
from tournaments.desk.widgets import time_zone_choices
from tournaments.players.models import Club, Player


def own(model: type[Row], request: HttpRequest) -> QuerySet[Row]:
    clubs = Club.objects.organized_by(organizer(request))
    return model._default_manager.filter(club__in=clubs).select_related("club")


def find_own(model: type[Row], request: HttpRequest, pk: int) -> Row:
    return get_object_or_404(own(model, request), pk=pk)


class ListField(forms.CharField):
    """Values separated by commas or spaces, each read by `item`."""

    def __init__(self, item: forms.Field, **options: Any) -> None:
        super().__init__(max_length=5000, **options)
        self.item = item

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[Any]:
        return [self._read(each) for each in super().clean(value).replace(",", " ").split()]

    def _read(self, text: str) -> Any:
        try:
            return self.item.clean(text)
        except forms.ValidationError as error:
            raise forms.ValidationError(f"“{text[:40]}”: {error.messages[0]}") from error


class SettingsForm(forms.Form, Generic[Row]):
    """Has the declared fields, and the rest of `order` as the model describes them."""

    order: ClassVar[tuple[str, ...]]

    def __init__(self, request: HttpRequest, row: Row) -> None:
        initial = {name: getattr(row, name) for name in self.order}
        super().__init__(request.POST if request.method == "POST" else None, initial=initial)
        self.row = row
        plain = [name for name in self.order if name not in self.fields]
        self.fields.update(forms.fields_for_model(type(row), plain))
        self.fields["time_zone"] = forms.ChoiceField(
            label=_("Time zone"), choices=time_zone_choices
        )
        self.fields["description"].widget.attrs["rows"] = 3
        for field in self.fields.values():
            if isinstance(field, forms.DateField):
                field.widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
        if row.pk is None:
            del self.fields["slug"]
        self.order_fields(self.order)

    def stamp(self, row: Row) -> str:
        return sha256(repr([getattr(row, name) for name in self.order]).encode()).hexdigest()[:16]

    def offer(self, name: str, rows: QuerySet[Any]) -> None:
        """Limit a choice of rows to the club's."""
        field = self.fields[name]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = rows.filter(club=self.row.club_id)

    def save(self, by: Player) -> Row:
        raise NotImplementedError


def new_row(model: type[Row], request: HttpRequest, slug: str) -> Row:
    club = get_object_or_404(Club.objects.organized_by(organizer(request)), slug=slug)
    return model(club=club, time_zone=club.time_zone)


def settings_page(
    request: HttpRequest, form: SettingsForm[Row], *, title: StrOrPromise, about: StrOrPromise
) -> HttpResponse:
    """To create the form's row, or to change it."""
    row = form.row
    seen = request.POST.get("seen") or form.stamp(row)
    if form.is_valid():
        with refusals_shown(request, form), transaction.atomic():
            if row.pk and seen != form.stamp(lock(type(row), row.pk)):
                sentence = _("This has been changed since you opened the page. Open it again.")
                raise Conflict(sentence, code="stale")
            saved = form.save(organizer(request))
            messages.success(request, _("Saved %s.") % saved.name)
            return redirect(f"admin:circuit_{row.page}", saved.pk)
    context = {"form": form, "seen": seen, "about": about, "row": row}
    return render_admin(request, "desk/circuit/settings.html", context, title=title)


def carry_out(
    request: HttpRequest, row: Row, actions: Mapping[str, Callable[[], object]]
) -> HttpResponse:
    """Do what the posted `do` names, and go back to the row's page, or after "delete" the list."""
    asked = request.POST.get("do", "")
    with refusals_shown(request):
        if asked in actions:
            actions[asked]()
            messages.success(
                request, _("Deleted %s.") % row.name if asked == "delete" else _("Done.")
            )
            if asked == "delete":
                return redirect("admin:circuit_home")
    return redirect(f"admin:circuit_{row.page}", row.pk)


def posted(request: HttpRequest, name: str, field: forms.Field) -> Any:
    """One value of a small form, or a refusal that says what is wrong with it."""
    try:
        return field.clean(request.POST.get(name))
    except forms.ValidationError as error:
        raise Invalid(f"{field.label}: {error.messages[0]}") from error
