"""Pairing a round by hand. It is typed as lines, which suits four entries and four thousand."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from tournaments import formats
from tournaments.desk.shell import organizer, refusals_shown, render_page, tournament_page
from tournaments.events.models import Tournament
from tournaments.formats.model import Bye
from tournaments.matches import progress
from tournaments.matches.rulings import MAX_POINTS
from tournaments.matches.state import StageState, read_current
from tournaments.players.name_keys import name_key

_BETWEEN_SIDES = re.compile(r"\s+vs?\.?\s+", re.IGNORECASE)


@dataclass(frozen=True)
class Candidate:
    id: int
    name: str
    seed: int
    points: float

    @property
    def written(self) -> str:
        """A name that could be misread is written as its seed."""
        unclear = _BETWEEN_SIDES.search(f" {self.name} ") or self.name.startswith("#")
        return f"#{self.seed}" if unclear else self.name


def _lines(label: object, rows: int, help_text: object) -> forms.CharField:
    widget = forms.Textarea({"rows": rows, "spellcheck": "false"})
    return forms.CharField(
        label=str(label), help_text=str(help_text), required=False, widget=widget
    )


def _points(initial: float) -> forms.FloatField:
    return forms.FloatField(
        label=_("Points for each"), initial=initial, min_value=0, max_value=MAX_POINTS
    )


class PairingForm(forms.Form):
    def __init__(self, data: QueryDict | None, field: list[Candidate], bye_points: float) -> None:
        super().__init__(data)
        self.known = {name_key(each.name): each for each in field}
        self.known |= {f"#{each.seed}": each for each in field}
        self.placed: set[Candidate] = set()
        # A field called "matches" would hide the form element's method of that name from scripts.
        self.fields.update(
            tables=_lines(
                _("Matches"), 8, _("One a line, by name or seed: “Aces v Kings” or “#1 v #4”.")
            ),
            byes=_lines(_("Byes"), 2, _("One entry a line.")),
            bye_points=_points(bye_points),
            requested=_lines(_("Byes that were asked for"), 2, _("Tiebreaks treat these apart.")),
            requested_points=_points(0),
        )

    def clean_tables(self) -> list[list[int]]:
        return list(self._read("tables"))

    def clean_byes(self) -> list[int]:
        return [entry for line in self._read("byes") for entry in line]

    def clean_requested(self) -> list[int]:
        return [entry for line in self._read("requested") for entry in line]

    def byes_given(self) -> dict[int, Bye]:
        given = self.cleaned_data
        return dict.fromkeys(given["byes"], Bye(given["bye_points"])) | dict.fromkeys(
            given["requested"], Bye(given["requested_points"], requested=True)
        )

    def _read(self, name: str) -> Iterator[list[int]]:
        for number, line in enumerate(self.cleaned_data[name].splitlines(), start=1):
            if line.strip():
                yield [self._entry(part, number) for part in _BETWEEN_SIDES.split(line.strip())]

    def _entry(self, text: str, line: int) -> int:
        found = self.known.get(name_key(text))
        if found is None:
            sentence = _("Line %(line)d: no entry in this stage is called “%(name)s”.")
            raise forms.ValidationError(sentence % {"line": line, "name": text[:60]})
        if found in self.placed:
            sentence = _("Line %(line)d: %(name)s is already in this round.")
            raise forms.ValidationError(sentence % {"line": line, "name": found.name})
        self.placed.add(found)
        return found.id


@tournament_page
def pair(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    state = read_current(tournament) if tournament.status == Tournament.Status.RUNNING else None
    if state is None or progress.next_step(tournament, state) is not progress.Step.PAIR:
        messages.error(request, _("There is no round to pair by hand now."))
        return redirect("admin:desk_run", tournament.pk)
    field = _candidates(tournament, state)
    form = PairingForm(request.POST or None, field, state.facts.plan.points.bye)
    if form.is_valid():
        with refusals_shown(request, form):
            matches, byes = form.cleaned_data["tables"], form.byes_given()
            progress.pair_round(
                tournament=tournament, matches=matches, byes=byes, by=organizer(request)
            )
            messages.success(request, _("The round is paired."))
            return redirect("admin:desk_run", tournament.pk)
    number = max((fixture.round for fixture in state.facts.fixtures), default=0) + 1
    context = {"form": form, "candidates": field, "sides": state.facts.plan.table_sides}
    template, title = "desk/running/pair.html", _("Pair round %d") % number
    return render_page(request, tournament, template, context, tab="desk", title=title)


def _candidates(tournament: Tournament, state: StageState) -> list[Candidate]:
    """Those still in the stage, in the order of the standings."""
    names = dict(tournament.entries.values_list("pk", "name"))
    seeds = {e.id: e.seed for e in state.facts.entrants if e.withdrawal_order is None}
    return [
        Candidate(row.entry, names[row.entry], seeds[row.entry], row.points)
        for row in formats.rank(state.facts, explain=False)
        if row.entry in seeds
    ]
