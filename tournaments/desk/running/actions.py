"""Small forms that each call one service, several to a page."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, ClassVar, Generic, TypeVar

from django import forms
from django.contrib import messages
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import HttpRequest, QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tournaments.desk.shell import organizer, refusals_shown
from tournaments.events.people import Who
from tournaments.players.models import NAME_LENGTH, Player

Subject = TypeVar("Subject")


class Action(forms.Form, Generic[Subject]):
    key: ClassVar[str]
    title: ClassVar[StrOrPromise]
    button: ClassVar[StrOrPromise]
    explanation: ClassVar[StrOrPromise] = ""
    dangerous: ClassVar[bool] = False

    def __init__(self, data: QueryDict | None, subject: Subject) -> None:
        super().__init__(data, auto_id=f"{self.key}_%s")
        self.subject = subject
        self.prepare()

    @classmethod
    def is_offered(cls, subject: Subject) -> bool:
        raise NotImplementedError

    def prepare(self) -> None:
        """Set the choices and initial values that depend on the subject."""

    def carry_out(self, by: Player) -> StrOrPromise:
        """Call the service, and say what was done."""
        raise NotImplementedError


def offer(
    request: HttpRequest, actions: Sequence[type[Action[Subject]]], subject: Subject
) -> list[Action[Subject]] | None:
    """The forms to show, or None once the one that was sent has been carried out."""
    sent = request.POST.get("action")
    shown = [
        action(request.POST if action.key == sent else None, subject)
        for action in actions
        if action.is_offered(subject)
    ]
    chosen = next((form for form in shown if form.is_bound), None)
    if sent and chosen is None:
        messages.error(request, _("Things have changed, and that is no longer possible."))
    if chosen and chosen.is_valid():
        with refusals_shown(request, chosen):
            messages.success(request, chosen.carry_out(organizer(request)))
            return None
    return shown


class WallClockField(forms.DateTimeField):
    """A time in the tournament's zone, which is the current one on its pages."""

    def __init__(self) -> None:
        check_year = _("Check the year.")
        super().__init__(
            required=False,
            label=_("Time, in %s") % timezone.get_current_timezone_name().replace("_", " "),
            help_text=_("Left empty, play starts as soon as the sides are free."),
            widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
            validators=[
                MinValueValidator(datetime(2000, 1, 1, tzinfo=UTC), check_year),
                MaxValueValidator(datetime(2200, 1, 1, tzinfo=UTC), check_year),
            ],
        )

    def to_python(self, value: Any) -> Any:
        try:
            return super().to_python(value)
        except forms.ValidationError as error:
            if error.code != "ambiguous_timezone":
                raise
            sentence = _("The clocks change then, so that time does not exist or comes twice.")
            raise forms.ValidationError(sentence) from error


class PlayerField(forms.TypedChoiceField):
    def __init__(self, players: Sequence[Player], label: StrOrPromise) -> None:
        by_id = {str(player.pk): player for player in players}
        choices = [(pk, player.name) for pk, player in by_id.items()]
        super().__init__(label=label, choices=choices, coerce=by_id.__getitem__)


class NewcomerField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(
            label=_("Coming in"),
            max_length=NAME_LENGTH,
            widget=forms.TextInput({"placeholder": _("Name, or @username")}),
        )

    def clean(self, value: Any) -> Who:
        text = super().clean(value)
        return Who(username=text[1:]) if text.startswith("@") else Who(name=text)
