"""Importing a roster: read it, show what it would do, and save it only when told to."""

import secrets
from collections.abc import Mapping

from django import forms
from django.contrib import messages
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from gameplay.refusals import Conflict, Refusal
from tournaments.desk.setup.roster_columns import posted_layout, role_choices, shown_columns
from tournaments.desk.shell import organizer, refusals_shown, render_page, tournament_page
from tournaments.events.importing import Imported, import_roster
from tournaments.events.models import Tournament
from tournaments.events.roster import MAX_BYTES, Layout, read_glance

PREVIEW_SECONDS = 60 * 60


class RosterForm(forms.Form):
    file = forms.FileField(
        label=_("Roster file"),
        help_text=_("A spreadsheet (.xlsx), CSV or text, just as your sign-up form gave it."),
        required=False,
    )
    text = forms.CharField(
        label=_("Or paste the names"),
        help_text=_("One team a line, or cells copied from a spreadsheet."),
        required=False,
        strip=False,
        max_length=500_000,
        widget=forms.Textarea({"rows": 8, "placeholder": _("Book Club: Ann Lee & Bo Diaz")}),
    )

    def clean(self) -> None:
        given = bool(self.cleaned_data.get("file")), bool(self.cleaned_data.get("text", "").strip())
        if not self.errors and sum(given) != 1:
            raise forms.ValidationError(_("Choose a file or paste the names, one or the other."))

    def content(self) -> bytes:
        file = self.cleaned_data["file"]
        return file.read(MAX_BYTES + 1) if file else self.cleaned_data["text"].encode()


@tournament_page
def upload_roster(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = RosterForm(request.POST, request.FILES) if request.method == "POST" else RosterForm()
    if form.is_valid():
        return _preview(request, tournament, form, form.content(), None)
    return _page(request, tournament, "roster", {"form": form})


@tournament_page
@require_POST
def assign_columns(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    with refusals_shown(request):
        data, _layout = _previewed(request, tournament)
        return _preview(request, tournament, RosterForm(), data, posted_layout(request.POST))
    return redirect("admin:desk_roster", tournament.pk)


@tournament_page
@require_POST
def confirm_roster(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    with refusals_shown(request):
        data, layout = _previewed(request, tournament)
        imported = import_roster(
            tournament=tournament, data=data, layout=layout, by=organizer(request), dry_run=False
        )
        sentence = _("Imported the roster: %(new)d new, %(updated)d updated.")
        messages.success(request, sentence % _counts(imported))
        return redirect("admin:desk_entries", tournament.pk)
    return redirect("admin:desk_roster", tournament.pk)


def _preview(
    request: HttpRequest,
    tournament: Tournament,
    form: RosterForm,
    data: bytes,
    layout: Layout | None,
) -> HttpResponse:
    """The roster is kept even if it is refused, so that its columns can be assigned."""
    ticket = secrets.token_urlsafe(12)
    cache.set(_key(request, tournament), (ticket, data, layout), PREVIEW_SECONDS)
    context: dict[str, object] = {"ticket": ticket}
    if glance := read_glance(data, layout):
        context |= {
            "columns": shown_columns(glance),
            "roles": role_choices(glance),
            "heading_row": glance.layout.heading_row,
        }
    try:
        imported = import_roster(
            tournament=tournament, data=data, layout=layout, by=organizer(request), dry_run=True
        )
    except Refusal as refusal:
        if form.is_bound:
            form.add_error("file" if "file" in refusal.fields else None, refusal.detail)
        else:
            messages.error(request, refusal.detail)
        return _page(request, tournament, "roster", context | {"form": form})
    # A pasted list has no headings to recognise, but a table of several columns should.
    roles = glance.layout.columns if glance else ()
    context |= {
        "recognised": any(roles) or len(roles) <= 2,
        "roster": imported.roster,
        "lines": list(zip(imported.roster.entries, imported.changes, strict=True)),
        "counts": _counts(imported),
    }
    return _page(request, tournament, "roster_preview", context)


def _previewed(request: HttpRequest, tournament: Tournament) -> tuple[bytes, Layout | None]:
    ticket, data, layout = cache.get(_key(request, tournament), ("", None, None))
    if data is None or not constant_time_compare(ticket, request.POST.get("ticket", "")):
        raise Conflict(str(_("That preview is out of date. Give the roster again.")))
    return data, layout


def _page(
    request: HttpRequest, tournament: Tournament, name: str, context: Mapping[str, object]
) -> HttpResponse:
    template, title = f"desk/setup/{name}.html", _("Import a roster")
    return render_page(request, tournament, template, context, tab="entries", title=title)


def _key(request: HttpRequest, tournament: Tournament) -> str:
    """One roster for each organizer and tournament, so that previews cannot pile up."""
    return f"roster:{tournament.pk}:{organizer(request).pk}"


def _counts(imported: Imported) -> dict[str, int]:
    return {kind: imported.changes.count(kind) for kind in ("new", "updated", "unchanged")}
