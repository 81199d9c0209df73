"""What the organizer asked to have printed."""

from dataclasses import dataclass
from functools import cached_property

from django.http import Http404, HttpRequest

from tournaments.events.models import Logo, Stage, Tournament
from tournaments.matches.models import Round

Context = dict[str, object]


class NothingToPrint(Exception):
    """Its sentence says what to do first."""


@dataclass
class Order:
    request: HttpRequest
    tournament: Tournament

    def number(self, name: str) -> int | None:
        text = self.request.GET.get(name, "")
        if text and not (text.isascii() and text.isdigit() and len(text) < 10):
            raise Http404
        return int(text) if text else None

    def choice(self, name: str) -> str:
        return self.request.GET.get(name, "")

    @cached_property
    def stages(self) -> list[Stage]:
        return list(self.tournament.stages.all())

    @property
    def current_stage(self) -> Stage:
        return next((s for s in reversed(self.stages) if s.started_at), self.stages[0])

    @property
    def stage(self) -> Stage | None:
        if (asked := self.number("stage")) is None:
            return None
        if not 1 <= asked <= len(self.stages):
            raise Http404
        return self.stages[asked - 1]

    @cached_property
    def round(self) -> Round | None:
        if (asked := self.number("round")) is None:
            return None
        rounds = Round.objects.filter(stage__tournament=self.tournament).select_related("stage")
        if found := rounds.filter(pk=asked).first():
            return found
        raise Http404


def logo_version(tournament: Tournament) -> int | None:
    """None without a logo. It changes when the logo does, which browsers keep for an hour."""
    return Logo.objects.filter(tournament=tournament).values_list("pk", flat=True).first()
