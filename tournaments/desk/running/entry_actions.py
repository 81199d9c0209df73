"""An organizer's decisions about one entry. Each is offered only where the format allows it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.db.models import Max
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from gameplay.refusals import Conflict
from tournaments import formats
from tournaments.desk.running.actions import Action, NewcomerField, PlayerField
from tournaments.desk.widgets import by_name
from tournaments.events.models import Entry, Stage, Tournament
from tournaments.events.plans import MAX_ROUND
from tournaments.matches import field, late_entries, rulings, withdrawals
from tournaments.matches.cards import match_cards
from tournaments.matches.corrections import LaterMatchesAffected
from tournaments.matches.models import Match
from tournaments.matches.state import read_current
from tournaments.matches.substitutes import substitute_for_good
from tournaments.players.models import NAME_LENGTH, Player


@dataclass
class Entered:
    tournament: Tournament
    entry: Entry

    @cached_property
    def stage(self) -> Stage:
        """The one being played, or before the start the first."""
        stages = self.tournament.stages
        return stages.exclude(started_at=None).last() or stages.get(number=1)

    @cached_property
    def in_stage(self) -> bool:
        return self.entry.starts.filter(stage=self.stage).exists()

    @property
    def format(self) -> formats.Format[Any]:
        return formats.FORMATS[self.stage.format]

    @property
    def active(self) -> bool:
        return self.entry.status == Entry.Status.ACTIVE

    @property
    def running(self) -> bool:
        return self.tournament.status == Tournament.Status.RUNNING

    @property
    def has_play_ahead(self) -> bool:
        return self.active and (self.running or self.tournament.is_being_set_up)

    @property
    def is_paired_by_swiss(self) -> bool:
        shape = self.format
        by_score = not (shape.drawn_whole or shape.has_queue or shape.paired_by_hand)
        return by_score and self.has_play_ahead and (self.in_stage or not self.running)

    @property
    def cancelled(self) -> bool:
        return self.tournament.status == Tournament.Status.CANCELLED


class Rest(Action[Entered]):
    key, title, button = "rest", _("Rest"), _("Take out of the queue")
    explanation = _("They are not seated again until they return.")
    resting = True

    @classmethod
    def is_offered(cls, subject: Entered) -> bool:
        queueing = subject.running and subject.format.has_queue and not subject.stage.closed
        return queueing and subject.active and subject.entry.resting != cls.resting

    def carry_out(self, by: Player) -> StrOrPromise:
        entry = field.set_resting(entry=self.subject.entry, resting=self.resting, by=by)
        return (_("%s is resting.") if self.resting else _("%s is back.")) % entry.name


class Return(Rest):
    key, title, button = "return", _("Return from a rest"), _("Put back in the queue")
    explanation = _("They join at the back.")
    resting = False


class Substitute(Action[Entered]):
    key, title, button = "substitute", _("Replace a player for good"), _("Replace")
    explanation = _("From their next match on. Matches already played keep who played them.")

    @classmethod
    def is_offered(cls, subject: Entered) -> bool:
        return subject.has_play_ahead

    def prepare(self) -> None:
        self.fields["replaced"] = PlayerField(self.subject.entry.players, _("Going out"))
        self.fields["who"] = NewcomerField()

    def carry_out(self, by: Player) -> StrOrPromise:
        player = substitute_for_good(entry=self.subject.entry, by=by, **self.cleaned_data)
        return _("%s has come in.") % player.name


class Adjust(Action[Entered]):
    key, title, button = "adjust", _("Add or take points"), _("Change the points")
    points = forms.FloatField(label=_("Points"), help_text=_("Use a minus sign to take them."))
    reason = forms.CharField(
        label=_("Reason"), help_text=_("Shown in the standings."), max_length=NAME_LENGTH
    )

    @classmethod
    def is_offered(cls, subject: Entered) -> bool:
        return subject.in_stage and not (subject.format.elimination or subject.cancelled)

    def carry_out(self, by: Player) -> StrOrPromise:
        made = rulings.adjust_points(entry=self.subject.entry, by=by, **self.cleaned_data)
        return f"{self.subject.entry.name} {made}"


class RequestBye(Action[Entered]):
    key, title, button = "bye", _("Request a bye"), _("Sit that round out")
    round_number = forms.IntegerField(label=_("Round"), min_value=1, max_value=MAX_ROUND)
    points = forms.FloatField(label=_("Points for it"), initial=0, min_value=0)

    @classmethod
    def is_offered(cls, subject: Entered) -> bool:
        return subject.is_paired_by_swiss

    def prepare(self) -> None:
        self.initial["round_number"] = _last_round(self.subject) + 1

    def carry_out(self, by: Player) -> StrOrPromise:
        rulings.request_bye(entry=self.subject.entry, by=by, **self.cleaned_data)
        return _("They will sit out round %(round_number)d.") % self.cleaned_data


class DropBye(Action[Entered]):
    key, title, button = "drop_bye", _("Take back a requested bye"), _("Play that round")

    @classmethod
    def is_offered(cls, subject: Entered) -> bool:
        return subject.is_paired_by_swiss and bool(_byes_ahead(subject))

    def prepare(self) -> None:
        choices = [(number, number) for number in _byes_ahead(self.subject)]
        self.fields["round_number"] = forms.TypedChoiceField(
            label=_("Round"), choices=choices, coerce=int
        )

    def carry_out(self, by: Player) -> StrOrPromise:
        rulings.request_bye(entry=self.subject.entry, points=None, by=by, **self.cleaned_data)
        return _("They will play round %(round_number)d.") % self.cleaned_data


class KeepApart(Action[Entered]):
    key, title, button = "apart", _("Keep apart from another entry"), _("Save")
    explanation = _("They are paired only if there is no other way.")

    @classmethod
    def is_offered(cls, subject: Entered) -> bool:
        return subject.is_paired_by_swiss

    def prepare(self) -> None:
        entry = self.subject.entry
        others = self.subject.tournament.entries.exclude(pk=entry.pk)
        if kept := list(entry.keep_apart.values_list("pk", flat=True)):
            self.fields["kept"] = forms.ModelMultipleChoiceField(
                others.filter(pk__in=kept),
                label=_("Kept apart from"),
                initial=kept,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
        rest = others.exclude(pk__in=kept)
        added = self.fields["added"] = forms.ModelChoiceField(rest, label=_("Add"), required=False)
        added.choices = [("", _("Nobody")), *by_name(rest)]

    def carry_out(self, by: Player) -> StrOrPromise:
        chosen = [*self.cleaned_data.get("kept", ()), self.cleaned_data["added"]]
        rulings.keep_apart(entry=self.subject.entry, others=[e for e in chosen if e], by=by)
        return _("Saved whom they are kept apart from.")


class BuyBack(Action[Entered]):
    key, title, button = "buy_back", _("Buy back in"), _("Buy back in")
    explanation = _("They take the place of a bye whose next match has not begun.")

    @classmethod
    def is_offered(cls, subject: Entered) -> bool:
        if not (subject.running and subject.active and subject.format.elimination):
            return False
        to_play = subject.entry.sides.filter(match__status__in=(Match.Status.WAITING, *Match.OPEN))
        return not to_play.exists() and bool(
            formats.open_byes(read_current(subject.tournament).facts)
        )

    def carry_out(self, by: Player) -> StrOrPromise:
        late_entries.buy_back(entry=self.subject.entry, by=by)
        return _("%s is back in the draw.") % self.subject.entry.name


class Reinstate(Action[Entered]):
    key, title, button = "reinstate", _("Reinstate"), _("Reinstate")
    explanation = _("The matches that they forfeited by leaving are to be played after all.")
    void_later = forms.BooleanField(
        label=_("Void those matches"), required=False, widget=forms.HiddenInput
    )

    @classmethod
    def is_offered(cls, subject: Entered) -> bool:
        return not (subject.active or subject.cancelled)

    def carry_out(self, by: Player) -> StrOrPromise:
        try:
            entry = withdrawals.reinstate(entry=self.subject.entry, by=by, **self.cleaned_data)
        except LaterMatchesAffected as refusal:
            self.fields["void_later"].widget = forms.CheckboxInput()
            begun = match_cards(Match.objects.filter(pk__in=refusal.affected))
            sentence = _("These have begun without them, and would be void: %s.")
            raise Conflict(sentence % ", ".join(map(str, begun))) from refusal
        return _("Reinstated %s.") % entry.name


class Withdraw(Action[Entered]):
    key, title, button = "withdraw", _("Withdraw"), _("Withdraw them")
    explanation = _("Their remaining matches are forfeits. You can reinstate them later.")
    dangerous = True

    @classmethod
    def is_offered(cls, subject: Entered) -> bool:
        return subject.has_play_ahead

    def prepare(self) -> None:
        if self.subject.in_stage and self.subject.format.can_annul:
            self.fields["annul"] = forms.BooleanField(
                label=_("Also annul their results, so that none counts for anyone"), required=False
            )

    def carry_out(self, by: Player) -> StrOrPromise:
        entry = withdrawals.withdraw(entry=self.subject.entry, by=by, **self.cleaned_data)
        return _("Withdrew %s.") % entry.name


class Disqualify(Withdraw):
    key, title, button = "disqualify", _("Disqualify"), _("Disqualify them")

    @classmethod
    def is_offered(cls, subject: Entered) -> bool:
        started = not (subject.tournament.is_being_set_up or subject.cancelled)
        return started and subject.entry.status != Entry.Status.DISQUALIFIED

    def carry_out(self, by: Player) -> StrOrPromise:
        entry = self.subject.entry
        withdrawals.withdraw(entry=entry, disqualified=True, by=by, **self.cleaned_data)
        return _("Disqualified %s.") % entry.name


class Annul(Action[Entered]):
    key, title, button = "annul", _("Annul their results"), _("Annul them")
    explanation = _("None of their matches counts for anyone.")
    dangerous = True

    @classmethod
    def is_offered(cls, subject: Entered) -> bool:
        left = not (subject.active or subject.entry.annulled)
        return left and subject.running and subject.in_stage and subject.format.can_annul

    def carry_out(self, by: Player) -> StrOrPromise:
        entry = self.subject.entry
        disqualified = entry.status == Entry.Status.DISQUALIFIED
        withdrawals.withdraw(entry=entry, disqualified=disqualified, annul=True, by=by)
        return _("Annulled the results of %s.") % entry.name


def _last_round(subject: Entered) -> int:
    return subject.stage.rounds.aggregate(last=Max("number"))["last"] or 0


def _byes_ahead(subject: Entered) -> list[int]:
    ahead = subject.entry.bye_requests.filter(stage=subject.stage, round__gt=_last_round(subject))
    return sorted(ahead.values_list("round", flat=True))


ENTRY_ACTIONS = (
    *(Rest, Return, BuyBack, Reinstate, Substitute, Adjust, RequestBye, DropBye, KeepApart),
    *(Withdraw, Disqualify, Annul),
)
