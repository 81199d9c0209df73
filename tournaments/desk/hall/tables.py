"""The Tables tab."""

from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from gameplay.refusals import Invalid
from tournaments.desk.shell import organizer, refusals_shown, render_page, tournament_page
from tournaments.desk.widgets import by_name
from tournaments.events.models import Entry, Tournament
from tournaments.hall import room
from tournaments.hall.table_cards import replace_code, table_cards
from tournaments.matches.cards import match_cards
from tournaments.matches.models.tables import TABLE_NAME_LENGTH
from tournaments.matches.tables import room_of, room_tables

TABLES_A_PAGE = 64


class RoomForm(forms.Form):
    table_count = forms.IntegerField(
        label=_("Tables in the room"),
        required=False,
        min_value=1,
        max_value=room.MAX_TABLES,
        help_text=_(
            "With fewer tables than matches, the next match is called as one frees up. "
            "Left empty, there are as many as needed."
        ),
    )
    confirm_minutes = forms.IntegerField(
        label=_("Minutes before a result confirms itself"),
        required=False,
        min_value=1,
        max_value=room.MAX_CONFIRM_MINUTES,
        help_text=_(
            "When one side sends a result and nobody disputes it. "
            "Left empty, it waits for the other side or for you."
        ),
    )


class FixedTableForm(forms.Form):
    entry = forms.ModelChoiceField(Entry.objects.none(), label=_("Who cannot move"))
    table: "forms.ModelChoiceField[Any]" = forms.ModelChoiceField(
        None, label=_("Their table"), empty_label=_("Choose…")
    )

    def __init__(self, posted: Any, tournament: Tournament) -> None:
        super().__init__(posted)
        fields: Any = self.fields
        entries = tournament.entries.filter(status=Entry.Status.ACTIVE)
        fields["entry"].queryset = entries
        fields["entry"].choices = [("", _("Choose…")), *by_name(entries)]
        fields["table"].queryset = room_tables(tournament).filter(in_use=True, fixed_for=None)


@tournament_page
def tables(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if tournament.is_online:
        raise Http404
    stored, by = room_of(tournament), organizer(request)
    initial = {"table_count": stored.table_count, "confirm_minutes": stored.confirm_minutes}
    form = RoomForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        count, minutes = form.cleaned_data["table_count"], form.cleaned_data["confirm_minutes"]
        with refusals_shown(request, form), transaction.atomic():
            room.set_table_count(tournament=tournament, table_count=count, by=by)
            room.set_confirm_minutes(tournament=tournament, minutes=minutes, by=by)
            messages.success(request, _("Saved the room."))
            return redirect("admin:desk_tables", tournament.pk)
    page = Paginator(table_cards(tournament), TABLES_A_PAGE).get_page(request.GET.get("page"))
    playing = tournament.matches.filter(called=True, table__in=[card.table_id for card in page])
    matches = {card.match.table_id: card for card in match_cards(playing)}
    context = {
        "form": form,
        "fixed_form": FixedTableForm(None, tournament),
        "page": page,
        "rows": [(card.table, card, matches.get(card.table_id)) for card in page],
        "name_length": TABLE_NAME_LENGTH,
    }
    template = "desk/hall/tables.html"
    return render_page(request, tournament, template, context, tab="tables", title=_("Tables"))


@tournament_page
@require_POST
def fix_table(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = FixedTableForm(request.POST, tournament)
    with refusals_shown(request):
        if not form.is_valid():
            raise Invalid(
                gettext("Choose an entry, and a table that is in use and not kept for another.")
            )
        table, entry = form.cleaned_data["table"], form.cleaned_data["entry"]
        setting = room.TableSetting(table.name, table.in_use, entry)
        room.set_table(table=table, setting=setting, by=organizer(request))
        facts = {"table": table, "entry": entry}
        messages.success(request, _("%(table)s is kept for %(entry)s.") % facts)
    return redirect("admin:desk_tables", tournament.pk)


@tournament_page
@require_POST
def one_table(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    table = get_object_or_404(room_tables(tournament), number=number)
    was = room.TableSetting(table.name, table.in_use, table.fixed_for)
    settings = {
        "rename": replace(was, name=request.POST.get("name", "")),
        "close": replace(was, in_use=False),
        "open": replace(was, in_use=True),
        "unfix": replace(was, fixed_for=None),
    }
    action, by = request.POST.get("action", "rename"), organizer(request)
    place = room_tables(tournament).filter(number__lt=number).count()
    page = f"{reverse('admin:desk_tables', args=[tournament.pk])}?page={place // TABLES_A_PAGE + 1}"
    with refusals_shown(request):
        if action == "new-code":
            replace_code(table=table, by=by)
            messages.success(request, _("%s has a new code. Print its card again.") % table)
        elif action in settings:
            room.set_table(table=table, setting=settings[action], by=by)
            return redirect(f"{page}#table-{number}")
        else:
            raise Invalid(gettext("Choose what to do with the table."))
    return redirect(page)
