"""The ways of rearranging one match."""

from collections import defaultdict

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tournaments.desk.running.actions import Action, NewcomerField, PlayerField, WallClockField
from tournaments.matches import arranging
from tournaments.matches.cards import MatchCard
from tournaments.matches.models import Match, Side, SideEntry
from tournaments.matches.stand_ins import seat_bot_for
from tournaments.matches.substitutes import substitute_for_match
from tournaments.players.models import Player
from tournaments.players.name_keys import sort_key


class BeforeItBegins(Action[MatchCard]):
    @classmethod
    def is_offered(cls, subject: MatchCard) -> bool:
        return subject.match.status in (Match.Status.WAITING, Match.Status.READY)


class MoveTable(BeforeItBegins):
    key, title, button = "table", _("Move to another table"), _("Move")
    explanation = _("If another match of the round has that table, the two change places.")
    number = forms.IntegerField(label=_("Table"), min_value=1, max_value=arranging.MAX_TABLE)

    @classmethod
    def is_offered(cls, subject: MatchCard) -> bool:
        at_real_table = subject.match.live and subject.match.status == Match.Status.PLAYING
        return bool(at_real_table) or super().is_offered(subject)

    def carry_out(self, by: Player) -> StrOrPromise:
        arranging.move_to_table(match=self.subject.match, by=by, **self.cleaned_data)
        return _("Moved to table %(number)d.") % self.cleaned_data


class SetTime(BeforeItBegins):
    key, title, button = "time", _("Set the time"), _("Set the time")

    def prepare(self) -> None:
        self.fields["starts_at"] = WallClockField()
        self.initial["starts_at"] = self.subject.starts_at

    def carry_out(self, by: Player) -> StrOrPromise:
        arranging.schedule_match(match=self.subject.match, by=by, **self.cleaned_data)
        return _("Changed the time.")


class Swap(BeforeItBegins):
    key, title, button = "swap", _("Swap a side with another"), _("Swap")

    def prepare(self) -> None:
        match = self.subject.match
        # A bye is finished from the start, but can still be given to someone else.
        movable = Side.objects.filter(
            match__round=match.round_id, match__group=match.group, match__pinned=False
        ).exclude(match__status=Match.Status.VOID)
        names = defaultdict(list)
        members = SideEntry.objects.filter(side__in=movable)
        for side_id, name in members.values_list("side_id", "entry__name"):
            names[side_id].append(name)
        own, others = [], []
        for pk, match_id, number, known, label in movable.values_list(
            "pk", "match_id", "match__number", "known", "label"
        ):
            name = " & ".join(names[pk]) or (str(_("Bye")) if known else label)
            if match_id == match.pk:
                own.append((pk, name))
            else:
                others.append((pk, _("%(name)s (match %(n)s)") % {"name": name, "n": number}))
        others.sort(key=lambda choice: sort_key(choice[1]))
        self.fields["first"] = forms.ChoiceField(label=_("This side"), choices=own)
        self.fields["second"] = forms.ChoiceField(label=_("Changes places with"), choices=others)

    @classmethod
    def is_offered(cls, subject: MatchCard) -> bool:
        match = subject.match
        others = match.round.matches.filter(group=match.group, pinned=False).exclude(pk=match.pk)
        return super().is_offered(subject) and others.exclude(status=Match.Status.VOID).exists()

    def carry_out(self, by: Player) -> StrOrPromise:
        sides = {name: Side.objects.get(pk=pk) for name, pk in self.cleaned_data.items()}
        arranging.swap_sides(by=by, **sides)
        return _("Swapped the sides.")


class Substitute(Action[MatchCard]):
    key, title, button = "substitute", _("Substitute for this match"), _("Substitute")

    @classmethod
    def is_offered(cls, subject: MatchCard) -> bool:
        return subject.match.status == Match.Status.READY and subject.open_game is None

    def prepare(self) -> None:
        self.fields["replaced"] = PlayerField(_players(self.subject), _("Going out"))
        self.fields["who"] = NewcomerField()

    def carry_out(self, by: Player) -> StrOrPromise:
        player = substitute_for_match(match=self.subject.match, by=by, **self.cleaned_data)
        return _("%s plays this match.") % player.name


class SeatBot(Action[MatchCard]):
    key, title, button = "bot", _("Let a bot play for one player"), _("Let a bot play")
    explanation = _("The player can take the seat back by opening the table.")

    @classmethod
    def is_offered(cls, subject: MatchCard) -> bool:
        return subject.open_game is not None and not all(p.is_bot for p in _players(subject))

    def prepare(self) -> None:
        people = [player for player in _players(self.subject) if not player.is_bot]
        self.fields["player"] = PlayerField(people, _("Player"))

    def carry_out(self, by: Player) -> StrOrPromise:
        seat_bot_for(match=self.subject.match, by=by, **self.cleaned_data)
        return _("A bot is playing for %(player)s.") % self.cleaned_data


def _players(card: MatchCard) -> list[Player]:
    return [player for side in card.sides for player in side.players]


MATCH_ACTIONS = (SeatBot, MoveTable, SetTime, Swap, Substitute)
